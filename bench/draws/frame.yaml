# The same picture two ways: through the scene library, or from a callback with a draw an object.
tilewright: 1

options: {way: [scene, by_hand]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 24}

passes:
  - {name: scene, when: way == scene, color: [screen], depth: depth, state: {cull: none}, draw: {shader: instanced}}
  - {name: by_hand, when: way == by_hand, color: [screen], depth: depth, state: {cull: none}, shaders: [single]}

shaders:
  instanced: {vertex: instanced.vert, fragment: plain.frag, keywords: {KIND: [0, 1, 2, 3]}}
  single: {vertex: single.vert, fragment: plain.frag, keywords: {KIND: [0, 1, 2, 3]}}
