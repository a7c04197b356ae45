#!/usr/bin/env bash
# Installs whichever of scripts/packages.txt, and of the packages given as arguments, are missing.
set -euo pipefail
read -r -d '' -a wanted < <(grep -v '^#' "$(dirname "$0")/packages.txt"; echo "$@") || true

system=$(. /etc/os-release 2>/dev/null && echo "$ID ${ID_LIKE:-}")
if [[ $system != *debian* ]]; then
    "$(dirname "$0")/name-packages.sh" "$system" "${wanted[@]}" >&2
    exit 0
fi

# With the names that they provide, since Debian 13 has merged some packages of 12.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed' | tr -s ', ' '\n')
missing=()
for package in "${wanted[@]}"; do
    grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
done
((${#missing[@]})) || exit 0

if [[ $system != debian* ]]; then
    echo "This is not Debian, so nothing is installed for you. If the build fails, run" >&2
    echo "    sudo apt-get install ${missing[*]}" >&2
    exit 0
fi

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
