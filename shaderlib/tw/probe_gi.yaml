# The cheaper form of probe GI, for phones. It looks the probes up once for many pixels, into
# `indirect_light`, which lighting uses in any pass that samples it.
#     - {use: <tw/probe_gi.yaml>}
#
# It can follow a depth prepass, and leave the G-buffer on tile. To look the probes up at every pixel
# instead, leave this file out, and give the lighting pass `defines: {TW_PROBE_GI: 1}`.
tilewright: 1

inputs: {depth: depth, normal: null}
parameters:
  factor: 0.25 # its size, against that of `depth`

resources:
  indirect_light: {channels: 4, encoding: float, size: depth * $factor, fallback: [0, 0, 0, 0]}

passes:
  - name: gather_probes
    sample: [{resource: depth, as: depth}, {resource: normal, as: normal, sampler: {filter: nearest}}]
    color: [indirect_light]
    fullscreen: probe_gi.frag
