# Heat haze. Copies `hdr` once, at a quarter of its area, and draws the copy back in ripples on
# cards that face the view. A card's alpha scales its ripples. Put it after whatever should shimmer.
#     - {use: <tw/distortion.yaml>, with: {layers: [heat]}}
tilewright: 1

inputs: [hdr, depth]
parameters:
  layers: [distortion]
  strength: 0.1 # how far the picture moves at most, in metres at the card
  compare: null # the depth test; left out, it suits the depth image

resources:
  scene_copy: {channels: 3, encoding: ufloat, bits: 5, size: hdr * 0.5} # bloom can start from it

shaders:
  distortion: {vertex: distortion.vert, fragment: distortion.frag, defines: {STRENGTH: $strength}}

passes:
  - name: copy_scene
    sample: [{resource: hdr, as: source}]
    color: [scene_copy]
    fullscreen: shrink.frag
  - name: distortion
    sample: [{resource: scene_copy, as: source}]
    color: [hdr]
    depth_test: depth
    blend: alpha
    state: {depth_compare: $compare}
    draw: {layers: $layers, shader: distortion, sort: back_to_front}
