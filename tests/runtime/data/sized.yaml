# Every kind of size that is known only at run time. `measure` reports what shaders see of them.
tilewright: 1
options: {extra: [false, true]}
scales: {scene: [1.0]}

resources:
  backbuffer: {import: present}
  rounded: {size: scene, round: pow2_down}
  smaller: {size: rounded * 0.5, round: 3}
  tiles: {bytes: 8, per: [4, 2], size: scene, header_bytes: 4, export: host}
  ages: {bytes: 4, per: pixel, size: scene, persistent: true, export: host}
  counts: {bytes: 64, resizable: true, persistent: true, clear: 100, export: host}
  trail: {bytes: 64, resizable: true, clear: 7, export: host}
  scratch: {bytes: 32, resizable: true}
  copied: {bytes: 48, clear: 9, export: host}
  pool: {bytes: 1GiB, resizable: true, import: keep}
  video: {format: R8G8B8A8_UNORM, resizable: true, import: keep}
  atlas: {format: R8G8B8A8_UNORM, resizable: true, import: keep, size: [8, 8]}
  atlas_depth: {depth: 16}
  thumbnail: {format: R8G8B8A8_UNORM, size: atlas * 0.5, export: host}
  seen: {bytes: 64, export: host}

passes:
  - {name: round, color: [rounded]}
  - {name: shrink, color: [smaller], sample: [rounded]}
  - {name: tile, compute: sized_tiles.comp, storage_write: [tiles]}
  - {name: age, compute: sized_ages.comp, storage_read: [ages], storage_write: [ages]}
  - name: count
    compute: sized_words.comp
    storage_read: [{resource: counts, as: target}]
    storage_write: [{resource: counts, as: target}]
  - name: follow
    compute: sized_words.comp
    defines: {SOURCE: source}
    storage_read: [{resource: trail.previous, as: source}]
    storage_write: [{resource: trail, as: target}]
  - name: scribble
    compute: sized_words.comp
    storage_read: [{resource: scratch, as: target}]
    storage_write: [{resource: scratch, as: target}]
  - {name: copy, copy: {from: scratch, to: copied}}
  - {name: draw, fullscreen: sized_white.frag, color: [atlas], depth: atlas_depth}
  - {name: preview, copy: {from: atlas, to: thumbnail}}
  - name: measure
    compute: sized_measure.comp
    dispatch: [1]
    sample: [smaller, video]
    storage_read: [pool]
    storage_write: [seen]
  - {name: show, color: [backbuffer]}
  - {name: more, when: extra, color: [backbuffer], storage_read: [counts]}
