# Needs features, extensions and formats that a device may lack.
tilewright: 1

resources:
  screen: {import: present}
  color: {format: R16G16B16A16_SFLOAT, samples: 4}
  depth: {depth: 24, samples: 4}
  eyes: {channels: 4, size: [16, 16], layers: 2, export: true}
  counts: {bytes: 64}

passes:
  - {name: eyes, color: [eyes], fullscreen: eyes.frag}
  - {name: count, compute: count.comp, storage_write: [counts], dispatch: [1, 1, 1]}
  - {name: scene, color: [color], depth: depth, indirect: [counts]}
  - {name: show, sample: [color, depth], color: [screen], fullscreen: half.frag}
