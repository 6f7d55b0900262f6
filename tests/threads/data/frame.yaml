# Steps of every kind, which share history, an import, a scale and a read-back.
tilewright: 1

options: {glow: [true, false]}
scales: {scene: [1.0]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  photo: {import: keep, size: [8, 8]}
  shadow: {depth: 16, size: [8, 8], export: host}
  cache: {size: [8, 8], persistent: true}
  depth: {depth: 16, size: scene}
  color: {size: scene}
  glow: {size: scene, fallback: 0}
  smooth: {size: scene}
  small: {size: 0.5}
  counts: {bytes: 64}

passes:
  - {name: count, compute: count.comp, storage_write: [counts], covers: true}
  - {name: shadow, depth: shadow, shaders: [paint]}
  - {name: cache, color: [cache], skippable: true, shaders: [paint]}
  - name: scene
    color: [color]
    depth: depth
    sample: [shadow, cache, photo]
    storage_read: [counts]
    secondary: true
    shaders: [paint]
  - {name: glow, when: glow, sample: [{resource: color, as: source}], color: [glow], fullscreen: show}
  - name: smooth
    sample: [{resource: color, as: source}, glow, smooth.previous]
    color: [smooth]
    fullscreen: show
  - {name: shrink, copy: {from: smooth, to: small}}
  - {name: show, sample: [{resource: small, as: source}], color: [screen], fullscreen: show}
  - {name: badge, color: [screen], read: [screen], shaders: [paint], secondary: true}

shaders:
  paint:
    vertex: paint.vert
    fragment: paint.frag
    keywords: {LEVEL: {values: [0, 1, 2, 3, 4, 5, 6, 7], specialization: true}, DIM: flag}
    rules: [DIM implies LEVEL < 7]
  show: {fragment: show.frag, keywords: {DIM: flag}}
