#!/usr/bin/env bash
# Says what Debian's packages are called on another system: name-packages.sh "ID ID_LIKE" PACKAGE…
set -euo pipefail
case " $1 " in
*" fedora "*) column=2 command="sudo dnf install" ;;
*" arch "*) column=3 command="sudo pacman -S --needed" ;;
*) column=1 command="your system's equivalents of Debian's" ;;
esac
echo "This is not Debian, so nothing is installed for you. If the build fails, you need"
printf '%s\n' "${@:2}" | awk -v column="$column" -v command="$command" '
    NR == FNR { names[$1] = $column; next }
    { name = $1 in names ? names[$1] : $1 }
    name == "?" { unpackaged = unpackaged " " $1; next }
    !seen[name]++ { gsub(",", " ", name); line = line " " name }
    END { print "    " command line; if (unpackaged) print "and, from another source, Debian\047s" unpackaged }
' "$(dirname "$0")/package-names.txt" -
