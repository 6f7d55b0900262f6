# Ways in which a frame leaves some or all of an import alone.
tilewright: 1

options: {way: [layer, mip, unused, culled, skipped, absent]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  atlas: {import: keep, format: R8G8B8A8_UNORM, size: [8, 8], layers: 3, mips: 2}
  waste: {}
  cache: {persistent: true}

passes:
  - {name: decals, when: way == layer, color: [atlas.layer1]}
  - {name: shrink, when: way == mip, color: [atlas.layer0.mip1]}
  - {name: wasted, when: way == culled, sample: [atlas], color: [waste]}
  - {name: cache, when: way == skipped, sample: [atlas.layer2], color: [cache], skippable: true}
  - {name: ui, color: [screen]}

overrides:
  way == absent:
    resources: {atlas: null}
    passes: {decals: null, shrink: null, wasted: null, cache: null}
