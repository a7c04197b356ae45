#!/usr/bin/env bash
# Formats all C++ in place. With --check, only reports what differs.
set -euo pipefail
cd "$(dirname "$0")/.."
options=(-i)
[[ ${1:-} != --check ]] || options=(--dry-run --Werror)
find app core learning privacy scene study tests widgets \( -name '*.cpp' -o -name '*.h' \) -print0 | xargs -0 clang-format "${options[@]}"
