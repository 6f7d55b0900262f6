# What `tilewright run` draws without --scene: a small court in late sunlight.
scene: 1
texture_size: 128

cameras:
  main: {position: [7.2, 3.1, 9.4], target: [0, 1.15, 0], fov: 36, near: 0.5, far: 200, orbit: 4}
  reflection: {like: main, mirror: [0, 1, 0, 0]}
  mirror: {like: reflection}
  portrait: {position: [3.4, 1.6, 5.2], target: [2.6, 1.2, 2.6], fov: 30, near: 0.5, far: 50}

lighting:
  sun: {direction: [-0.8, 0.5, 0.3], color: [1, 0.84, 0.6], lux: 5.6, size: 1.5}
  shadows: {distance: 30, center: [0, 1, 0], radius: 9}
  sky: {zenith: [0.02, 0.1, 0.38], horizon: [0.24, 0.38, 0.58], ground: [0.14, 0.09, 0.05]}
  fog: {density: 0.003, falloff: 0.1}

textures:
  paving: {pattern: tiles, repeat: 2, width: 0.05, grain: 0.2, colors: ["#3a322a", "#bfae96"]}
  paving_normal: {pattern: tiles, repeat: 2, width: 0.05, grain: 0.1, as: normal, depth: 0.01}
  ripples: {pattern: noise, repeat: 6, as: normal, depth: 0.02}
  frond: {pattern: leaf, repeat: 9, colors: ["#4c7a2e00", "#4c7a2e"]}

materials:
  paving: {color_texture: paving, normal_texture: paving_normal, uv_scale: 0.4, roughness: 0.6}
  sand: {color: "#c49a66", normal_texture: ripples, uv_scale: 14, roughness: 0.95}
  stone: {color: "#ddd2c0", roughness: 0.8}
  gold: {color: [1, 0.72, 0.3], metallic: 1, roughness: 0.3}
  steel: {color: 0.85, metallic: 1, roughness: 0.2}
  glaze: {roughness: 0.25}
  glass: {color: [0.45, 0.8, 0.95, 0.35], roughness: 0.08}
  flame: {color: 0.1, emission: [1, 0.5, 0.16], glow: 8}
  fern: {color_texture: frond, alpha_cutoff: 0.5, two_sided: true}
  wood: {keywords: [SKINNED], roughness: 0.5}

meshes:
  dunes: {shape: terrain, size: [160, 7, 160], position: [0, -0.2, 0], clearing: [14, 60], segments: 40}
  floor: {shape: cylinder, size: [15, 0.2, 15], position: [0, -0.1, 0], segments: 48, uv: metres}
  dais: {shape: lathe, segments: 40, profile: [[2, 0], [2, 0.18], [1.5, 0.18], [1.5, 0.36], [0, 0.36]]}
  column:
    parts:
      - {shape: box, size: [0.8, 0.24, 0.8], positions: [[0, 0.12, 0], [0, 3.3, 0]]}
      - {shape: cylinder, size: [0.56, 3, 0.56], position: [0, 1.7, 0], taper: 0.85, segments: 16}
  ball: {shape: sphere, segments: 32}
  bead: {shape: sphere, size: 0.24, segments: 12}
  hoop: {shape: torus, size: 2.3, thickness: 0.09, rotation: [90, 0, 0], segments: 40}
  block: {shape: box, position: [0, 0.5, 0]}
  cone: {shape: cone, position: [0, 0.5, 0]}
  post: {shape: lathe, segments: 12, profile: [[0.16, 0], [0.04, 0.1], [0.03, 1], [0.15, 1.1], [0, 1.1]]}
  rock: {shape: rock, size: [1.3, 0.8, 1], segments: 8, flat: true}
  fern:
    ring: {count: 7, radius: 0.02}
    parts: [{shape: card, size: [0.45, 1.1, 1], rotation: [42, 0, 0], position: [0, 0.4, 0.37]}]
  walker:
    period: 1.4
    parts:
      - {shape: sphere, size: 0.3, position: [0, 1.42, 0], segments: 12, color: "#e8c8a0"}
      - {shape: cylinder, size: [0.3, 0.55, 0.2], position: [0, 0.98, 0], taper: 1.3, segments: 10, color: "#3a6ea5"}
      - {position: [0.08, 0.72, 0], joint: {swing: [28, 0, 0], phase: 0.25}, parts: &leg [{shape: box, size: [0.11, 0.72, 0.12], position: [0, -0.36, 0], color: "#50392a"}]}
      - {position: [-0.08, 0.72, 0], joint: {swing: [28, 0, 0], phase: 0.75}, parts: *leg}
      - {position: [0.24, 1.22, 0], joint: {swing: [32, 0, 0], phase: 0.75}, parts: &arm [{shape: box, size: [0.08, 0.52, 0.09], position: [0, -0.26, 0], color: "#e8c8a0"}]}
      - {position: [-0.24, 1.22, 0], joint: {swing: [32, 0, 0], phase: 0.25}, parts: *arm}

objects:
  - {mesh: dunes, material: sand}
  - {mesh: floor, material: paving}
  - {mesh: dais, material: stone}
  - mesh: column
    material: stone
    positions: [[-5.6, 0, 2], [-5.8, 0, -1.4], [-4.1, 0, -4.3], [-1.1, 0, -5.8], [2.3, 0, -5.5]]
  - {mesh: hoop, material: gold, position: [0, 1.51, 0], rotation: 15, motion: {spin: 20}}
  - {mesh: ball, material: steel, position: [0, 1.51, 0], scale: 1.1}
  - {mesh: ball, material: glaze, position: [-2.6, 0.55, 2.2], scale: 1.1, tint: "#c23b2c"}
  - {mesh: block, material: glaze, position: [3.3, 0, -1.6], rotation: 20, scale: 1.1, tint: "#2b7f86"}
  - {mesh: cone, material: glaze, position: [-2.9, 0, -1.6], scale: [1, 1.7, 1], tint: "#e0a030"}
  - {mesh: ball, material: glass, position: [0.3, 0.6, 3.5], scale: 1.2}
  - {mesh: block, material: glass, position: [3.7, 0, 0.5], rotation: 55, scale: [1, 1.3, 0.12]}
  - {mesh: walker, material: wood, position: [2.6, 0, 2.6], rotation: -20}
  - {mesh: fern, material: fern, positions: [[-4.6, 0, 3.4], [4.6, 0, -3.6], [-2.6, 0, -4.6]], vary: {rotation: 180}}
  - mesh: rock
    material: sand
    on: dunes
    scatter: {count: 40, radius: [9, 30]}
    vary: {rotation: 180, scale: [0.4, 1.6]}
  - mesh: post
    material: gold
    positions: [[-1.7, 0, 4.6], [5.2, 0, -1.4], [0.6, 0, -3.6], [-4.2, 0, 0.3]]
    objects: [{mesh: bead, material: flame, position: [0, 1.22, 0]}]
    lights: [{position: [0, 1.45, 0], color: [1, 0.5, 0.16], intensity: 2.5, range: 5}]
