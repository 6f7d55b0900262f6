# A small frame with sizes that are known late, and with clears of storage and of one aspect.
tilewright: 1
resources:
  atlas: {import: keep, resizable: true, size: [8, 8]}
  depth: {depth: 24, stencil: true, persistent: true}
  tiles: {bytes: 8, per: 4, size: atlas, round: pow2, export: host}
  counts: {bytes: 16, resizable: true, persistent: true}
passes:
  - {name: paint, color: [atlas], depth: depth, storage_write: [tiles, counts], clear: [tiles, depth.depth]}
