#!/bin/sh
# Adds Bunco Desk, where this folder is now, to this user's menu, and has it open .bunco files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/mime/packages" "$share/icons/hicolor/scalable/apps"
cp "$here/bunco-desk.svg" "$share/icons/hicolor/scalable/apps/"
cp "$here/bunco-desk.xml" "$share/mime/packages/"
{
  grep -v '^Exec=' "$here/bunco-desk.desktop"
  printf 'Exec="%s/bunco-desk" %%f\n' "$here"
} > "$share/applications/bunco-desk.desktop"
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
echo "Bunco Desk is in your menu."
