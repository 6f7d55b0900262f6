# The same frame with so many more settings that its pack holds pieces.
tilewright: 1

use: [frame.yaml]

options:
  side: [8, 16, 32, 64, 128, 256, 512, 1024]
  a: [false, true]
  b: [false, true]
  c: [false, true]
  d: [false, true]
  e: [false, true]

resources:
  map: {size: [$side, $side]}
  kept: {size: [8, 8], persistent: true, export: host}
  trail: {size: scene}

passes:
  - {name: map, color: [map], keep: true}
  - {name: a, when: a, color: [kept]}
  - {name: b, when: b, sample: [trail.previous], color: [trail], keep: true}
  - {name: c, when: c, color: [screen], shaders: [paint]}
  - {name: d, when: d, color: [screen]}
  - {name: e, when: e, color: [screen]}
