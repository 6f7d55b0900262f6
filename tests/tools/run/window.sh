#!/usr/bin/env bash
# window.sh TILEWRIGHT: `run --window` under Xvfb, through a resize, a broken pack and new ones.
set -euo pipefail
if [[ -z ${TW_IN_XVFB-} ]]; then
    # A server that resets when xdotool leaves can turn the program away as it connects.
    TW_IN_XVFB=1 exec xvfb-run --auto-servernum -s '-screen 0 1280x1024x24 -noreset' "$0" "$@"
fi
# shellcheck source=tests/x_window.sh
source "$(dirname "$0")/../../x_window.sh"
patience=600
tilewright=$1
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"

compile() {
    printf '#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(%s, 1); }\n' "$1" >fill.frag
    "$tilewright" compile frame.yaml -p desktop --no-cache -o frame.pack >/dev/null
}

# The window's last pixel, as blue, green and red.
shows() {
    [[ $(xwd -silent -id "$window" | tail -c 4 | od -An -tx1 -N3 | tr -d ' ') == "$1" ]]
}

cat >frame.yaml <<END
tilewright: 1
resources: {screen: {import: present}}
passes: [{name: fill, color: [screen], fullscreen: fill.frag}]
END
compile "1, 0, 0"
"$tilewright" run frame.pack --window --extent 96x64 --validate >log 2>&1 &
program=$!
await grep -q "showing 96x64" log
window=$(xdotool search --name Tilewright)
await shows 0000ff

xdotool windowsize "$window" 160 120
await grep -q "showing 160x120" log
await shows 0000ff

echo "not a pack" >broken && mv broken frame.pack
await grep -q "damaged-pack" log
await shows 0000ff

compile "0, 1, 0"
await shows 00ff00

# The first pack to need the scene, whose floor fills the bottom of the view.
place() {
    printf '#version 450\n#include <tw/scene_vertex.glsl>\nvoid main() { gl_Position = tw_view.view_projection * vec4(%s, 1); }\n' "$1" >place.vert
}
sed -i '$d' frame.yaml
cat >>frame.yaml <<END
passes: [{name: world, color: [screen], draw: {shader: solid}}]
shaders: {solid: {vertex: place.vert, fragment: fill.frag}}
END
place "tw_vertex().position"
compile "0, 0, 1"
await shows ff0000
xdotool windowsize "$window" 70 90
await grep -q "showing 70x90" log
await shows ff0000

place "tw_vertex().position + tw_vertex().normal * 0.01"
compile "1, 1, 1"
await shows ffffff

xdotool windowfocus --sync "$window" key Escape
wait "$program" || { cat log >&2 && exit 1; }
