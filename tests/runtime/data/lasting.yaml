# What outlives a frame, what the application owns, and a pass for an upscaler's SDK.
tilewright: 1

options: {count: [true, false]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  total: {format: R32_UINT, size: 1, export: host}
  cache: {channels: 4, size: [8, 8], persistent: true, export: host}
  photo: {import: keep, channels: 4, size: 0.5}
  table: {import: keep, bytes: 16}
  depth: {format: D16_UNORM, size: 0.5}
  low: {channels: 4, size: 0.5}
  high: {format: R8G8B8A8_UNORM, size: 1}

passes:
  - {name: count, when: count, sample: [total.previous], color: [total], fullscreen: count.frag}
  - {name: cache, color: [cache], skippable: true}
  - {name: opaque, color: [low], depth: depth}
  - {name: fog, color: [low], depth_test: depth, sample: [depth, photo], uniforms: [table], shaders: [fog]}
  - {name: upscale, kind: compute, sample: [low], storage_write: [high], covers: true}
  - {name: show, copy: {from: high, to: screen}}

shaders:
  fog: {vertex: fog.vert, fragment: fog.frag}
  sdk: {compute: sdk.comp}
