# A pack of pieces that gives the joiner all of its kinds of work. The last options only add settings.
tilewright: 1

options:
  smooth: [true, false]
  glow: [true, false]
  samples: [4, 1]
  trail: [true, false]
  a: [true, false]
  b: [true, false]
  c: [true, false]
  d: [true, false]
  e: [true, false]
rules: [a or glow]

resources:
  screen: {import: present}
  color: {encoding: srgb, samples: $samples}
  glow: {fallback: 0}
  graded: {encoding: srgb}
  trail: {size: 0.5}

passes:
  - {name: draw, color: [color], skippable: true}
  - {name: glow, when: glow, color: [glow]}
  - {name: more, color: [color], area: [0, 0, 4, 4]}
  - {name: grade, read: [color, glow], color: [graded], covers: true}
  - {name: smooth, when: smooth, sample: [graded], color: [graded], blend: add}
  - {name: trail, when: trail, sample: [trail.previous], color: [trail]}
  - {name: $mark, repeat: {mark: [a, b, c, d, e]}, when: $mark, color: [graded]}
  - {name: show, copy: {from: graded, to: screen}}
