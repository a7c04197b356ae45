#!/usr/bin/env bash
# Runs clang-format, ruff, mypy and clang-tidy. Folders given as arguments narrow clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh clang-format clang-tidy python3 mypy
scripts/format.sh --check

# Debian 12 has no ruff.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/sightline-lint
PATH=$PATH:$tools/bin
if ! command -v ruff >/dev/null; then
    command -v micromamba >/dev/null || { echo "Install ruff, or micromamba so that this script can." >&2; exit 1; }
    micromamba create -y -q -p "$tools" -c conda-forge ruff
fi
ruff check -q .
ruff format -q --check .
find scripts tests/benchmarks docs/examples -name '*.py' -print0 | xargs -0 mypy --no-error-summary --scripts-are-modules
mypy --no-error-summary app/python/sightline

# clang-tidy needs the compile commands and moc's output.
if (($# == 0)); then scripts/build.sh; fi
python3 scripts/tidy.py "$@"
