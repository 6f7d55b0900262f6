tilewright: 1

use: [<tw/lit.yaml>]

resources:
  screen: {import: present, format: R8G8B8A8_SRGB}
  depth: {depth: 32, clear: 0}

passes:
  - name: opaque
    color: [screen]
    depth: depth
    state: {depth_compare: greater}
    draw: {layers: [opaque], shader: lit, sort: front_to_back}

shaders:
  lit: {keywords: {LIGHTS: null, SHADOWS: null}}
