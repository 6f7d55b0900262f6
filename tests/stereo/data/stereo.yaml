# stereo.yaml
tilewright: 1
options: {foveated: [true, false]}
resources:
  eyes: {import: keep, format: R8G8B8A8_SRGB, layers: 2}
  foveation: {import: keep, rate_map: density_map, layers: 2, resizable: true, size: [75, 34]}
  color: {format: R8G8B8A8_SRGB, layers: 2, samples: 4, clear: [0, 0, 0]}
  depth: {depth: 24, layers: 2, samples: 4}
shaders:
  world: {vertex: world.vert, fragment: world.frag}
passes:
  - {name: world, color: color, depth: depth, shaders: world}
  - {name: resolve, copy: {from: color, to: eyes}}
overrides:
  foveated:
    passes: {world: {density_map: foveation}}
  foveated and not tiler:
    resources: {rates: {rate_map: shading_rate}}
    passes:
      rings: {before: world, compute: rings.comp, storage_write: rates, covers: true}
      world: {shading_rate: rates}
