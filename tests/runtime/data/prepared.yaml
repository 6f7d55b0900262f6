# Options that change the temporaries, the lasting images and the forms of a pass.
tilewright: 1

options:
  size: [16, 64, 256]
  halo: [false, true]
  cache: [false, true]
  depth: [false, true]
scales: {scene: [1.0]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  map: {channels: 4, size: [$size, $size]}
  cache: {channels: 4, size: [8, 8], persistent: true}
  z: {depth: 16, size: scene}
  color: {channels: 4, size: scene}
  halo: {channels: 4, size: scene, fallback: 0}
  graded: {channels: 4, size: scene}

passes:
  - {name: map, color: [map]}
  - {name: cache, when: cache, color: [cache], skippable: true, shaders: [paint]}
  - {name: scene, color: [color], sample: [map, cache], shaders: [paint]}
  - {name: halo, when: halo, sample: [color], color: [halo], fullscreen: halo.frag}
  - {name: smooth, sample: [color, halo, graded.previous], color: [graded]}
  - {name: show, sample: [graded], color: [screen], fullscreen: show.frag}

shaders:
  paint:
    vertex: paint.vert
    fragment: paint.frag
    keywords:
      INVERT: flag
      BLUE: [0, 51]
      MODE: [PLAIN, DIM]
      SWAP: {values: flag, specialization: true}

overrides:
  depth:
    passes: {scene: {depth: z}}
  not cache:
    resources: {cache: {size: [2, 2]}}
    passes: {scene: {sample: [map]}}
