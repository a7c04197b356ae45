#!/usr/bin/env bash
# Builds build/sightline_<version>_<architecture>.deb.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh dpkg-dev file
scripts/build.sh sightline
exec cpack --config build/CPackConfig.cmake
