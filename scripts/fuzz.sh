#!/usr/bin/env bash
# Fuzzes our readers under the address and undefined-behaviour sanitizers: fuzz.sh [SECONDS EACH] [READER…]
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build-sanitized.sh address fuzz_readers
cd build-address
readers=("${@:2}")
((${#readers[@]})) || mapfile -t readers < <(tests/fuzz_readers)
for reader in "${readers[@]}"; do
    echo "== $reader"
    mkdir -p "corpus/$reader"
    SIGHTLINE_READER=$reader tests/fuzz_readers "corpus/$reader" -max_total_time="${1:-60}" -timeout=10 \
        -artifact_prefix="$reader-" -verbosity=0 -print_final_stats=1
done
