# An open world at night: one deferred pipeline for PCs and phones, and a second camera's portrait.
tilewright: 1

use: [<tw/lit.yaml>]

options:
  ssao: [true, false]
  reflections: [true, false]
  skin: [true, false]
  depth_of_field: [true, false]
  motion_blur: [true, false]

scales: {scene: [1.0, 0.85, 0.7, 0.65, 0.6, 0.5]}

parameters:
  # Reversed Z, for a view that reaches from the kerb to the skyline.
  depth_state: {depth_compare: greater_or_equal}

resources:
  backbuffer: {import: present}
  cascades: {depth: 16, size: [2048, 2048]}
  shadow_atlas: {depth: 16, size: [2048, 2048]}
  depth: {format: D32_SFLOAT, size: scene, clear: 0}
  albedo: {channels: 4, encoding: srgb}
  normal: {channels: 3, bits: 10}
  material: {channels: 4}
  motion: {channels: 2, encoding: float}
  hdr: {channels: 3, encoding: ufloat, bits: 5}
  picture: {channels: 3, encoding: ufloat, bits: 5, size: hdr}
  portrait: {channels: 4, encoding: srgb, size: [256, 256]}

passes:
  # The prepass draws what last frame's pyramid leaves. Its own pyramid then culls for the G-buffer,
  # so nothing is a frame late as it comes round a corner.
  - {use: <tw/cull.yaml>, name: early, with: {hiz: hiz.previous, last_frame: true}}
  - name: depth_prepass
    indirect: [early_visible]
    vertices: [early_visible]
    depth: depth
    state: $depth_state
    draw: {layers: [opaque], shader: lit, sort: front_to_back}
  - use: <tw/hiz.yaml>
  - use: <tw/cull.yaml>

  - {name: cascades, depth: cascades, draw: {layers: [opaque], shader: lit, view: cascades}}
  - {name: lamp_shadows, depth: shadow_atlas, draw: {layers: [opaque], shader: lit, view: lights}}
  - use: <tw/clusters.yaml>
  - use: indirect.yaml

  # Phones trace from the prepass's depth alone, so that the G-buffer stays on chip.
  - use: <tw/reflections.yaml>
    name: ground
    when: reflections and mobile
    with: {history: taa.previous, normal: null, factor: 0.35, ground_roughness: 0.1}

  - name: gbuffer
    indirect: [visible]
    vertices: [visible]
    color: [albedo, normal, material, motion]
    depth: depth
    state: $depth_state
    shaders: [lit, street, wall, windows, sign]
    draw: {layers: [opaque]}

  - {use: <tw/ssao.yaml>, when: ssao and not mobile, with: {radius: 1.2}}
  - {use: <tw/reflections.yaml>, when: reflections and not mobile, with: {history: taa.previous, steps: 48}}

  - name: lighting
    read: [albedo, normal, material, depth]
    sample: [cascades, shadow_atlas, occlusion, reflections, indirect_light]
    storage_read: [clusters]
    color: [hdr]
    fullscreen: <tw/deferred.frag>
    defines: {SHADOWS_PCSS: 1, TW_SKY: 0, TW_PROBE_GI: $probe_gi}

  - use: <tw/skin.yaml>
    when: skin
    with: {cascades: cascades, clusters: clusters, shadow_atlas: shadow_atlas, occlusion: occlusion, indirect_light: indirect_light}

  - {use: <tw/sky.yaml>, with: {clouds: 0.45, stars: 0.5, moon: true}}

  - name: transparent
    sample: [cascades]
    storage_read: [clusters]
    color: [hdr]
    depth_test: depth
    state: $depth_state
    blend: premultiplied
    draw: {layers: [transparent], shader: lit, sort: back_to_front}
    defines: {TW_GLASS: 1}

  - {use: <tw/haze.yaml>, with: {density: 0.0035}}
  - {use: <tw/taa.yaml>, with: {motion: motion}}
  # The camera blurs a copy, so that the history stays sharp. The compiler never makes that copy.
  - {name: expose, copy: {from: taa, to: picture}}
  - {use: <tw/depth_of_field.yaml>, when: depth_of_field, with: {hdr: picture, focus: 6, f_number: 1.4, sensor: 0.03}}
  - {use: <tw/motion_blur.yaml>, when: motion_blur, with: {hdr: picture, motion: motion}}
  - {use: <tw/bloom.yaml>, with: {hdr: picture, threshold: 1, adjustable: true}}
  - use: <tw/tonemap.yaml>
    with:
      hdr: picture
      adjustable: true
      bloom: bloom.mip0
      scaled: true
      exposure: 0.1
      contrast: 1.08
      shadow_tint: "0.9, 1, 1.12"
      highlight_tint: "1.06, 1, 0.92"
      vignette: 0.35

  - {use: portrait.yaml, view: portrait, size: [256, 256], with: {target: portrait}}
  - {name: ui, sample: [portrait], color: [backbuffer], blend: premultiplied, fullscreen: shaders/ui.frag}

shaders:
  # Lights come from clusters, and only glass is lit by this shader.
  lit: {keywords: {LIGHTS: null, SHADOWS: null}}
  street: {vertex: <tw/lit.vert>, fragment: shaders/street.frag, defines: [NORMAL_MAP]}
  wall: {vertex: <tw/lit.vert>, fragment: shaders/wall.frag, defines: [NORMAL_MAP]}
  windows: {vertex: shaders/user.vert, fragment: shaders/windows.frag}
  sign: {vertex: shaders/user.vert, fragment: shaders/sign.frag}

overrides:
  # Phones filter smaller shadows in hardware, and draw the scene as large as the budget allows.
  mobile:
    budget: {traffic: 120MiB}
    resources:
      cascades: {size: [1024, 1024], sampler: {compare: less_or_equal}}
    passes:
      lighting:
        sample: [cascades, {resource: ground_reflections, as: reflections}, indirect_light]
        defines: {SHADOWS_PCSS: null, TW_PROBE_GI: null}
      skin: {sample: [cascades, indirect_light]}
  not mobile:
    passes: {skin: &probes {defines: {TW_PROBE_GI: $probe_gi}}, skin_light: *probes}

  # The camera's blurs pay for themselves with a smaller scene, only while they are on.
  mobile and (depth_of_field or motion_blur):
    resources: {depth: {size: scene * 0.8}}

  # Without `material`, the G-buffer and `hdr` fit the 128 bits a pixel that this GPU keeps on chip.
  mali-g71:
    passes:
      gbuffer: {color: [albedo, normal, motion], defines: {TW_MOTION: 1}}
      lighting: {read: [albedo, normal, depth]}
