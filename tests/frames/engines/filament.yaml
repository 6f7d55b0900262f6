# A frame with the structure of Filament's, as its source shows it (Renderer.cpp and
# PostProcessManager.cpp). The passes are Filament's; the shaders only mix their inputs.
tilewright: 1
use: [shaders.yaml]

options:
  antialiasing: [fxaa, taa, msaa]
  shadows: [pcf, vsm]
  ssao: [true, false]
  ssr: [true, false]
  refraction: [true, false]
  dof: [true, false]
  bloom: [true, false]
scales: {view: [1.0]}
parameters: {samples: 1}

resources:
  swapchain: {import: present}
  video: {import: keep, resizable: true, size: [1280, 720]}
  froxels: {bytes: 4, per: [32, 32], size: view}
  shadow_maps: {depth: 16, size: [512, 512], layers: 4, sampler: {compare: greater_or_equal}}
  moments: {channels: 2, encoding: float, size: [512, 512], layers: 4}
  moments_depth: {depth: 16, size: [512, 512]}
  structure: {depth: 24, size: view / 2, mips: full}
  picking: {channels: 2, size: view / 2, export: host}
  occlusion: {channels: 1, size: view / 2, fallback: 1}
  reflections: {encoding: float, size: view / 2, mips: full, fallback: 0}
  color: {encoding: float, size: view, samples: $samples}
  depth: {depth: 24, stencil: true, size: view, samples: $samples}
  taa: {encoding: float, size: view}
  dof_half: {encoding: float, size: view / 2, round: 8}
  dof_tiles: {channels: 2, encoding: float, size: dof_half / 8}
  glow: {channels: 3, encoding: ufloat, bits: 5, size: view / 2, mips: 6, fallback: 0}
  graded: {encoding: srgb, size: view}
  ui_depth: {depth: 24, stencil: true}

passes:
  - {name: upload_froxels, transfer_write: [froxels], covers: true}

  # Two cascades of the sun, and up to eight spot lights in the quarters of two more layers.
  - when: shadows == pcf
    passes:
      - {name: cascade$i, repeat: {i: 2}, turns: cascades, fullscreen: surface, depth: shadow_maps.layer$i,
         state: {depth_compare: greater_or_equal, depth_clamp: true}}
      - {name: spot$i, repeat: {i: 8}, turns: spots, fullscreen: surface, depth: shadow_maps.layer$(2 + (i - i % 4) / 4),
         area: [$(i % 2 * 256), $((i % 4 - i % 2) * 128), 256, 256]}
  - when: shadows == vsm
    repeat: {i: 4}
    passes:
      - {name: moments$i, fullscreen: surface, color: [moments.layer$i], depth: moments_depth, clear: [moments_depth]}
      - {name: blur_moments$i, fullscreen: filter, sample: [{resource: moments.layer$i, as: source}], color: [moments.layer$i]}

  - {name: structure, fullscreen: surface, color: [picking], depth: structure, state: {depth_compare: greater_or_equal}}
  - {name: structure$i, repeat: {i: 1..structure.last_mip}, fullscreen: reduce_depth, state: {depth_compare: always},
     sample: [{resource: structure.mip$(i - 1), as: source}], depth: structure.mip$i}

  - when: ssao
    passes:
      - {name: ssao, fullscreen: filter, sample: [{resource: structure, as: source}], color: [occlusion]}
      - {name: ssao_blur_$axis, repeat: {axis: [x, y]}, fullscreen: filter, sample: [{resource: occlusion, as: source}], color: [occlusion]}

  - when: ssr
    passes:
      - {name: ssr, fullscreen: filter, sample: [{resource: color.previous, as: source}, {resource: structure, as: guide}], color: [reflections]}
      - {name: ssr_mip$i, repeat: {i: 1..reflections.last_mip}, fullscreen: filter,
         sample: [{resource: reflections.mip$(i - 1), as: source}], color: [reflections.mip$i]}

  - name: opaque
    fullscreen: surface
    color: [color]
    depth: depth
    sample: [{resource: occlusion, as: source}, {resource: reflections, as: guide}, {resource: video, as: detail}, shadow_maps]
    storage_read: [{resource: froxels, as: words}]
    state: {depth_compare: greater_or_equal}
  - {name: skybox, fullscreen: filter, color: [color], depth_test: depth}
  - {name: refraction, when: refraction, fullscreen: near_surface, sample: [{resource: color, as: source}], color: [color], depth: depth}
  - {name: blended, fullscreen: near_surface, color: [color], depth_test: depth, blend: premultiplied}

  - when: antialiasing == taa
    passes:
      - {name: taa, fullscreen: filter, color: [taa],
         sample: [{resource: color, as: source}, {resource: taa.previous, as: guide}, {resource: depth, as: detail}]}
      - {name: sharpen, fullscreen: filter, sample: [{resource: taa, as: source}], color: [color]}

  - when: dof
    passes:
      - {name: dof_down, fullscreen: filter, sample: [{resource: color, as: source}, {resource: depth, as: guide}], color: [dof_half]}
      - {name: dof_tiles, fullscreen: filter, sample: [{resource: dof_half, as: source}], color: [dof_tiles]}
      - {name: dof_dilate, fullscreen: filter, sample: [{resource: dof_tiles, as: source}], color: [dof_tiles]}
      - {name: dof_$step, repeat: {step: [gather, median]}, fullscreen: filter,
         sample: [{resource: dof_half, as: source}, {resource: dof_tiles, as: guide}], color: [dof_half]}
      - {name: dof_combine, fullscreen: filter, sample: [{resource: color, as: source}, {resource: dof_half, as: guide}], color: [color]}

  - when: bloom
    passes:
      - {name: bloom, fullscreen: filter, sample: [{resource: color, as: source}], color: [glow.mip0]}
      - {name: bloom_down$i, repeat: {i: 1..5}, turns: bloom_levels, fullscreen: filter,
         sample: [{resource: glow.mip$(i - 1), as: source}], color: [glow.mip$i]}
      - {name: bloom_up$i, repeat: {i: 5..1}, turns: bloom_levels, fullscreen: filter, blend: alpha,
         sample: [{resource: glow.mip$i, as: source}], color: [glow.mip$(i - 1)]}

  - {name: grade, fullscreen: filter, read: [{resource: color, as: under}], sample: [{resource: glow.mip0, as: guide}], color: [graded]}
  - {name: fxaa, when: antialiasing == fxaa, fullscreen: filter, sample: [{resource: graded, as: source}], color: [graded]}
  - {name: upscale, fullscreen: filter, sample: [{resource: graded, as: source}], color: [swapchain], area: full}
  - {name: ui_view, fullscreen: near_surface, color: [swapchain], depth: ui_depth, blend: premultiplied, area: [0, 0.75, 1, 0.25]}

overrides:
  antialiasing == msaa:
    parameters: {samples: 4}
  shadows == vsm:
    passes:
      opaque:
        sample: [{resource: occlusion, as: source}, {resource: reflections, as: guide}, {resource: video, as: detail}, moments]
