#!/usr/bin/env bash
# tutorial.sh SOURCE BUILD: follows the tutorial's last sections in the current folder, against an
# installed tree, and leaves WIDTHxHEIGHT.xwd of the program's window at two sizes.
set -euo pipefail
# shellcheck source=tests/x_window.sh
source "$(dirname "$0")/../x_window.sh"
page=$1/docs/tutorial.md
export HOME=$PWD
trap 'jobs -p | xargs -r kill' EXIT
cmake --install "$2" --prefix ~/.local >/dev/null
~/.local/bin/tilewright init

# save_blocks LANGUAGES: each goes in the file that its first line names, or else in the last one.
save_blocks() {
    awk -v start="^\`\`\`($1)\$" '
        /^```/ { inside = $0 ~ start; first = 1; next }
        inside && first && NF == 2 && $1 ~ /^(#|\/\/)$/ { close(file); file = $2 }
        inside { print >file; first = 0 }' "$page"
}

# run_line START: the page's indented command.
run_line() {
    local line
    line=$(grep "^    $1" "$page")
    eval "$line"
}

# shoot WIDTH HEIGHT: true once the middle of the widget is white.
shoot() {
    xdotool getwindowgeometry "$window" | grep -q "$1x$2" && xwd -silent -id "$window" >"$1x$2.xwd" || return
    [[ $(tail -c $(($1 * 4 * ($2 / 5) - $1 / 2)) "$1x$2.xwd" | od -An -tx1 -N3) == " ff ff ff" ]]
}

export CFLAGS='-Wall -Wextra -Wno-missing-field-initializers -Werror'
run_line 'cmake -S' | grep '^A pack for'
run_line cp
save_blocks 'c|cmake|glsl|yaml'
cmake --build build

write_layer_settings
VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation build/game >log 2>&1 &
program=$!
await find_window
await shoot 640 360
grep -q libVkLayer_khronos_validation "/proc/$program/maps"
xdotool windowsize "$window" 240 200
await shoot 240 200
close_cleanly
