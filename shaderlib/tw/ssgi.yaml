# Screen-space global illumination into `indirect_light`, which lighting uses in any pass that
# samples it. Rays gather last frame's light from `history`. Those that find nothing keep the light
# of the scene's probes, or of the open sky.
#     - {use: <tw/ssgi.yaml>, with: {history: hdr.previous}}
#
# With `normal: null` it can follow a depth prepass, and leave the G-buffer on tile.
tilewright: 1

inputs: {depth: depth, history: history, normal: normal, motion: null}
parameters:
  probes: true    # false falls back on the open sky, even if the scene has probes
  factor: 0.5     # its size, against that of `depth`
  rays: 2         # for each of its pixels
  steps: 32       # through the pyramid, for each ray
  levels: 5       # of the pyramid, at least 2
  radius: 3       # the length of a ray, in metres
  thickness: 0.4  # how far things are taken to reach behind what is seen of them, in metres
  brightest: 8    # the most pre-exposed light that one ray brings
  taps: 12        # of the blur
  weight: 0.08    # of the newest frame

resources:
  ssgi_nearest: {channels: 1, encoding: float, size: depth * $factor, mips: $levels, sampler: {filter: nearest}}
  ssgi_facing: {channels: 4, size: depth * $factor, sampler: {filter: nearest}}
  ssgi_traced: {channels: 4, encoding: float, size: depth * $factor, sampler: {filter: nearest}}
  indirect_light: {channels: 4, encoding: float, size: depth * $factor, fallback: [0, 0, 0, 0]}

passes:
  - name: ssgi_surfaces
    sample: [{resource: depth, as: depth}, {resource: normal, as: normal, sampler: {filter: nearest}}]
    color: [ssgi_nearest.mip0, ssgi_facing]
    fullscreen: ssgi_surfaces.frag
  - name: ssgi_nearest$i
    repeat: {i: 1..$(levels - 1)}
    sample: [{resource: ssgi_nearest.mip$(i - 1), as: source}]
    color: [ssgi_nearest.mip$i]
    fullscreen: hiz.frag
    defines: {NEAREST: 1}
  - name: ssgi_trace
    sample:
      - {resource: ssgi_nearest, as: nearest}
      - {resource: ssgi_facing, as: facing}
      - {resource: history, as: history}
      - {resource: indirect_light.previous, as: before, sampler: {filter: nearest}}
    color: [ssgi_traced]
    fullscreen: ssgi_trace.frag
    defines: {TW_PROBE_GI: $probes, RAYS: $rays, STEPS: $steps, RADIUS: $radius, THICKNESS: $thickness, BRIGHTEST: $brightest}
  - name: ssgi_filter
    sample:
      - {resource: ssgi_traced, as: traced}
      - {resource: ssgi_facing, as: facing}
      - {resource: motion, as: motion, sampler: {filter: nearest}}
      - {resource: indirect_light.previous, as: before, sampler: {filter: nearest}}
    color: [indirect_light]
    fullscreen: ssgi_filter.frag
    defines: {TAPS: $taps, WEIGHT: $weight}
