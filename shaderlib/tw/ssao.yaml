# Ambient occlusion from `depth` into `occlusion`. Lighting uses it in any pass that samples it.
#     - {use: <tw/ssao.yaml>, when: ssao}
tilewright: 1

inputs: [depth]
parameters:
  radius: 0.8 # in metres
  strength: 1
  factor: 0.5 # its size, against that of `depth`

resources:
  raw_occlusion: {channels: 2, encoding: float, size: depth * $factor, sampler: {filter: nearest}}
  occlusion: {channels: 1, size: depth * $factor, fallback: [1, 1, 1, 1]}

passes:
  - name: ssao
    sample: [{resource: depth, as: depth}]
    color: [raw_occlusion]
    fullscreen: ssao.frag
    defines: {RADIUS: $radius, STRENGTH: $strength}
  - name: ssao_blur
    sample: [{resource: raw_occlusion, as: source}]
    color: [occlusion]
    fullscreen: ssao_blur.frag
