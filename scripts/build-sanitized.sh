#!/usr/bin/env bash
# Builds with clang in build-address (with undefined behaviour and fuzzing) or build-thread: KIND [TARGET…]
set -euo pipefail
cd "$(dirname "$0")/.."
declare -A sanitizers=([address]=address,undefined,fuzzer-no-link [thread]=thread)
scripts/install.sh clang libclang-rt-dev
[[ -f build-$1/build.ninja ]] ||
    CC=clang CXX=clang++ cmake -S . -B "build-$1" -G Ninja -DSIGHTLINE_SANITIZE="${sanitizers[$1]}" >&2
ninja -C "build-$1" -j "$(nproc)" "${@:2}" >&2
