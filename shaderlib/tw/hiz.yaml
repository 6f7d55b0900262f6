# A pyramid, `hiz`, of the farthest distances in `depth`. <tw/hiz.glsl> tests spheres against it.
#     - {use: <tw/hiz.yaml>}
tilewright: 1

inputs: [depth]
parameters:
  levels: 6    # or `full`, for as many as the window gives
  factor: 0.25 # the first level's size, against that of `depth`

resources:
  hiz: {channels: 1, encoding: float, size: depth * $factor, mips: $levels, sampler: {filter: nearest}}

passes:
  - &first
    name: hiz0
    sample: [{resource: depth, as: source}]
    color: [hiz.mip0]
    fullscreen: hiz.frag
    defines: {FROM_DEPTH: 1}
  - name: hiz$(i + 1)
    repeat: {i: $(levels - 1)}
    sample: [{resource: hiz.mip$i, as: source}]
    color: [hiz.mip$(i + 1)]
    fullscreen: hiz.frag

overrides:
  levels == full:
    passes:
      - *first
      - name: hiz$i
        repeat: {i: 1..hiz.last_mip}
        sample: [{resource: hiz.mip$(i - 1), as: source}]
        color: [hiz.mip$i]
        fullscreen: hiz.frag
