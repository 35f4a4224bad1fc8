#!/usr/bin/env bash
# Everything beyond the tests that a change must pass. It runs every check, then names those that failed.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
source scripts/packages.sh

CHECKS=(format shell python proto includes gcc errors manual report clients optimised package chart asan tidy tsan determinism fuzz)
# These only keep the processor busy, in a folder of their own. So they run behind the others, while those wait.
BEHIND=(tidy includes gcc)

files() { git ls-files -z --cached --others --exclude-standard "$@"; }

build() {
  local preset=$1
  shift
  cmake --preset "$preset" --log-level=WARNING -DLAIRKEEP_TESTS=ON >/dev/null && cmake --build --preset "$preset" --target "$@"
}

check_format() { files '*.cc' '*.h' | xargs -0 clang-format-19 --dry-run --Werror; }

check_shell() { files dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources; }

# Debian's interpreter, which sees Debian's modules.
check_python() {
  files '*.py' | xargs -0 /usr/bin/python3 -m flake8 --max-line-length=132 &&
    files '*.py' ':!tests' | xargs -0r -n 1 /usr/bin/python3 -m mypy --cache-dir=build/mypy --ignore-missing-imports \
      --disallow-untyped-defs --no-error-summary
}

check_proto() { scripts/check-protos.sh; }

# With no precompiled header, which would give clang-tidy more to search in each unit.
generate_sources() {
  cmake --preset debug -B build/tidy --log-level=WARNING -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null &&
    cmake --build build/tidy --target protos common_embedded
}

check_includes() { generate_sources && scripts/check-includes.py build/tidy/generated; }

check_gcc() { generate_sources && scripts/check-gcc.sh build/tidy/generated; }

# Every error token in the sources is in the manual, on a page where its reader would look.
check_errors() {
  local file pages token status=0
  while read -r -d '' file; do
    pages=(docs/*errors.md docs/client.md)
    [[ $file == services/combat/content/* || $file == services/common/yaml/* ]] && pages+=(docs/boss-reference.md)
    while read -r token; do
      grep -qw "$token" "${pages[@]}" || { echo "the token $token is not in ${pages[*]}" && status=1; }
    done < <(grep -ohE '"[A-Z][A-Z_]{3,}"' "$file" | tr -d '"' | sort -u)
  done < <(files 'services/*errors.cc' client/errors.cc)
  return $status
}

# The calls in the manual give what the pages say, through the real grpcurl and curl.
check_manual() {
  build release lairkeep && scripts/check-manual.sh build/lairkeep README.md docs/{recipes,inventory,combat,http,operations}.md
}

# The pages of `sim` and `replay` work in a real browser.
check_report() { build release lairkeep && scripts/check-report.sh build/lairkeep; }

# HTTP and WebSocket serve clients that we did not write, and stay within a cap on memory.
check_clients() {
  build release lairkeep &&
    (cd tests/web && LAIRKEEP=$OLDPWD/build/lairkeep /usr/bin/python3 -B -m unittest clients_test console_test memory_cap_test)
}

# The linker keeps one copy of each inline function, std::string's too, and lends it to gRPC and Protobuf. So one
# unoptimised unit slows the whole program, however cold its own code is.
check_optimised() {
  local commands
  build release lairkeep && commands=$(ninja -C build -t commands lairkeep | grep -e ' -c ') || return
  ! grep -E ' -O[01gs] ' <<<"$commands" && ! grep -vE ' -O[23] ' <<<"$commands"
}

check_package() { build release lairkeep && scripts/package-check.sh build; }

# The Helm chart against a real API server, its pods as real processes, and its alerts and dashboard.
check_chart() {
  need_programs helm=kubernetes-helm kubectl=kubernetes-client kube-apiserver=kubernetes-server etcd && need_promtool &&
    build release lairkeep && /usr/bin/python3 -B -m unittest discover --start-directory tests/deploy
}

check_asan() {
  build asan all && LSAN_OPTIONS="suppressions='$PWD/tests/leaks.supp':print_suppressions=0" \
    ctest --test-dir build/asan --output-on-failure --no-tests=error --parallel $((2 * $(nproc)))
}

check_tsan() {
  build tsan concurrent_tests &&
    ctest --test-dir build/tsan --output-on-failure --no-tests=error --parallel $((2 * $(nproc))) --label-regex concurrent
}

# Every unit that holds our own code, the benchmarks' too.
# Debian's clang-tidy takes twice as long, since it also matches against system headers. Clang brings its own headers.
check_tidy() {
  generate_sources || return
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/tidy/compile_commands.json | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p build/tidy --quiet 2> >(grep -v 'warnings\? generated\.$' >&2)
}

check_determinism() { build release combat_determinism && scripts/check-determinism.sh build; }

check_fuzz() { build release protos && scripts/fuzz.sh 10; }

if [[ ${1:-} == --help ]]; then
  echo "usage: ./dev check [CHECK]...   The checks, all run by default: ${CHECKS[*]}"
  exit
fi
(($# > 0)) || set -- "${CHECKS[@]}"
for check in "$@"; do
  [[ " ${CHECKS[*]} " == *" $check "* ]] || fail "there is no check \"$check\"; there are: ${CHECKS[*]}"
done
need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${CHECK_PACKAGES[@]}"
need_programs buf grpcurl || fail "could not install buf and grpcurl"
# Here, so that two checks never install at once.
[[ " $* " != *" tidy "* ]] || need_programs clang-tidy-22=clang-tools=22 clang-22=clang-22=22 || fail "could not install clang-tidy"

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
run() {
  local check started
  for check in "$@"; do
    echo "== $check"
    started=$SECONDS
    "check_$check" && touch "$results/$check"
    echo "== $check took $((SECONDS - started)) s"
  done
}

ahead=() behind=()
for check in "$@"; do
  if [[ " ${BEHIND[*]} " == *" $check "* && $# -gt 1 ]]; then behind+=("$check"); else ahead+=("$check"); fi
done
(trap exit INT && chrt --idle --pid 0 $BASHPID && run "${behind[@]}") >"$results/behind.log" 2>&1 &
run "${ahead[@]}"
wait
cat "$results/behind.log"

failed=()
for check in "$@"; do [[ -e $results/$check ]] || failed+=("$check"); done
((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"
echo "All checks passed."
