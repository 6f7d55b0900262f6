# One of each kind of gate and fix-up, in as small a pack as will hold them.
tilewright: 1
resources:
  screen: {import: present}
  samples: {samples: 4, fallback: 1}
  chain: {mips: full, export: true}
passes:
  - {name: draw, color: [samples], skippable: true}
  - {name: base, sample: [samples], color: [chain], repeat: {i: 1}, turns: bases}
  - {name: last, color: [chain.mip$i], repeat: {i: 15..chain.last_mip}}
  - {name: show, sample: [chain], color: [screen]}
