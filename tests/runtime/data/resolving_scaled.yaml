# As resolving.yaml, but the tonemap samples across a scale, and records into secondaries.
tilewright: 1
scales: {scene: [1]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  shadow: {depth: 16, size: [8, 8], export: host}
  color: {channels: 4, samples: 4, size: scene}

passes:
  - {name: shadow, depth: shadow, shaders: [paint]}
  - {name: scene, color: [color], shaders: [paint]}
  - {name: badge, color: [color], area: [0, 0, 4, 2], shaders: [paint]}
  - {name: tonemap, sample: [color], color: [screen], shaders: [tonemap], covers: true, secondary: true}

shaders:
  paint: {vertex: paint.vert, fragment: paint.frag, defines: {BLUE: 0, MODE_PLAIN: 1}, keywords: {SWAP: {values: flag, specialization: true}}}
  tonemap: {vertex: fog.vert, fragment: fetching_tonemap.frag}
