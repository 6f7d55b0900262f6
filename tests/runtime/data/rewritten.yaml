# A pack of pieces in whose defaults the joiner makes each rewrite. The options only add settings.
tilewright: 1

options:
  a: [false, true]
  b: [false, true]
  c: [false, true]
  d: [false, true]
  e: [false, true]
  f: [false, true]
  g: [false, true]
  h: [false, true]
  i: [false, true]
scales: {scene: [1.0]}

resources:
  screen: {import: present}
  lit: {encoding: srgb, size: scene, samples: 4}
  shown: {encoding: srgb, size: scene}
  wide$i: {repeat: {i: 3}, encoding: uint, bits: 32, size: 0.5}
  step$i: {repeat: {i: 2}, size: 0.25}

passes:
  - {name: first, compute: first, storage_write: [{resource: step0, as: target}]}
  - {name: second, compute: second, storage_read: [{resource: step0, as: source}], storage_write: [{resource: step1, as: target}]}
  - {name: wide0, color: [wide0]}
  - {name: wide1, read: [wide0], color: [wide1]}
  - {name: wide2, read: [wide1], color: [wide2]}
  - {name: draw, sample: [wide2, step1], color: [lit]}
  - {name: tonemap, read: [{resource: lit, as: color}], color: [shown], fullscreen: tonemap.frag}
  - {name: show, copy: {from: shown, to: screen}}
  - {name: $mark, repeat: {mark: [a, b, c, d, e, f, g, h, i]}, when: $mark, color: [screen]}

shaders:
  first: {compute: rewritten.comp}
  second: {compute: rewritten.comp, defines: [LOADS]}
