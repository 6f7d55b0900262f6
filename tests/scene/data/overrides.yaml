# What a `draw` pass can override, one for each value of `way`.
tilewright: 1

options:
  way: [own, shader, keywords, depth, stencil, cull, blend, view, layers, near_first, area, surface]

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 24, stencil: true}

passes:
  - {name: own, when: way == own, color: [screen], depth: depth, shaders: [flat, surface], draw: {layers: [opaque]}}
  - {name: shader, when: way == shader, color: [screen], depth: depth, draw: {shader: flat}}
  - {name: keywords, when: way == keywords, color: [screen], draw: {shader: flat, keywords: {SWOLLEN: 1}}}
  - {name: depth, when: way == depth, color: [screen], depth: depth, draw: {shader: flat, sort: front_to_back, state: {depth_compare: always}}}
  - name: stencil
    when: way == stencil
    color: [screen]
    depth: depth
    draw:
      shader: flat
      sweeps:
        - {state: {stencil: {pass: replace, reference: 1}}}
        - {keywords: {SWOLLEN: 1}, state: {stencil: {compare: not_equal, reference: 1}}}
  - {name: cull, when: way == cull, color: [screen], draw: {shader: flat, state: {cull: front}}}
  - {name: blend, when: way == blend, color: [screen], depth: depth, draw: {shader: flat, sort: front_to_back, blend: add, depth_write: false}}
  - {name: view, when: way == view, color: [screen], draw: {shader: flat, view: behind}}
  - {name: layers, when: way == layers, color: [screen], draw: {shader: flat, layers: [props, decals]}}
  - {name: near_first, when: way == near_first, color: [screen], draw: {shader: flat, sort: front_to_back}}
  - {name: area, when: way == area, color: [screen], depth: depth, area: [0, 16, 64, 32], draw: {shader: flat}}
  - {name: corner$i, repeat: {i: 4}, when: way == area, color: [screen], depth: depth, area: [0, 0, 8, 8], draw: {shader: flat}}
  - {name: surface, when: way == surface, color: [screen], draw: {shader: surface}}

shaders:
  flat: {vertex: flat.vert, fragment: flat.frag, keywords: {SWOLLEN: flag}}
  surface: {vertex: surface.vert, fragment: flat.frag}
