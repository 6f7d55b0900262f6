#!/usr/bin/env bash
# minimal.sh PROGRAM: examples/minimal under Xvfb and synchronization validation, through a resize.
set -euo pipefail
if [[ -z ${TW_IN_XVFB-} ]]; then
    # A server that resets when xdotool leaves can turn the program away as it connects.
    TW_IN_XVFB=1 exec xvfb-run --auto-servernum -s '-screen 0 1280x1024x24 -noreset' "$0" "$@"
fi
# shellcheck source=tests/x_window.sh
source "$(dirname "$0")/../x_window.sh"
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"

# shows WIDTH HEIGHT: a red gem and a green one, each in the middle of its half of the window.
shows() {
    local red green row=$(($1 * 4 * ($2 / 2)))
    xdotool getwindowgeometry "$window" | grep -q "$1x$2" && xwd -silent -id "$window" >shot || return
    read -ra red < <(tail -c $((row - $1)) shot | od -An -tu1 -N3)
    read -ra green < <(tail -c $((row - $1 * 3)) shot | od -An -tu1 -N3)
    ((red[2] > red[1] + 40 && green[1] > green[2] + 40))
}

write_layer_settings
# The driver's one-time allocations look like leaks once the loader has unloaded it.
ASAN_OPTIONS=detect_leaks=0 VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "$1" >log 2>&1 &
program=$!
await find_window
await shows 640 360
grep -q libVkLayer_khronos_validation "/proc/$program/maps"

xdotool windowsize "$window" 240 100
await shows 240 100

close_cleanly
