#!/bin/sh
# On Debian and its relatives, install what is missing of a group of system packages.
set -eu
command -v dpkg-query >/dev/null || exit 0

case $1 in
venv) wanted="python3-venv" ;;
browser) wanted="chromium" ;;
qt) wanted="libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0
    libxcb-xkb1 libxkbcommon-x11-0" ;;
esac

installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
missing=""
for package in $wanted; do
    echo "$installed" | grep -qxE "installed $package(t64)?" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
[ "$(id -u)" = 0 ] && root="" || root="sudo"
$root apt-get update -qq
$root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
