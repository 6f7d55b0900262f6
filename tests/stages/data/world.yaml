# The scene's objects, lifted by one unit in the vertex stage or in the evaluation stage.
tilewright: 1
options: {tessellated: [false, true]}
scales: {render: [1, 0.5]}
resources:
  out: {import: present, format: R8G8B8A8_UNORM}
  drawn: {format: R8G8B8A8_UNORM, size: render}
  depth: {depth: 24, size: render}
  tinted: {format: R8G8B8A8_UNORM, size: render}
shaders:
  world: {vertex: world.vert, fragment: world.frag}
passes:
  - {name: world, color: drawn, depth: depth, draw: {shader: world}}
  - {name: show, fullscreen: show.frag, read: drawn, color: tinted}
  - {name: screen, copy: {from: tinted, to: out}}
overrides:
  tessellated:
    shaders:
      world: {tess_control: world.tesc, tess_evaluation: world.tese, defines: {TESSELLATED: 1}}
