tilewright: 1
options: {rays: [false, true]}
resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  world: {acceleration_structure: top}
  meshes: {acceleration_structure: bottom}
  corners: {bytes: 64, persistent: true, clear: 51}
  work: {bytes: 1KiB}
  pyramid: {format: R32_SFLOAT, size: [4, 4], mips: 2, persistent: true, sampler: {reduction: min}}
passes:
  - {name: refit, when: rays, build: meshes, build_from: corners, scratch: work}
  - {name: place, when: rays, build: world, build_from: meshes, scratch: work}
  - {name: show, fullscreen: traced.frag, color: screen, storage_read: corners}
overrides:
  rays:
    passes:
      show: {trace: world, sample: pyramid, storage_read: {resource: corners, address: true}}
