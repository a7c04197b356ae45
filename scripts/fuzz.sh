#!/usr/bin/env bash
# Fuzzes our readers under the address and undefined-behaviour sanitizers: fuzz.sh [SECONDS EACH] [READER…]
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh clang libclang-rt-14-dev
[[ -f build-fuzz/build.ninja ]] || CC=clang CXX=clang++ cmake -S . -B build-fuzz -G Ninja \
    -DSIGHTLINE_SANITIZE=address,undefined,fuzzer-no-link
ninja -C build-fuzz fuzz_readers
cd build-fuzz
readers=("${@:2}")
((${#readers[@]})) || mapfile -t readers < <(tests/fuzz_readers)
for reader in "${readers[@]}"; do
    echo "== $reader"
    mkdir -p "corpus/$reader"
    SIGHTLINE_READER=$reader tests/fuzz_readers "corpus/$reader" -max_total_time="${1:-60}" -timeout=10 \
        -artifact_prefix="$reader-" -verbosity=0 -print_final_stats=1
done
