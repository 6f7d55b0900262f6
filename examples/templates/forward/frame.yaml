# A forward renderer with 4x MSAA. On a phone, the samples and the depth image never reach memory.
# `run` draws a built-in scene, or yours with --scene.
#
#   tilewright compile frame.yaml -p mali-g76 -o frame.pack
#   tilewright run frame.pack -o frame.png
#   tilewright explain frame.yaml -p mali-g76
tilewright: 1

options:
  msaa: [4, 1] # switched at run time; try `run --set msaa=1`

resources:
  backbuffer: {import: present}
  shadow: {depth: 16, size: [2048, 2048], sampler: {compare: less_or_equal}}
  depth: {depth: 24, samples: $msaa}
  hdr: {channels: 3, encoding: ufloat, bits: 5, samples: $msaa}

shaders:
  surface:
    vertex: <tw/lit.vert>
    fragment: surface.frag
    keywords: {NORMAL_MAP: flag, ALPHA_TEST: flag, EMISSION: flag, SKINNED: flag}
    defines: {LIGHTS: 4} # point and spot lights for each draw

passes:
  - name: shadow
    depth: shadow
    draw: {layers: [opaque], shader: surface, view: sun}

  - name: opaque
    sample: [shadow]
    color: [hdr]
    depth: depth
    draw: {layers: [opaque], shader: surface}

  - use: <tw/sky.yaml>

  - name: transparent
    sample: [shadow]
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    draw: {layers: [transparent], shader: surface, sort: back_to_front}
    defines: {TW_GLASS: 1}

  - use: <tw/tonemap.yaml>

  - {name: ui, color: [backbuffer]} # your callback records this one
