# A plain deferred frame, with each form of global illumination.
tilewright: 1

use: [<tw/lit.yaml>]
options: {form: [sky, probes, phone_probes, ssgi, phone_ssgi]}
parameters: {per_pixel: false, settings: {history: hdr.previous}}

resources:
  backbuffer: {import: present}
  shadow: {depth: 16, size: [1024, 1024]}
  depth: {format: D32_SFLOAT}
  albedo: {encoding: srgb}
  normal: {channels: 3, bits: 10}
  hdr: {channels: 3, encoding: ufloat, bits: 5}

passes:
  - {name: shadow, depth: shadow, draw: {shader: lit, view: sun}}
  - {name: gbuffer, color: [albedo, normal], depth: depth, draw: {shader: lit}}
  - {use: <tw/ssgi.yaml>, when: form == ssgi or form == phone_ssgi, with: $settings}
  - {use: <tw/probe_gi.yaml>, when: form == phone_probes, with: {indirect_light: indirect_light}}
  - name: lighting
    read: [albedo, normal, depth]
    sample: [shadow, indirect_light]
    color: [hdr]
    fullscreen: <tw/deferred.frag>
    defines: {TW_PROBE_GI: $per_pixel}
  - use: <tw/tonemap.yaml>

shaders:
  lit: {keywords: {LIGHTS: null, SHADOWS: null}}

overrides:
  form == probes or form == ssgi:
    parameters: {per_pixel: true}
  form == phone_probes or form == phone_ssgi:
    parameters:
      settings: {history: hdr.previous, normal: null, factor: 0.25, rays: 1, steps: 16, levels: 3, taps: 6}
