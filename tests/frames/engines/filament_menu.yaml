# The frame of filament.yaml with a settings menu of 20 options: more effects that Filament has, and
# the overlays of a game.
tilewright: 1
use: [filament.yaml]

options:
  contact_shadows: [true, false]
  decals: [true, false]
  water: [true, false]
  fog: [true, false]
  particles: [true, false]
  outlines: [true, false]
  motion_blur: [true, false]
  lens_flare: [true, false]
  auto_exposure: [true, false]
  vignette: [true, false]
  film_grain: [true, false]
  minimap: [true, false]
  statistics: [true, false]
rules:
  - lens_flare implies bloom

resources:
  contact: {channels: 1, size: view / 2, fallback: 1}
  velocity: {channels: 2, encoding: float, size: view / 2}
  edges: {channels: 1, size: view}
  flare: {encoding: float, size: view / 4}
  luminance: {channels: 1, encoding: float, size: [16, 16]}
  map: {size: [64, 64]}

passes:
  - {name: contact_shadows, when: contact_shadows, before: opaque, fullscreen: filter, sample: [{resource: structure, as: source}], color: [contact]}
  - {name: darken, when: contact_shadows, before: skybox, fullscreen: filter, sample: [{resource: contact, as: source}], color: [color], depth_test: depth, blend: alpha}
  - {name: decals, when: decals, before: skybox, fullscreen: near_surface, color: [color], depth_test: depth, blend: alpha}
  - {name: water, when: water, before: blended, fullscreen: near_surface, color: [color], depth: depth, blend: alpha}
  - {name: fog, when: fog, before: blended, fullscreen: filter, color: [color], depth_test: depth, blend: premultiplied}
  - {name: particles, when: particles, after: blended, fullscreen: near_surface, color: [color], depth_test: depth, blend: add}
  - {name: find_edges, when: outlines, before: grade, fullscreen: filter, sample: [{resource: structure, as: source}], color: [edges]}
  - {name: outlines, when: outlines, before: grade, fullscreen: filter, sample: [{resource: edges, as: source}], color: [color], blend: alpha}
  - {name: velocity, when: motion_blur, before: grade, fullscreen: filter, sample: [{resource: structure, as: source}], color: [velocity]}
  - {name: motion_blur, when: motion_blur, before: grade, fullscreen: filter, sample: [{resource: color, as: source}, {resource: velocity, as: guide}], color: [color]}
  - {name: flare, when: lens_flare, before: grade, fullscreen: filter, sample: [{resource: glow.mip1, as: source}], color: [flare]}
  - {name: add_flare, when: lens_flare, before: grade, fullscreen: filter, sample: [{resource: flare, as: source}], color: [glow.mip0], blend: alpha}
  - {name: meter, when: auto_exposure, before: grade, fullscreen: filter, sample: [{resource: color, as: source}, {resource: luminance.previous, as: guide}], color: [luminance]}
  - {name: expose, when: auto_exposure, before: grade, fullscreen: filter, sample: [{resource: luminance, as: source}], color: [color], blend: alpha}
  - {name: vignette, when: vignette, after: grade, fullscreen: filter, color: [graded], blend: alpha}
  - {name: film_grain, when: film_grain, before: upscale, fullscreen: filter, color: [graded], blend: alpha}
  - when: minimap
    passes:
      - {name: draw_map, fullscreen: surface, color: [map]}
      - {name: minimap, fullscreen: filter, sample: [{resource: map, as: source}], color: [swapchain], blend: alpha, area: [0.75, 0, 0.25, 0.25]}
  - {name: statistics, when: statistics, fullscreen: filter, color: [swapchain], blend: alpha, area: [0, 0, 0.25, 0.125]}
