# Spreads the brightest light of `hdr` into `bloom.mip0`, for <tw/tonemap.yaml> to add:
#     - {use: <tw/bloom.yaml>, with: {hdr: scene}}
# The application may lower the number of levels in any frame, as the turns of `bloom_levels`.
tilewright: 1

inputs: [hdr]
parameters:
  threshold: 1 # pre-exposed
  spread: 0.6  # from 0 to 1: the share that each level takes from the next smaller
  levels: 5
  factor: 0.25 # the first level's size, against that of `hdr`; at least 0.25
  adjustable: false # true lets the scene library and its volumes adjust it at run time
  way_up: $(levels - 2)..0 # the mips that are blended into; not for users to set

resources:
  bloom: {channels: 3, encoding: ufloat, bits: 5, size: hdr * $factor, mips: $levels}

passes:
  - name: bloom_extract
    sample: [{resource: hdr, as: source}]
    color: [bloom.mip0]
    fullscreen: bloom_extract.frag
    defines: {THRESHOLD: $threshold, TW_ADJUSTABLE: $adjustable}
  - name: bloom_down$(i + 1)
    repeat: {i: $(levels - 1)}
    turns: bloom_levels - 1
    sample: [{resource: bloom.mip$i, as: source}]
    color: [bloom.mip$(i + 1)]
    fullscreen: bloom_down.frag
  - name: bloom_up$i
    repeat: {i: $way_up}
    turns: bloom_levels - 1
    sample: [{resource: bloom.mip$(i + 1), as: source}]
    color: [bloom.mip$i]
    blend: alpha
    fullscreen: bloom_up.frag
    defines: {SPREAD: $spread, TW_ADJUSTABLE: $adjustable}

overrides:
  levels == 1:
    parameters: {way_up: 0}
