# A frame with the structure of niagara's, as its source shows it (niagara.cpp): culling in two
# phases against a depth pyramid, and traced shadows. The shaders only mix their inputs.
tilewright: 1
use: [shaders.yaml]

options:
  traced_shadows: [true, false]
  shadow_blur: [true, false]
  occlusion_culling: [true, false]
  debug_text: [true, false]

resources:
  swapchain: {import: present, format: R8G8B8A8_UNORM}
  geometry: {import: keep, resizable: true, bytes: 256MiB, traffic: 8MiB}
  draws: {bytes: 64KiB, resizable: true, persistent: true}
  visibility: {bytes: 4KiB, resizable: true, persistent: true}
  commands: {bytes: 1MiB, traffic: 64KiB}
  count: {bytes: 16}
  instances: {bytes: 64KiB, persistent: true}
  scratch: {bytes: 1MiB}
  meshes: {acceleration_structure: bottom}
  world: {acceleration_structure: top}
  albedo: {}
  normal: {channels: 3, bits: 10}
  depth: {depth: 32}
  pyramid: {format: R32_SFLOAT, size: depth, round: pow2_down, mips: full, fallback: 0, sampler: {reduction: min}}
  shadow: {format: R8G8B8A8_UNORM, fallback: 1}

passes:
  - {name: animate, transfer_write: [draws, instances]}
  - {name: update_world, when: traced_shadows, build: [world], build_from: [instances, meshes], scratch: [scratch]}

  - {name: early_cull, compute: words.comp, clear: [count], dispatch: [16], storage_read: [{resource: draws, as: words}, visibility, count],
     storage_write: [{resource: commands, as: result}, count]}
  - {name: early_render, fullscreen: surface, indirect: [commands, count], storage_read: [{resource: geometry, as: words}],
     color: [albedo, normal], depth: depth, state: {depth_compare: greater}}

  - when: occlusion_culling
    passes:
      - {name: pyramid0, compute: texels.comp, sample: [{resource: depth, as: source, sampler: {reduction: min}}],
         storage_write: [{resource: pyramid.mip0, as: result}], covers: true}
      - {name: pyramid$i, repeat: {i: 1..pyramid.last_mip}, compute: texels.comp, sample: [{resource: pyramid.mip$(i - 1), as: source}],
         storage_write: [{resource: pyramid.mip$i, as: result}], covers: true}

  # What the pyramid shows to be visible after all, and then the surfaces with alpha tests.
  - repeat: {phase: [late, post]}
    passes:
      - {name: $(phase)_cull, compute: words.comp, clear: [count], dispatch: [16], sample: [{resource: pyramid, as: source}],
         storage_read: [{resource: draws, as: words}, visibility, count], storage_write: [{resource: commands, as: result}, count, visibility]}
      - {name: $(phase)_render, fullscreen: near_surface, indirect: [commands, count], storage_read: [{resource: geometry, as: words}],
         color: [albedo, normal], depth: depth}

  - when: traced_shadows
    passes:
      - {name: trace, compute: texels.comp, trace: [world], sample: [{resource: depth, as: source}],
         storage_write: [{resource: shadow, as: result}], covers: true}
      - {name: blur_$axis, when: shadow_blur, repeat: {axis: [x, y]}, compute: texels.comp, covers: true,
         sample: [{resource: shadow, as: source}, {resource: depth, as: guide}], storage_write: [{resource: shadow, as: result}]}

  - {name: final, compute: texels.comp, sample: [{resource: albedo, as: source}, {resource: normal, as: guide}, {resource: shadow, as: detail}],
     storage_write: [{resource: swapchain, as: result}], covers: true}
  - {name: text, when: debug_text, compute: texels.comp, storage_write: [{resource: swapchain, as: result}], dispatch: [2, 1]}
