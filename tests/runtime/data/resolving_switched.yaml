# As resolving.yaml, with so many switches that it is compiled in pieces.
tilewright: 1
use: [resolving.yaml]

options:
  s0: [false, true]
  s1: [false, true]
  s2: [false, true]
  s3: [false, true]
  s4: [false, true]
  s5: [false, true]
  s6: [false, true]
  s7: [false, true]
  s8: [false, true]

passes:
  - {name: dot0, when: s0, before: tonemap, color: [color], area: [0, 0, 1, 1], shaders: [paint]}
  - {name: dot1, when: s1, before: tonemap, color: [color], area: [1, 0, 1, 1], shaders: [paint]}
  - {name: dot2, when: s2, before: tonemap, color: [color], area: [2, 0, 1, 1], shaders: [paint]}
  - {name: dot3, when: s3, before: tonemap, color: [color], area: [3, 0, 1, 1], shaders: [paint]}
  - {name: dot4, when: s4, before: tonemap, color: [color], area: [4, 0, 1, 1], shaders: [paint]}
  - {name: dot5, when: s5, before: tonemap, color: [color], area: [5, 0, 1, 1], shaders: [paint]}
  - {name: dot6, when: s6, before: tonemap, color: [color], area: [6, 0, 1, 1], shaders: [paint]}
  - {name: dot7, when: s7, before: tonemap, color: [color], area: [7, 0, 1, 1], shaders: [paint]}
  - {name: dot8, when: s8, before: tonemap, color: [color], area: [8, 0, 1, 1], shaders: [paint]}
