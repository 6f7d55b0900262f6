# Occlusion and light culling need the depth, and not the shadows.
tilewright: 1
resources:
  screen: {import: present}
  depth: {depth: 24}
  shadow: {depth: 16, size: [256, 256]}
  occlusion: {format: R32_SFLOAT, size: 0.5}
  blurred: {format: R32_SFLOAT, size: 0.5}
  lights: {bytes: 4096}
  exposure: {bytes: 16, persistent: true}
  hdr: {format: R16G16B16A16_SFLOAT}
passes:
  - {name: shadows, depth: shadow}
  - {name: prepass, depth: depth}
  - {name: occlude, kind: compute, queue: async, sample: [depth], storage_write: [occlusion], covers: true}
  - {name: blur, kind: compute, queue: async, sample: [occlusion], storage_write: [blurred], covers: true}
  - {name: cull, kind: compute, sample: [depth], storage_write: [lights], covers: true}
  - {name: light, depth_test: depth, sample: [shadow, blurred], storage_read: [lights, exposure], color: [hdr]}
  - {name: measure, kind: compute, queue: async, sample: [hdr], storage_write: [exposure]}
  - {name: tonemap, sample: [hdr], color: [screen], covers: true}
