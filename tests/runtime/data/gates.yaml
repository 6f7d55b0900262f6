# A skippable group, turns, and a chain with as many mips as the window gives.
tilewright: 1
options: {shadows: [4, 2]}
resources:
  screen: {import: present}
  probe: {size: [16, 16], persistent: true}
  albedo: {}
  shadow: {depth: 16, size: [16, 16], layers: 8}
  ao: {fallback: 1}
  chain: {mips: full, export: true}
passes:
  - name: reflection
    skippable: true
    passes:
      - {name: gbuffer, color: [albedo]}
      - {name: light, sample: [albedo], color: [probe], covers: true}
  - {name: shadow$light$side, repeat: {light: $shadows..1, side: [a, b]}, turns: lights, depth: shadow.layer$light, clear: true, keep: true}
  - {name: ssao, color: [ao], skippable: true}
  - {name: scene, sample: [probe, shadow, ao], color: [chain]}
  - {name: down$i, repeat: {i: 1..chain.last_mip}, sample: [chain.mip$(i - 1)], color: [chain.mip$i]}
  - {name: show, sample: [chain], color: [screen]}
