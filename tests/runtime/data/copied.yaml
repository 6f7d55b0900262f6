# A copy that only a lowered scale needs, so each setting has a plan and its stand-in.
tilewright: 1

options: {size: [16, 32, 48, 64, 80, 96]}
scales: {scene: [1.0]}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  map: {channels: 4, size: [$size, $size]}
  color: {channels: 4, size: scene}

passes:
  - {name: map, color: [map]}
  - {name: scene, sample: [map], color: [color]}
  - {name: show, copy: {from: color, to: screen}}
  - {name: ui, color: [screen]}
