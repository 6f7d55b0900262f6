# Flattens objects onto level ground as the shadows of one light. A stencil bit marks each pixel
# that is in shadow, so that overlaps darken it once; `depth` needs `stencil: true`.
#     - {use: <tw/planar_shadows.yaml>, with: {layers: [crowd], height: 0.01}}
tilewright: 1

# With `shadow`, the sun's map, ground that is already out of the sun gets no darker.
inputs: {hdr: hdr, depth: depth, shadow: null}
parameters:
  layers: [opaque]
  height: 0.01 # of the plane, in metres: just above the ground
  light: -1    # the index of a point or spot light, or -1 for the sun
  darken: 0    # up to 1: makes shadows deeper than the loss of that light would
  mask: 1      # the stencil bit: 1, 2, 4 and so on, and another for each use
  compare: null # the depth test; left out, it suits the depth image

shaders:
  planar_shadow:
    vertex: planar_shadow.vert
    fragment: planar_shadow.frag
    keywords: {SKINNED: flag}
    defines: {HEIGHT: $height, LIGHT: $light, DARKEN: $darken}

passes:
  - name: planar_shadows
    sample: [{resource: shadow, as: shadow}]
    color: [hdr]
    depth_test: depth
    blend: multiply
    state:
      depth_compare: $compare
      cull: none
      stencil: {compare: not_equal, pass: replace, reference: $mask, compare_mask: $mask, write_mask: $mask}
    draw: {layers: $layers, shader: planar_shadow}
