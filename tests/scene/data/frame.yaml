# One way of drawing for each value of `way`.
tilewright: 1

options: {way: [plain, prepass, reversed, sweeps, gpu, gpu_overflow, mirror, shadow]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 32}
  reversed_depth: {depth: 32, clear: 0}
  cascades: {depth: 16, size: [256, 256]}
  visible: {bytes: 65536}
  few_visible: {bytes: 400}

passes:
  - {name: prepass, when: way == prepass, depth: depth, draw: {layers: [opaque], shader: flat, sort: front_to_back}}
  - name: opaque
    when: way == plain or way == prepass
    color: [screen]
    depth: depth
    state: {depth_compare: less_or_equal}
    draw: {layers: [opaque], shader: flat}
  - {name: glass, when: way == plain, color: [screen], depth_test: depth, blend: alpha, draw: {layers: [glass], shader: flat, sort: back_to_front}}
  - {name: reversed, when: way == reversed, color: [screen], depth: reversed_depth, state: {depth_compare: greater}, draw: {layers: [opaque], shader: flat}}
  - name: sweeps
    when: way == sweeps
    color: [screen]
    draw: {layers: [opaque], shader: flat, sweeps: [{keywords: {SWOLLEN: 1}}, {}]}
  - {name: cull, when: way == gpu, compute: cull.comp, dispatch: [4, 1, 1], storage_write: [visible], covers: true}
  - {name: culled, when: way == gpu, indirect: [visible], vertices: [visible], color: [screen], depth: depth, draw: {layers: [opaque], shader: flat}}
  - {name: cull_few, when: way == gpu_overflow, compute: cull_few.comp, dispatch: [4, 1, 1], storage_write: [few_visible], covers: true}
  - {name: few_culled, when: way == gpu_overflow, indirect: [few_visible], vertices: [few_visible], color: [screen], depth: depth, draw: {layers: [opaque], shader: flat}}
  - {name: mirror, when: way == mirror, color: [screen], depth: depth, draw: {layers: [opaque], shader: flat, view: mirror}}
  - {name: cascades, when: way == shadow, depth: cascades, draw: {layers: [casters], shader: flat, view: cascades}}
  - {name: shadowed, when: way == shadow, sample: [cascades], color: [screen], depth: depth, draw: {layers: [opaque], shader: shadowed}}

shaders:
  flat: {vertex: flat.vert, fragment: flat.frag, keywords: {SKINNED: flag, SWOLLEN: flag}}
  shadowed: {vertex: flat.vert, fragment: shadowed.frag}
