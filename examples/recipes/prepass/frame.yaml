tilewright: 1

options: {prepass: [true, false]}

resources:
  screen: {import: present}
  depth: {depth: 24}

passes:
  - {name: prepass, when: prepass, depth: depth, shaders: [surface]}
  - {name: forward, color: [screen], depth: depth, shaders: [surface]}

shaders:
  surface: {vertex: ../world.vert, fragment: surface.frag, keywords: {CUTOUT: flag}}

overrides:
  prepass:
    passes:
      forward:
        depth: null
        depth_test: depth
        state: {depth_compare: equal}
        keywords: {CUTOUT: false}
