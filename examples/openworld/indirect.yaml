# The light that comes from the sky and from other surfaces, in `indirect_light`. Whatever that
# lacks, a PC's lighting pass takes from the probes itself.
tilewright: 1

options:
  probe_gi: [true, false]
  ssgi: [true, false]

parameters:
  ahead_of: lighting
  settings: {history: taa.previous, probes: $probe_gi, motion: motion}

passes:
  - {use: <tw/ssgi.yaml>, when: ssgi, before: $ahead_of, with: $settings}
  - {use: <tw/probe_gi.yaml>, when: probe_gi and mobile and not ssgi, with: {indirect_light: indirect_light}}

overrides:
  # Phones work at a fifth of the size, from the prepass's depth, so that the G-buffer stays on chip.
  mobile:
    parameters:
      ahead_of: gbuffer
      settings: {history: taa.previous, probes: $probe_gi, normal: null, factor: 0.2, rays: 1, steps: 16, levels: 3, taps: 6}
