# Draws the layer `spray` over `hdr`, after the water.
#     - {use: <tw/spray.yaml>}
# Each object is a `card`: a burst of drops and mist that is thrown from its origin over and over.
# Its `user.w` picks the moment and the direction. Its material's parameters are the throw, as
# [velocity, seconds], and [the spread of that velocity, the card's final size]. Give the mesh a
# `margin` as long as the throw.
tilewright: 1

inputs: {hdr: hdr, depth: depth, shadow: null, cascades: null}
parameters:
  level: 0 # of the water that it falls into
  compare: null # the depth test; left out, it suits the depth image

passes:
  - name: spray
    sample: [shadow, cascades]
    color: [hdr]
    depth_test: depth
    state: {depth_compare: $compare}
    blend: premultiplied
    draw: {layers: [spray], shader: spray}
    defines: {LEVEL: $level}

shaders:
  spray: {vertex: spray.vert, fragment: spray.frag}
