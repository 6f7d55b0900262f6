# Screen-space reflections of last frame's light, for a G-buffer. <tw/deferred.frag> shows them if
# it samples `reflections`, and falls back on the probe where a ray finds nothing.
#     - {use: <tw/reflections.yaml>, with: {history: taa.previous}}
#
# With `normal: null` only level surfaces reflect. It can then follow a depth prepass, and leave the
# G-buffer on tile.
tilewright: 1

inputs: [depth, normal, history]
parameters:
  roughest: 0.5          # rougher surfaces get none
  ground_roughness: 0.15 # of every surface, where `normal` is null
  steps: 24              # along each ray
  factor: 0.5            # its size, against that of `depth`

resources:
  traced_reflections: {channels: 4, encoding: float, size: depth * $factor}
  reflections: {channels: 4, encoding: float, size: depth * $factor, fallback: [0, 0, 0, 0]}

passes:
  - name: trace_reflections
    sample:
      - {resource: depth, as: depth}
      - {resource: normal, as: normal, sampler: {filter: nearest}}
      - {resource: history, as: history}
    color: [traced_reflections]
    fullscreen: reflections_trace.frag
    defines: {STEPS: $steps, ROUGHEST: $roughest, GROUND_ROUGHNESS: $ground_roughness}
  - name: filter_reflections
    sample:
      - {resource: depth, as: depth}
      - {resource: normal, as: normal, sampler: {filter: nearest}}
      - {resource: traced_reflections, as: source}
      - {resource: reflections.previous, as: history}
    color: [reflections]
    fullscreen: reflections_filter.frag
    defines: {GROUND_ROUGHNESS: $ground_roughness}
