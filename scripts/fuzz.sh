#!/usr/bin/env bash
# Fuzzes the item file reader and the expression parser, side by side, with libFuzzer, AddressSanitizer and UBSan.
# usage: scripts/fuzz.sh SECONDS [SEED]     (after ./dev test)
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
seconds=$1
seed=${2:-1}
cmake --build build --target inventory_rules combat_content
read -ra libraries < <(pkg-config --libs protobuf icu-uc re2 yaml-cpp fmt absl_str_format absl_statusor absl_raw_hash_set \
  absl_hash absl_strings)

# fuzz NAME LONGEST_INPUT FILE...: the sources among the files get coverage, and the libraries are linked as they were built.
fuzz() {
  local name=$1 longest=$2 out=build/fuzz/$1 file archives=()
  shift 2
  mkdir -p "$out/corpus"
  for file in "$@" tests/fuzz/"$name"/*.cc; do
    if [[ $file == *.a ]]; then archives+=("$file"); else printf '#include "%s"\n' "$file"; fi
  done >"$out/unit.cc"
  ccache clang++-19 -std=c++20 -O1 -g1 -DNDEBUG -Wno-deprecated-declarations -fsanitize=fuzzer,address,undefined \
    -fno-sanitize-recover=all -I. -Iservices -isystem build/generated -c "$out/unit.cc" -o "$out/unit.o"
  clang++-19 -fsanitize=fuzzer,address,undefined -Wl,--allow-multiple-definition "$out/unit.o" "${archives[@]}" \
    build/services/common/libcommon_{text,base}.a -lcsv "${libraries[@]}" -o "$out/fuzzer"
  "$out/fuzzer" -max_total_time="$seconds" -seed="$seed" -max_len="$longest" -verbosity=0 -print_final_stats=1 \
    -artifact_prefix="$out/" "$out/corpus" "tests/fuzz/$name/seeds"
}

fuzz item_file 2048 services/inventory/content/*.cc services/common/base/{characters,text}.cc services/common/text/decode.cc \
  tools/import/import_plan.cc build/services/inventory/libinventory_{rules,proto}.a &
item_file=$!
fuzz expression 256 services/combat/content/{parser,terms,tokens,words}.cc services/combat/sim/{evaluator,readings}.cc \
  build/services/combat/libcombat_{content,sim,save_proto,model_proto}.a &
expression=$!
failed=0
for job in "$item_file" "$expression"; do wait "$job" || failed=1; done
exit "$failed"
