# A frame with the structure of Godot 4's mobile renderer, as its manual describes it ("Internal
# rendering architecture"). The passes are Godot's; the shaders only mix their inputs.
tilewright: 1
use: [shaders.yaml]

options:
  msaa: [4, 1]
  screen_texture: [true, false]
  dof: [true, false]
  auto_exposure: [true, false]
  glow: [true, false]
  smaa: [true, false]
scales: {viewport: [1.0]}

resources:
  screen: {import: present}
  particles: {bytes: 64KiB, resizable: true, persistent: true}
  skinned: {bytes: 16MiB, resizable: true, traffic: 1MiB}
  radiance: {type: cube, size: [64, 64], mips: 3, encoding: float, persistent: true}
  sky_faces: {type: cube, size: [64, 64], encoding: float}
  probe: {type: cube, size: [64, 64], mips: 3, encoding: float, persistent: true}
  probe_faces: {type: cube, size: [64, 64], encoding: float}
  probe_depth: {depth: 24, size: [64, 64]}
  sun_atlas: {depth: 16, size: [1024, 1024], sampler: {compare: greater_or_equal}}
  light_atlas: {depth: 16, size: [1024, 1024], sampler: {compare: greater_or_equal}, persistent: true}
  color: {channels: 3, bits: 10, size: viewport, samples: $msaa}
  depth: {depth: 24, stencil: true, size: viewport, samples: $msaa}
  bokeh: {channels: 3, bits: 10, size: viewport / 2}
  luminance$i: {repeat: {i: 1..2}, channels: 1, encoding: float, size: viewport * $(8 ^ -i)}
  exposure: {channels: 1, encoding: float, size: [1, 1], fallback: 1}
  blur: {channels: 3, bits: 10, size: viewport / 2, mips: full, fallback: 0}
  edges: {channels: 2}
  weights: {}
  canvas_stencil: {depth: 24, stencil: true}

passes:
  - {name: particles, compute: words.comp, storage_read: [{resource: particles, as: result}], storage_write: [{resource: particles, as: result}]}
  - {name: skeletons, compute: words.comp, storage_write: [{resource: skinned, as: result}], dispatch: [4]}

  # The sky and the probe are drawn again only when they change.
  - name: sky_radiance
    skippable: true
    passes:
      - {name: sky_face$face, repeat: {face: 6}, fullscreen: filter, color: [sky_faces.layer$face]}
      - {name: sky_filter$face-$mip, repeat: {face: 6, mip: 3}, fullscreen: filter,
         sample: [{resource: sky_faces, as: cube}], color: [radiance.layer$face.mip$mip]}
  - name: reflection_probe
    skippable: true
    passes:
      - repeat: {face: 6}
        passes:
          - {name: probe_opaque$face, fullscreen: surface, color: [probe_faces.layer$face], depth: probe_depth,
             clear: [probe_depth], state: {depth_compare: greater_or_equal}}
          - {name: probe_sky$face, fullscreen: filter, sample: [{resource: radiance, as: cube}],
             color: [probe_faces.layer$face], depth_test: probe_depth}
      - {name: probe_filter$face-$mip, repeat: {face: 6, mip: 3}, fullscreen: filter,
         sample: [{resource: probe_faces, as: cube}], color: [probe.layer$face.mip$mip]}

  # The sun has up to four splits. Lights that have moved get whichever tile of their atlas is free.
  - {name: split$i, repeat: {i: 4}, turns: splits, fullscreen: surface, depth: sun_atlas,
     area: [$(i % 2 * 512), $((i - i % 2) * 256), 512, 512], state: {depth_compare: greater_or_equal, depth_clamp: true}}
  - {name: light$i, repeat: {i: 4}, turns: lights, fullscreen: surface, depth: light_atlas, clear: [light_atlas],
     area: [$(i * 256), 0, 256, 256], state: {depth_compare: greater_or_equal}}

  - name: opaque
    fullscreen: surface
    color: [color]
    depth: depth
    sample: [sun_atlas, light_atlas, {resource: probe, as: cube}]
    vertices: [skinned]
    state: {depth_compare: greater_or_equal}
  - {name: sky, fullscreen: filter, sample: [{resource: radiance, as: cube}], color: [color], depth_test: depth}
  - {name: refractive, when: screen_texture, fullscreen: near_surface, sample: [{resource: color, as: source}], color: [color], depth_test: depth}
  - {name: transparent, fullscreen: near_surface, storage_read: [{resource: particles, as: words}], color: [color], depth_test: depth, blend: alpha}

  - when: dof
    passes:
      - {name: bokeh, fullscreen: filter, sample: [{resource: color, as: source}, {resource: depth, as: guide}], color: [bokeh]}
      - {name: bokeh_composite, fullscreen: filter, sample: [{resource: color, as: source}, {resource: bokeh, as: guide}], color: [color]}
  - when: auto_exposure
    passes:
      - {name: luminance1, fullscreen: filter, sample: [{resource: color, as: source}], color: [luminance1]}
      - {name: luminance2, fullscreen: filter, sample: [{resource: luminance1, as: source}], color: [luminance2]}
      - {name: adapt, fullscreen: filter, sample: [{resource: luminance2, as: source}, {resource: exposure.previous, as: guide}], color: [exposure]}
  - when: glow
    passes:
      - {name: glow, fullscreen: filter, sample: [{resource: color, as: source}], color: [blur]}
      - {name: glow$i, repeat: {i: 1..blur.last_mip}, fullscreen: filter, sample: [{resource: blur.mip$(i - 1), as: source}], color: [blur.mip$i]}
  - name: tonemap
    fullscreen: filter
    sample: [{resource: color, as: here}, {resource: blur, as: guide}, {resource: exposure, as: detail}]
    color: [screen]
  - when: smaa
    passes:
      - {name: smaa_edges, fullscreen: filter, sample: [{resource: screen, as: source}], color: [edges]}
      - {name: smaa_weights, fullscreen: filter, sample: [{resource: edges, as: source}], color: [weights]}
      - {name: smaa_blend, fullscreen: filter, sample: [{resource: screen, as: source}, {resource: weights, as: guide}], color: [screen]}

  # The canvas: items, then those that read the back buffer, then a viewport that the game places.
  - {name: canvas, fullscreen: near_surface, color: [screen], blend: alpha}
  - {name: canvas_back_buffer, fullscreen: filter, sample: [{resource: screen, as: source}], color: [screen], area: [0.75, 0, 0.25, 0.25]}
  - {name: inset, fullscreen: surface, color: [{resource: screen, write_mask: rgb}], depth: canvas_stencil, clear: [canvas_stencil.depth],
     area: [0, 0, 0.25, 0.25]}
