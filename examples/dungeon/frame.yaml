# A top-down action game. The scene is shaded forward, in one pass and below the screen's size. The
# tonemap scales it straight into the backbuffer and the UI joins that render pass, so nothing blits.
tilewright: 1

use: [<tw/lit.yaml>]

options:
  map: [false, true] # the world map: another camera, water, and an outline around the quest's region

scales: {scene: [0.75, 0.66, 0.5]}
parameters: {camera: main, shadows: PCSS, exposure: 0.2}

resources:
  backbuffer: {import: present}
  sun_shadow: {depth: 16, size: [2048, 2048]}
  depth: {depth: 24, stencil: true, size: scene}
  hdr: {channels: 3, encoding: ufloat, bits: 5, size: scene, clear: [0.012, 0.03, 0.055, 1]}

shaders:
  stone:
    vertex: stone.vert
    fragment: stone.frag
    keywords: {DRESSED: flag}
    defines: &lighting {LIGHTS: 8, SHADOWS_$shadows: 1}
  painted: {vertex: <tw/lit.vert>, fragment: painted.frag, keywords: {SKINNED: flag}, defines: *lighting}
  decal: {vertex: <tw/lit.vert>, fragment: decal.frag, keywords: {KIND: [STAIN, CRACKS, RUNES]}}
  sprite: {vertex: sprite.vert, fragment: sprite.frag, keywords: {KIND: [GLOW, FLAME, SMOKE, VORTEX]}}
  water: {vertex: <tw/lit.vert>, fragment: water.frag, defines: *lighting}

passes:
  # Only scenery is in the shadow map. Characters get planar shadows, which are sharp at any zoom.
  - name: sun_shadow
    depth: sun_shadow
    draw: {layers: [opaque], shader: lit, view: sun}

  - name: opaque
    sample: [sun_shadow]
    color: [hdr]
    depth: depth
    shaders: [lit, stone, painted] # each material names its own
    keywords: {LIGHTS: 8, SHADOWS: $shadows}
    draw: {layers: [opaque], view: $camera, sort: front_to_back}

  - name: crowd
    sample: [sun_shadow]
    color: [hdr]
    depth: depth
    draw: {layers: [crowd, hero], shader: painted, view: $camera}

  - use: <tw/planar_shadows.yaml>
    name: moon
    view: $camera
    with: {layers: [crowd, hero], shadow: sun_shadow, darken: 0.3}

  # The scene's first light, on the mage's staff, throws the crowd's shadows outward.
  - use: <tw/planar_shadows.yaml>
    name: spell
    view: $camera
    with: {layers: [crowd], shadow: sun_shadow, light: 0, mask: 2, darken: 0.3}

  # Decals have a pass of their own, since sorting by distance could put a crack over a flame.
  - name: ground_decals
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    draw: {layers: [decals], shader: decal, view: $camera}

  - name: water
    when: map
    read: [depth]
    sample: [sun_shadow]
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    draw: {layers: [water], shader: water, view: $camera}

  - use: <tw/outline.yaml>
    name: region
    when: map
    view: $camera
    with: {layers: [region], color: "0.6, 0.27, 0.05", width: 0.024}

  - name: effects
    read: [depth]
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    shaders: [lit, sprite]
    keywords: {LIGHTS: 8, SHADOWS: NONE}
    defines: {TW_GLASS: 1}
    draw: {layers: [transparent], view: $camera, sort: back_to_front}

  # After the effects, so that the flames shimmer too.
  - {use: <tw/distortion.yaml>, name: heat, view: $camera, with: {layers: [heat]}}

  - {use: <tw/bloom.yaml>, with: {hdr: heat_scene_copy, factor: 0.5, levels: 4}}

  - use: <tw/tonemap.yaml>
    with: {scaled: true, bloom: bloom.mip0, bloom_strength: 0.5, exposure: $exposure, contrast: 1.08, vignette: 0.6}

  - name: ui
    color: [backbuffer]
    blend: premultiplied
    fullscreen: ui.frag
    view: $camera # for the compass and the places' names
    defines: {MAP: $map}

overrides:
  map:
    parameters: {camera: map, exposure: 1.1}
  mobile:
    budget: {traffic: 80MiB} # a phone keeps the first scale, and a large tablet gets a lower one
    parameters: {shadows: PCF}
    resources: {sun_shadow: {size: [1024, 1024], sampler: {compare: less_or_equal}}}
