# Each kind of pipeline draws one box, whose place and colour a compute pass gives.
tilewright: 1
options:
  kind: [geometry, tessellation, both, mesh, task]
  samples: [1, 4]
resources:
  out: {import: present, format: R8G8B8A8_UNORM}
  drawn: {format: R8G8B8A8_UNORM, samples: $samples}
  shape: {bytes: 32}
shaders:
  box: {vertex: corners.vert, fragment: box.frag}
passes:
  - {name: shape, compute: shape.comp, dispatch: 1, storage_write: shape}
  - {name: box, shaders: box, storage_read: shape, color: drawn}
  - {name: show, fullscreen: show.frag, read: drawn, color: out}
overrides:
  kind == geometry:
    shaders: {box: {geometry: box.geom}}
  kind == tessellation or kind == both:
    shaders: {box: {tess_control: box.tesc, tess_evaluation: box.tese}}
  kind == both:
    shaders: {box: {geometry: relay.geom}}
  kind == mesh or kind == task:
    shaders: {box: {vertex: null, mesh: box.mesh, fragment: mesh.frag}}
  kind == task:
    shaders: {box: {task: box.task, defines: {TASKED: 1}}}
