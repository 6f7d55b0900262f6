# One merged step with three colour attachments, which reads depth and has a `secondary` pass.
tilewright: 1

options: {samples: [1, 4]}

resources:
  screen: {import: present}
  albedo: {samples: $samples}
  normal: {samples: $samples, channels: 2}
  lit: {samples: $samples, encoding: float, export: true}
  depth: {depth: 16, samples: $samples}

passes:
  - {name: scene, color: [albedo, normal], depth: depth, secondary: true}
  - {name: light, color: [lit], read: [normal, depth, albedo], covers: true}
  - {name: show, color: [screen], sample: [lit], covers: true}
