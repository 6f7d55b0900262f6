# All that a change of scale must remake: a temporary, history, persistent images and an import.
tilewright: 1

scales: {scene: [1.0]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  total: {format: R32_UINT, size: scene, export: host}
  depth: {depth: 16, size: scene, samples: 4, persistent: true}
  photo: {import: keep, channels: 4, size: scene}
  loose: {channels: 4, size: scene}
  graded: {channels: 4, size: scene, persistent: true}

passes:
  - {name: count, sample: [total.previous], color: [total], fullscreen: count.frag}
  - {name: slow, depth: depth}
  - {name: fetch, copy: {from: photo, to: loose}}
  - {name: cache, sample: [loose], color: [graded], skippable: true}
  - {name: show, sample: [graded], color: [screen], fullscreen: show.frag}
