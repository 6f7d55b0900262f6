# Two passes, both recorded by main.c. On a phone they merge, and only the screen reaches memory.
tilewright: 1

resources:
  screen: {import: present}
  depth: {depth: 16}
  hdr: {channels: 3, encoding: ufloat, bits: 5, clear: [0.02, 0.03, 0.05]}

passes:
  - {name: scene, color: [hdr], depth: depth, shaders: [gem]}
  - {name: tonemap, read: [hdr], color: [screen], covers: true, shaders: [tonemap]}

shaders:
  gem:
    vertex: gem.vert
    fragment: gem.frag
    keywords: {STRIPES: flag, TINT: [RUBY, JADE]}
  tonemap: {vertex: tonemap.vert, fragment: tonemap.frag}
