# Draws the layer `skin` over `hdr`, with light that scatters under its surface:
#     - {use: <tw/skin.yaml>, with: {cascades: cascades, clusters: clusters}}
# `depth` must have those objects already. So give them the layer `opaque` too, or draw the layer
# in a depth prepass. A material's first parameter, unless it is zero, replaces `distance`, and the
# mask in its surface texture scales that.
tilewright: 1

inputs:
  hdr: hdr
  depth: depth
  shadow: null # and the rest that lighting uses, if given
  cascades: null
  shadow_atlas: null
  occlusion: null
  indirect_light: null
  clusters: null
parameters:
  layers: [skin]
  distance: 0.002, 0.0008, 0.0005 # the diffusion profile's, in metres, for red, green and blue
  screen_space: true # false is pre-integrated, which takes one pass and no image
  taps: 48           # on the screen; an even number
  samples: 1         # of `hdr` and `depth`
  lights: 4          # for each draw: 0, 4 or 8
  compare: null      # the depth test; left out, it suits the depth image

resources:
  skin_light: {encoding: float, samples: $samples}

shaders:
  skin: {vertex: lit.vert, fragment: skin.frag, keywords: {NORMAL_MAP: flag, SKINNED: flag}}

passes:
  - name: skin_light
    when: screen_space
    sample: [shadow, cascades, shadow_atlas, occlusion, indirect_light]
    storage_read: [clusters]
    color: [skin_light]
    depth_test: depth
    state: {depth_compare: $compare}
    draw: {layers: $layers, shader: skin}
    defines: {DISTANCE: $distance, LIGHTS: $lights, TW_DIFFUSE_ONLY: 1}
  - name: skin
    sample: [shadow, cascades, shadow_atlas, occlusion, indirect_light, skin_light]
    storage_read: [clusters]
    color: [hdr]
    depth_test: depth
    state: {depth_compare: $compare}
    draw: {layers: $layers, shader: skin}
    defines: {DISTANCE: $distance, LIGHTS: $lights, TAPS: $taps}

overrides:
  mobile:
    parameters: {screen_space: false}
  not screen_space:
    passes:
      skin: {sample: [shadow, cascades, shadow_atlas, occlusion, indirect_light]}
