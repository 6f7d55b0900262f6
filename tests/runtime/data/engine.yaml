# An engine's frame. On a tiler, `scene` and `grade` merge unless `halo` comes between them.
tilewright: 1

options: {halo: [false, true]}
scales: {scene: [1.0]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  shadow: {depth: 16, size: [8, 8], export: host}
  depth: {depth: 16, size: scene}
  color: {channels: 4, size: scene}
  halo: {channels: 4, size: scene, fallback: [0, 0, 0, 0]}
  graded: {channels: 4, size: scene}

passes:
  - {name: shadow, depth: shadow, shaders: [paint]}
  - {name: scene, color: [color], depth: depth, shaders: [paint]}
  - {name: halo, when: halo, sample: [color], color: [halo], fullscreen: halo.frag}
  - {name: grade, read: [color, halo], color: [graded], fullscreen: grade}
  - {name: show, sample: [graded], color: [screen], fullscreen: show.frag}
  - {name: badge, color: [screen], area: [0, 0, 4, 2], shaders: [paint]}

shaders:
  paint:
    vertex: paint.vert
    fragment: paint.frag
    keywords:
      INVERT: flag
      BLUE: {values: [0, 51, 102], fallback: 51}
      MODE: [PLAIN, DIM, BLACK]
      SWAP: {values: flag, specialization: true}
    rules: ["INVERT implies BLUE < 102"]
  grade:
    fragment: grade.frag
    keywords: {NO_RED: flag}

overrides:
  mobile:
    shaders: {paint: {keywords: {MODE: [PLAIN, DIM]}}}
