# Draws the layer `wakes` into `wakes`, for <tw/water.yaml>: foam, the slopes along x and z, and a
# height. They add up where wakes cross.
#     - {use: <tw/wakes.yaml>}
# A wake is a flat strip that moves with its boat, with u across it and v from its far end to the
# bow. Its material's first parameter is [length, width at the far end, width of the boat, height].
tilewright: 1

inputs: [depth] # for its size alone
parameters:
  factor: 0.5

resources:
  wakes: {encoding: float, size: depth * $factor, fallback: 0}

passes:
  - {name: wakes, color: [wakes], blend: add, draw: {layers: [wakes], shader: wake}}

shaders:
  wake: {vertex: wake.vert, fragment: wake.frag}
