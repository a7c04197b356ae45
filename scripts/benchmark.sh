#!/usr/bin/env bash
# Prints the speed figures in the docs: all of them, or those whose names contain the argument.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build.sh benchmarks
exec scripts/virtual-display.sh build/tests/benchmarks "$@"
