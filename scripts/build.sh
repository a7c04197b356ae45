#!/usr/bin/env bash
# Installs what is missing and builds the given targets (all by default) in build/.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh
[[ -f build/build.ninja ]] || cmake -S . -B build -G Ninja >&2
# A compiler takes up to 1.5 GB, so memory can be scarcer than cores.
jobs=$(awk -v cores="$(nproc)" '/MemTotal/ { n = int($2 / 1500000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
ninja -C build -j "$jobs" "$@" >&2
