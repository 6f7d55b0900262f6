# Focuses sunlight into a moving net on whatever `depth` puts under water. It goes between the
# opaque passes and the water:
#     - {use: <tw/caustics.yaml>, with: {shadow: shadow}}
tilewright: 1

inputs: {hdr: hdr, depth: depth, shadow: null, cascades: null}
parameters:
  level: 0
  cell_size: 1.1 # in metres
  strength: 1

passes:
  - name: caustics
    read: [{resource: depth, as: depth}]
    sample: [shadow, cascades]
    color: [hdr]
    blend: multiply
    fullscreen: caustics.frag
    defines: {LEVEL: $level, CELL_SIZE: $cell_size, STRENGTH: $strength}
