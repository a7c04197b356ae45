#!/usr/bin/env bash
# Installs what is missing, builds Sightline and runs it with the given arguments.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/scripts/build.sh" sightline
exec "$root/build/sightline" "$@"
