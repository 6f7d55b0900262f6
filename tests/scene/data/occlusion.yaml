# Passes in which what is behind an occluder shows, and passes in which it doesn't.
tilewright: 1

options:
  way: [plain, prepass, reversed, coarse, samples, mirror, shadow, xray, overlay, backs, sweeps, own_depth]

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 32}
  other_depth: {depth: 32}
  reversed_depth: {depth: 32, clear: 0}
  coarse_depth: {depth: 16}
  fine: {format: R8G8B8A8_UNORM, samples: 4}
  fine_depth: {depth: 32, samples: 4}
  cascades: {depth: 16, size: [256, 256]}

x-opaque: &opaque {layers: [opaque], shader: flat}
x-glass: &glass {layers: [glass], shader: flat}

passes:
  - {name: prepass, when: way == prepass, depth: depth, draw: *opaque}
  - {name: equal, when: way == prepass, color: [screen], depth_test: depth, state: {depth_compare: equal}, draw: *opaque}
  - name: opaque
    when: way == plain or way == xray or way == overlay or way == sweeps or way == own_depth
    color: [screen]
    depth: depth
    state: {cull: back}
    draw: *opaque
  - {name: glass, when: way == plain or way == prepass, color: [screen], depth_test: depth, blend: alpha, draw: *glass}
  - {name: xray, when: way == xray, color: [screen], depth_test: depth, state: {depth_compare: greater}, draw: *glass}
  - {name: overlay, when: way == overlay, color: [screen], depth: depth, clear: [depth], draw: *glass}
  - {name: own_depth, when: way == own_depth, color: [screen], depth: other_depth, draw: *glass}
  - name: sweeps
    when: way == sweeps
    color: [screen]
    depth_test: depth
    draw: {layers: [glass], shader: flat, sweeps: [{}, {state: {depth_compare: greater}}]}
  - {name: backs, when: way == backs, color: [screen], depth: depth, state: {cull: front}, draw: *opaque}
  - {name: reversed, when: way == reversed, color: [screen], depth: reversed_depth, state: {depth_compare: greater, cull: back}, draw: *opaque}
  - {name: coarse, when: way == coarse, color: [screen], depth: coarse_depth, state: {depth_compare: less_or_equal}, draw: *opaque}
  - {name: samples, when: way == samples, color: [fine], depth: fine_depth, draw: *opaque}
  - {name: resolve, when: way == samples, copy: {from: fine, to: screen}}
  - {name: mirror, when: way == mirror, color: [screen], depth: depth, state: {cull: back}, draw: {<<: *opaque, view: mirror}}
  - {name: cascades, when: way == shadow, depth: cascades, draw: {<<: *opaque, view: cascades}}
  - {name: shadowed, when: way == shadow, sample: [cascades], color: [screen], depth: depth, draw: {layers: [opaque], shader: shadowed}}

shaders:
  flat: {vertex: flat.vert, fragment: flat.frag}
  shadowed: {vertex: flat.vert, fragment: shadowed.frag}
