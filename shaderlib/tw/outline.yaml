# A soft glow around the outside of some layers' silhouette, over everything in `hdr`:
#     - {use: <tw/outline.yaml>, with: {layers: [selected], color: "0.2, 1, 2"}}
tilewright: 1

inputs: [hdr]
parameters:
  layers: [outline]
  color: "2, 1.2, 0.3" # pre-exposed
  width: 0.02          # as a share of the picture's height
  adjustable: false # true lets the scene library and its volumes adjust it at run time

resources:
  outline_mask: {channels: 1, size: hdr}
  outline_small: {channels: 1, size: hdr * 0.25}
  outline_blurred: {channels: 1, size: hdr * 0.25}

shaders:
  outline_mask: {vertex: lit.vert, fragment: outline_mask.frag, keywords: {SKINNED: flag}}

passes:
  - name: outline_mask
    color: [outline_mask]
    draw: {layers: $layers, shader: outline_mask}
  - name: outline_shrink
    sample: [{resource: outline_mask, as: source}]
    color: [outline_small]
    fullscreen: shrink.frag
  - name: outline_blur
    sample: [{resource: outline_small, as: source}]
    color: [outline_blurred]
    fullscreen: outline_blur.frag
    defines: {WIDTH: $width, TW_ADJUSTABLE: $adjustable}
  - name: outline
    read: [{resource: outline_mask, as: mask}]
    sample: [{resource: outline_blurred, as: blurred}]
    color: [hdr]
    blend: premultiplied
    fullscreen: outline.frag
    defines: {COLOR: $color, TW_ADJUSTABLE: $adjustable}
