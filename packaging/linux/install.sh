#!/bin/sh
# Put Glyph Studio, where it now is, in this user's application menu, and open .gstudio files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -Dm644 "$here/glyphstudio.svg" "$data/icons/hicolor/scalable/apps/glyphstudio.svg"
install -Dm644 "$here/glyphstudio.xml" "$data/mime/packages/glyphstudio.xml"
mkdir -p "$data/applications"
{
    grep -v '^Exec=' "$here/glyphstudio.desktop"
    printf 'Exec="%s/glyphstudio" %%f\n' "$here"
} >"$data/applications/glyphstudio.desktop"
! command -v update-mime-database >/dev/null || update-mime-database "$data/mime"
! command -v update-desktop-database >/dev/null || update-desktop-database "$data/applications"
echo "Glyph Studio is in your application menu. Run this again if you move its folder."
