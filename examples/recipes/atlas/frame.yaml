tilewright: 1

resources:
  screen: {import: present}
  depth: {depth: 24}
  atlas: {depth: 16, size: [2048, 2048], persistent: true, sampler: {compare: true, filter: linear}}
  lights: {bytes: 1792}

passes:
  - name: tile$i
    repeat: {i: 4}
    turns: updates
    depth: atlas
    area: [0, 0, 512, 512]
    clear: true
    state: {depth_bias: [4, 2]}
    shaders: [lit]
  - {name: upload, transfer_write: [lights], covers: true}
  - {name: forward, color: [screen], depth: depth, sample: [atlas], uniforms: [lights], shaders: [lit]}

shaders:
  lit: {vertex: ../world.vert, fragment: lit.frag}
