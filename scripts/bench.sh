#!/usr/bin/env bash
# Builds and runs the benchmarks of docs/performance.md. Run it from the project's root, with build/ configured.
#
#   scripts/bench.sh [--rounds=N] [--data-dir=FOLDER] [--release-1=PROGRAM] [MEASURE...]
#
# With no measure it runs them all. A --data-dir is kept, which saves filling the tables next time.
set -euo pipefail

options=()
measures=()
tick=false
data_dir=
for argument in "$@"; do
  case $argument in
    --data-dir=*) data_dir=${argument#*=} ;;
    -*) options+=("$argument") ;;
    tick) tick=true ;;
    *) measures+=("$argument") ;;
  esac
done
services=true
if ((${#measures[@]} == 0)); then
  if $tick; then services=false; else tick=true; fi
fi

cmake --build build --target benchmarks
echo "$(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2)"

if $services; then
  if [[ -z $data_dir ]]; then
    # Not under /tmp, which may be memory, where fsync costs nothing.
    data_dir=$(mktemp -d build/bench-data.XXXXXX)
    trap 'rm -rf "$data_dir"' EXIT
  fi
  build/tests/bench/service_bench --data-dir="$data_dir" "${options[@]}" "${measures[@]}"
fi
if $tick; then
  echo "tick: the combat core alone"
  build/tests/bench/combat_core_bench --benchmark_repetitions=3 --benchmark_enable_random_interleaving=true \
    --benchmark_report_aggregates_only=true | grep -E '^Benchmark|_median|ERROR'
fi
