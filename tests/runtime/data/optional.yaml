# Each option has a value that needs more of a device than the others.
tilewright: 1
options:
  halves: [true, false]
  shadow: [16, 64]
  hdr: [false, true]
resources:
  backbuffer: {import: present}
  map: {depth: 16, size: [$shadow, $shadow]}
  glow: {format: R16G16B16A16_SFLOAT}
passes:
  - {name: map, depth: map}
  - {name: glow, when: hdr, color: glow, keep: true}
  - {name: show, sample: [map], color: backbuffer, fullscreen: optional.frag, defines: {HALVES: $halves}}
