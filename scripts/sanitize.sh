#!/usr/bin/env bash
# Runs the tests under sanitizers: sanitize.sh address|thread [CTEST ARGUMENTS]
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build-sanitized.sh "$1"
export LSAN_OPTIONS=suppressions=$PWD/tests/sanitizers/leaks.supp:print_suppressions=0 UBSAN_OPTIONS=print_stacktrace=1
export TSAN_OPTIONS=suppressions=$PWD/tests/sanitizers/races.supp
exec scripts/virtual-display.sh ctest --test-dir "build-$1" --output-on-failure --no-tests=error "${@:2}"
