# Draws the sky wherever `depth` is still at the far plane:
#     - {use: <tw/sky.yaml>, with: {hdr: scene}}
tilewright: 1

inputs: [hdr, depth]
parameters:
  clouds: 0.4 # the share of the sky that they cover
  stars: 0    # their brightness, once exposed
  moon: false # true draws the sun as a full moon
  compare: null # the depth test; left out, it suits the depth image

passes:
  - name: sky
    color: [hdr]
    depth_test: depth
    state: {depth_compare: $compare}
    fullscreen: sky.frag
    defines: {TW_CLOUDS: $clouds, TW_STARS: $stars, TW_MOON: $moon}
