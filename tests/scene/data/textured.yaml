tilewright: 1

options: {way: [plain]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 32}

passes:
  - {name: opaque, when: way == plain, color: [screen], depth: depth, draw: {shader: textured}}

shaders:
  textured: {vertex: flat.vert, fragment: textured.frag, keywords: {SKINNED: flag}}
