tilewright: 1

options: {large: [true, false]}

resources:
  screen: {import: present}
  atlas: {depth: 16, stencil: true, size: [1024, 1024], persistent: true}
  ids: {encoding: uint, export: true}
  counts: {bytes: 64, export: true}
  all: {bytes: 64, export: true}
  arguments: {bytes: 12, import: keep}

# `count` is the last dispatch, and `tile` starts the last render pass.
passes:
  - {name: follow, compute: count.comp, storage_write: [counts], indirect: [arguments]}
  - {name: cover, compute: count.comp, storage_write: [{resource: all, as: counts}], covers: true}
  - {name: count, compute: count.comp, storage_write: [counts], storage_read: [all], dispatch: [2]}
  - {name: scene, color: [screen, ids]}
  - {name: sky, color: [screen], covers: true, when: not large}
  - {name: hud, color: [screen], when: large, keep: true}
  - {name: tile, depth: atlas, sample: [screen], area: [512, 0, 256, 256], clear: true}
  - {name: leaves, depth: atlas, area: [512, 0, 256, 256]}

overrides:
  not large: {resources: {atlas: {size: [768, 768]}}}
