# The same picture through the scene library, and from callbacks that draw singly or with instances.
tilewright: 1

options: {way: [scene, by_hand, instancing]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 24}

passes:
  - {name: scene, when: way == scene, color: [screen], depth: depth, state: {cull: none}, draw: {shader: instanced}}
  - {name: by_hand, when: way == by_hand, color: [screen], depth: depth, state: {cull: none}, shaders: [single]}
  - {name: instancing, when: way == instancing, color: [screen], depth: depth, state: {cull: none}, shaders: [listed]}

shaders:
  instanced: {vertex: instanced.vert, fragment: plain.frag, keywords: {KIND: [0, 1, 2, 3]}}
  single: {vertex: single.vert, fragment: plain.frag, keywords: {KIND: [0, 1, 2, 3]}}
  listed: {vertex: listed.vert, fragment: plain.frag, keywords: {KIND: [0, 1, 2, 3]}}
