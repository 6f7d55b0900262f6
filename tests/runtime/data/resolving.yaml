# A multisampled scene, and a tonemap that the engine draws itself.
tilewright: 1

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  shadow: {depth: 16, size: [8, 8], export: host}
  color: {channels: 4, samples: 4}

passes:
  - {name: shadow, depth: shadow, shaders: [paint]}
  - {name: scene, color: [color], shaders: [paint]}
  - {name: badge, color: [color], area: [0, 0, 4, 2], shaders: [paint]}
  - {name: tonemap, read: [color], color: [screen], shaders: [tonemap], covers: true}

shaders:
  paint: {vertex: paint.vert, fragment: paint.frag, defines: {BLUE: 0, MODE_PLAIN: 1}, keywords: {SWAP: {values: flag, specialization: true}}}
  tonemap: {vertex: fog.vert, fragment: tonemap.frag}
