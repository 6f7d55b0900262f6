# Deferred shading in one render pass. On a tile-based GPU, only the shadow map and the screen ever
# reach memory: the G-buffer, depth and HDR colour live and die on the chip.
tilewright: 1

use: [<tw/lit.yaml>]

resources:
  backbuffer: {import: present, format: R8G8B8A8_SRGB}
  shadow: {depth: 16, size: [1024, 1024]}
  depth: {format: D32_SFLOAT}
  albedo: {channels: 4, encoding: srgb}
  normal: {channels: 3, bits: 10}
  hdr: {channels: 3, encoding: ufloat, bits: 5}

# TW_HALF: 0 keeps phones to 32-bit arithmetic, so that every platform draws the very same pixels.
passes:
  - name: shadow
    depth: shadow
    draw: {layers: [opaque], shader: lit, view: sun}

  - name: gbuffer
    color: [albedo, normal]
    depth: depth
    draw: {layers: [opaque], shader: lit}

  - name: lighting
    read: [albedo, normal, depth]
    sample: [shadow]
    color: [hdr]
    fullscreen: <tw/deferred.frag>
    defines: {TW_HALF: 0, SHADOWS_PCSS: 1}

  - name: transparent
    sample: [shadow]
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    draw: {layers: [transparent], shader: lit, sort: back_to_front}
    keywords: {LIGHTS: 4, SHADOWS: PCF}
    defines: {TW_HALF: 0, TW_GLASS: 1}

  - use: <tw/tonemap.yaml>
    with: {saturation: 1.1, vignette: 0.25}

  - name: ui
    color: [backbuffer]
    blend: premultiplied
    fullscreen: ui.frag
