tilewright: 1
resources:
  out: {import: present, format: R8G8B8A8_UNORM}
  traced: {format: R8G8B8A8_UNORM}
  shape: {bytes: 32}
  work: {bytes: 1MiB}
  world: {acceleration_structure: top}
shaders:
  rays:
    raygen: rays.rgen
    miss: rays.rmiss
    closest_hit: rays.rchit
    any_hit: rays.rahit
    intersection: rays.rint
    callable: rays.rcall
passes:
  - {name: shape, compute: shape.comp, dispatch: 1, storage_write: shape}
  - {name: world, build: world, scratch: work}
  - {name: rays, kind: compute, shaders: rays, trace: world, storage_read: shape,
     storage_write: traced, covers: true}
  - {name: show, fullscreen: show.frag, read: {resource: traced, as: drawn}, color: out}
