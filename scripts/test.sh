#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests on a virtual display. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build.sh
exec scripts/virtual-display.sh ctest --test-dir build --output-on-failure --no-tests=error -j "$(nproc)" "$@"
