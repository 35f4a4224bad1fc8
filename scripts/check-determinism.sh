#!/bin/bash
# Builds the combat core with GCC and Clang, at -O0 and -O3, and checks that each build ends the long fights
# in their pinned hashes.
#
# Usage: scripts/check-determinism.sh BUILD_DIR
# BUILD_DIR is a finished build, without sanitizers. It supplies what does no arithmetic on a fight.
set -euo pipefail

if [[ $# -ne 1 || ! -f $1/services/combat/libcombat_model_proto.a ]]; then
  echo "usage: $0 BUILD_DIR, where the project has been built" >&2
  exit 2
fi
build=$(realpath "$1")
cd "$(dirname "$0")/.."
work=$build/determinism
mkdir -p "$work"

# One unit, so that each build parses the library headers once.
printf '#include "%s"\n' services/combat/{tree,sim,content}/*.cc tools/balance/bots/*.cc \
  tests/combat/{harness,determinism}/*.cc >"$work/all.cc"
read -ra libraries <<<"$(pkg-config --libs protobuf yaml-cpp icu-uc fmt absl_statusor absl_strings absl_str_format absl_flat_hash_map)"
cache=$(command -v ccache || true)

check() {
  local compiler=$1 level=$2
  local program=$work/$compiler$level
  # -march=native lets the compiler use fused multiply-adds, so this shows that -ffp-contract=off stops it.
  ${cache:+"$cache"} "$compiler" "$level" -std=c++20 -DNDEBUG -ffp-contract=off -march=native -I. -Iservices \
    -Wno-deprecated-declarations -isystem "$build/generated" -c "$work/all.cc" -o "$program.o"
  "$compiler" "$program.o" "$build"/services/combat/libcombat_{model,save}_proto.a \
    "$build"/services/common/libcommon_{text,base}.a "${libraries[@]}" -o "$program"
  local report status=0
  report=$("$program") || status=$?
  printf '%s %s\n%s\n' "$compiler" "$level" "$report"
  return "$status"
}

jobs=()
for compiler in g++ clang++-19; do
  (
    check "$compiler" -O0
    check "$compiler" -O3
  ) &
  jobs+=("$!")
done
failed=0
for job in "${jobs[@]}"; do wait "$job" || failed=1; done
exit "$failed"
