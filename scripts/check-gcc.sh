#!/usr/bin/env bash
# Checks that GCC accepts the product without a warning, since the other builds use Clang.
# usage: scripts/check-gcc.sh GENERATED   That is the folder of the generated code.
set -euo pipefail
generated=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

read -ra libraries < <(pkg-config --cflags libpq spdlog)
gcc=(g++ -std=c++20 -O2 -DNDEBUG -DLAIRKEEP_VERSION='""' -I. -Iservices -isystem "$generated" "${libraries[@]}"
  -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-subobject-linkage)
cp cmake/precompiled.h "$work"
"${gcc[@]}" -w -x c++-header "$work/precompiled.h"

# One unit for each folder.
while read -r source; do
  folder=${source%/*}
  echo "#include \"$source\"" >>"$work/${folder//\//_}.cc"
done < <(find services client tools -name '*.cc' | LC_ALL=C sort)
printf '%s\0' "$work"/*.cc | xargs -0 -n 1 -P "$(nproc)" "${gcc[@]}" -include "$work/precompiled.h" -fsyntax-only
