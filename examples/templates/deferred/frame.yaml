# A deferred renderer. On a phone, the G-buffer is drawn and lit in one render pass, and never
# reaches memory. `run` draws a built-in scene, or yours with --scene.
#
#   tilewright compile frame.yaml -p mali-g76 -o frame.pack
#   tilewright run frame.pack -o frame.png
#   tilewright explain frame.yaml -p mali-g76
tilewright: 1

options:
  bloom: [false, true] # switched at run time; `explain --set bloom=true` shows its price

resources:
  backbuffer: {import: present}
  shadow: {depth: 16, size: [2048, 2048], sampler: {compare: less_or_equal}}
  depth: {depth: 24}
  albedo: {channels: 4, encoding: srgb}
  normal: {channels: 3, bits: 10}
  hdr: {channels: 3, encoding: ufloat, bits: 5}

shaders:
  surface:
    vertex: <tw/lit.vert>
    fragment: surface.frag
    keywords: {NORMAL_MAP: flag, ALPHA_TEST: flag, EMISSION: flag, SKINNED: flag}

passes:
  - name: shadow
    depth: shadow
    draw: {layers: [opaque], shader: surface, view: sun}

  - name: gbuffer
    color: [albedo, normal]
    depth: depth
    draw: {layers: [opaque], shader: surface}

  - name: lighting
    read: [albedo, normal, depth] # each at its own pixel, so they can stay on the tile
    sample: [shadow]
    color: [hdr]
    fullscreen: <tw/deferred.frag>

  # A G-buffer holds one surface a pixel, so glass is lit as it is drawn.
  - name: transparent
    sample: [shadow]
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    draw: {layers: [transparent], shader: surface, sort: back_to_front}
    defines: {LIGHTS: 4, TW_GLASS: 1}

  - {use: <tw/bloom.yaml>, when: bloom}
  - {use: <tw/tonemap.yaml>, with: {bloom: bloom.mip0}}

  - {name: ui, color: [backbuffer]} # your callback records this one

overrides:
  not bloom:
    resources: {bloom: {fallback: 0}} # what the tonemap samples instead
