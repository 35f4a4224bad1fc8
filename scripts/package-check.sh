#!/usr/bin/env bash
# Uses what a build installs and packages as a user would, outside the checkout: builds the example against the
# installed library, and runs it and the demo against the `lairkeep up` of the unpacked .deb.
# usage: scripts/package-check.sh BUILD
set -euo pipefail
build=$(realpath "$1")
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; } || true; rm -rf "$scratch"' EXIT
# As root, PostgreSQL runs under another account.
chmod go+rx "$scratch"
cd "$scratch"

# expect TEXT FILE
expect() { grep -qF -- "$1" "$2" || { echo "expected \"$1\" in:" && cat "$2" && exit 1; }; }

# The installed tree is moved, to show that nothing in it depends on where it was put.
cmake --install "$build" --prefix "$scratch/first place" >/dev/null
mv "first place" prefix
[[ $(ls prefix/include) == lairkeep ]] || { echo "headers lie outside include/lairkeep" && exit 1; }
cmake -S prefix/share/lairkeep/examples/game_server -B example -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wno-missing-field-initializers -Werror" >/dev/null
expect "lairkeep_DIR:PATH=$scratch/prefix/" example/CMakeCache.txt
cmake --build example
if nm --undefined-only --demangle prefix/lib*/liblairkeep_client.a | grep -E 'pqxx|spdlog|fmt::|icu_|ucnv_|prometheus| PQ|gpr_set_log|SetLogHandler'; then
  echo "the client library needs the symbols above, which only a service should" && exit 1
fi

cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages" >/dev/null
for package in packages/*.deb; do dpkg-deb --extract "$package" root; done
dpkg-deb --field packages/lairkeep_*.deb Depends >depends
for library in libgrpc++ libpq5 libprotobuf; do expect "$library" depends; done
ls root/usr/include/lairkeep/client/client.h root/usr/share/lairkeep/{content/boss.schema.json,proto/lairkeep/*/v1/*_service.proto} \
  root/usr/share/doc/lairkeep/docs/client.md >/dev/null

lairkeep=$scratch/root/usr/bin/lairkeep
"$lairkeep" boss check root/usr/share/lairkeep/content/bosses/grux.yaml >/dev/null
: >up.log
timeout 300 "$lairkeep" up --inventory-port 0 --combat-port 0 >up.log 2>&1 &
server=$!
while kill -0 "$server" 2>/dev/null && ! grep -q '^ready: ' up.log; do sleep 0.1; done
expect "ready: " up.log
read -r inventory combat < <(sed -nE 's/^ready: inventory on ([0-9.:]+), combat on ([0-9.:]+).*/\1 \2/p' up.log)

timeout 120 "$lairkeep" demo --speed 0 --inventory-address "$inventory" --combat-address "$combat" >demo.log
expect "The fight is over: victory" demo.log
timeout 150 example/game_server "$inventory" "$combat" >example.log
for line in "predicted: 5 potions" "confirmed: 5 potions" "[9 potion]" ENCOUNTER_STATUS_VICTORY " gold)"; do
  expect "$line" example.log
done
echo "The installed library and the unpacked packages work."
