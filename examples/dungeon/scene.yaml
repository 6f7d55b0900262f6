# A ruined keep on a lake, by moonlight. A mage holds its court against the dead who come through the gate.
scene: 1
texture_size: 512

cameras:
  main: {position: [12.2, 17.4, 16.6], target: [-0.2, 0.7, -0.6], fov: 29, near: 8, far: 120}
  map: {position: [36, 50, 56], target: [-1.4, 1.8, -1], fov: 31, near: 30, far: 260}

# The places that the map names: where each is, and 1 to show it.
parameters: [[-2, 2.6, -53, 1], [-17, 1.2, 20.6, 1]]

lighting:
  sun: {direction: [-0.76, 0.6, -0.2], color: [0.3, 0.58, 1], lux: 1.7, size: 1}
  shadows: {center: [0, 0, 0], radius: 52}
  sky: {zenith: [0.035, 0.07, 0.13], horizon: [0.05, 0.1, 0.17], ground: [0.03, 0.025, 0.02]}
  fog: {color: [0.012, 0.03, 0.055], density: 0.012, falloff: 0.7}
  lights_per_draw: 8

textures:
  grain: {pattern: noise, repeat: 8, as: normal, depth: 0.035}
  marks: {channels: [{pattern: noise, repeat: 5, seed: 3}, {pattern: noise, repeat: 28}, {pattern: stones, repeat: 4, width: 0.03}]}
  web: {pattern: cracks, repeat: 17, width: 0.07, as: data}
  frond: {pattern: leaf, repeat: 8, colors: ["#4a6a2c00", "#4a6a2c"]}

materials:
  masonry: &stone
    {shader: stone, keywords: [DRESSED], normal_texture: grain, surface_texture: marks, uv_scale: 0.3, roughness: 0.85, parameters: [[0.35, 0, 0, 0]]}
  paving: {<<: *stone, color: [0.52, 0.56, 0.54], roughness: 0.65, parameters: [[0.3, 1, 0, 0]]}
  rock: {<<: *stone, keywords: [], uv_scale: 0.16, normal_scale: 2, color: "#77756f", parameters: [[1.1, 0, 0, 0]]}
  mortar: {shader: painted, color: "#16150f", roughness: 1}
  window: {shader: painted, color: 0.1, emission: [16, 5, 0.8]}
  prop: {shader: painted, emission: 5}
  monster: {shader: painted, keywords: [SKINNED], layers: [crowd], color: [0.54, 0.62, 0.68], emission: 7, parameters: [[0.2, 0.35, 0.55, 0]]}
  boss: {shader: painted, keywords: [SKINNED], layers: [crowd], emission: 6, parameters: [[0.3, 2.5, 6, 0]]}
  hero: {shader: painted, keywords: [SKINNED], layers: [hero], color: [0.09, 0.16, 0.24], reflectance: 0.1, emission: [80, 40, 10], parameters: [[4.4, 3.2, 2.2, 0]]}
  fern: {color_texture: frond, alpha_cutoff: 0.5, two_sided: true}
  lake: {layers: [water], color: [0.01, 0.045, 0.07], roughness: 0.38, reflectance: 0.27, parameters: [[0.06, 0.34, 0.34, 0]]}
  soot: {layers: [decals], color: [0, 0, 0, 0.7]}
  blood: {layers: [decals], color: [0.016, 0.001, 0.001, 0.85]}
  cracks: {layers: [decals], keywords: [KIND=CRACKS], surface_texture: web, color: [0.002, 0.001, 0, 0.95], emission: [7, 0.8, 0.02]}
  runes: {layers: [decals], keywords: [KIND=RUNES], color: [0, 0, 0, 0.4], emission: [5, 1.5, 0.15]}
  flame: {shader: sprite, keywords: [KIND=FLAME], color: [0.1, 0.002, 0, 0.75], emission: [4.4, 0.26, 0], parameters: [0, 0.25]}
  halo: {shader: sprite, color: [0, 0, 0, 0.001], emission: [0.4, 0.06, 0.008], parameters: [0, 1]}
  spark: {shader: sprite, color: [0, 0, 0, 0.001], emission: [22, 1.6, 0.1], parameters: [[0.5, 3.5, -0.3, 0.35]]}
  soul: {shader: sprite, color: [0, 0, 0, 0.001], emission: [1.5, 6, 12], parameters: [[0, 1, 2.5, 0.15]]}
  mist: {shader: sprite, keywords: [KIND=SMOKE], color: [0.05, 0.12, 0.18, 0.4], parameters: [0, 2.5]}
  vortex: {shader: sprite, keywords: [KIND=VORTEX], color: [0, 0.02, 0.04, 0.99], emission: [0.1, 0.9, 2.6]}
  haze: {layers: [heat]}
  quest: {layers: [region]}

x-shades: &shades ["#8d877c", "#7c7972", "#978d7b", "#6f6e6b", "#858079", "#a09787"]
x-paints:
  - &bone "#d9cfb4"
  - &wood "#5d4028"
  - &steel "#666c7480"
  - &iron "#55525080"
  - &gold "#ffc04a80"
  - &soulfire "#20e0ff00"

meshes:
  block: {shape: box}
  tile: {shape: plane}
  card: {shape: card}
  particle: {shape: card, margin: 60}
  upright: {shape: card, position: [0, 0.42, 0]}
  ashlar: {shape: box, size: [1.17, 0.53, 1]}
  drum: {shape: cylinder, size: [0.72, 0.58, 0.72], segments: 12}
  disc: {shape: cylinder, size: [1.94, 0.2, 1.94], segments: 24}
  wedge12: {shape: box, size: [0.5, 0.88, 0.2], taper: [1.95, 1], rotation: [90, 0, 0]}
  wedge20: {shape: box, size: [0.57, 0.88, 0.2], taper: [1.49, 1], rotation: [90, 0, 0]}
  voussoir: {shape: box, size: [0.5, 0.5, 0.85], taper: [1.38, 1], position: [0, 1.4, 0]}
  boulder: {shape: rock, segments: 14, noise: {frequency: 2.2, amount: 0.55}, flat: true}
  pebble: {shape: rock, size: [1, 0.6, 0.8], segments: 5, flat: true}
  land: {shape: terrain, size: [210, 17, 210], position: [0, -11.6, 0], segments: 128, clearing: [6, 36], noise: {frequency: 8, octaves: 5}, seed: 4}
  shore: {shape: rock, size: [54, 0.01, 54], segments: 96, noise: {frequency: 2, amount: 0.16, octaves: 1}}
  fern:
    ring: {count: 7, radius: 0.02}
    vary: {rotation: [10, 20, 0], scale: [0.7, 1.1]}
    parts: [{shape: card, size: [0.4, 0.9, 1], rotation: [52, 0, 0], position: [0, 0.26, 0.35]}]
  pine:
    parts:
      - &bough {shape: cone, size: [2.5, 1.7, 2.5], position: [0, 1.2, 0], segments: 7, flat: true, vary: {rotation: [7, 180, 7]}, color: "#203828", top_color: "#88a870"}
      - {<<: *bough, scale: 0.82, position: [0, 1.95, 0]}
      - {<<: *bough, scale: [0.62, 0.8, 0.62], position: [0, 2.7, 0]}
      - {<<: *bough, scale: [0.38, 0.85, 0.38], position: [0, 3.5, 0]}
  roof: {shape: lathe, segments: 13, flat: true, color: "#3a4450", top_color: "#7a8490", profile: [[0, 0], [3, 0], [1.7, 1.5], [0.6, 3.6], [0, 5.4]]}
  hut:
    color: *wood
    parts:
      - {shape: box, size: [0.46, 0.12, 4.2], position: [0, 1, 0], grid: {count: [8, 1, 1], spacing: 0.5}, vary: {position: [0, 0, 0.15]}, color: 2.2}
      - {shape: cylinder, size: [0.22, 3.6, 0.22], position: [0, -0.3, 0], segments: 5, grid: {count: [3, 1, 2], spacing: [1.8, 0, 3.8]}}
      - {shape: box, size: [2.2, 1.5, 2.8], position: [0, 1.8, 0], color: 2.6}
      - {shape: box, size: [2.2, 1.2, 2.8], taper: [0, 1], position: [0, 3.15, 0], color: 2}
      - {shape: box, size: [1.9, 0.12, 0.4], rotation: [0, 0, 47], position: [-0.66, 3.14, 0], grid: &thatch {count: [1, 1, 8], spacing: 0.42}, vary: {rotation: 2}, color: [2.4, 3.4, 3]}
      - {shape: box, size: [1.9, 0.12, 0.4], rotation: [0, 0, -47], position: [0.66, 3.14, 0], grid: *thatch, vary: {rotation: 2}, color: [2.4, 3.4, 3]}
      - {shape: box, size: [0.4, 0.5, 0.4], positions: [[0.45, 1.9, 1.23], [-0.45, 1.9, 1.23], [0.93, 1.8, 0.6], [0.93, 1.8, -0.6]], color: [4, 2.6, 0.8, 0]}
  skiff:
    parts:
      - {shape: lathe, segments: 10, flat: true, scale: [1, 1, 2.7], color: "#a07850", profile: [[0, -0.2], [0.4, -0.1], [0.55, 0.35], [0.46, 0.35], [0.36, 0.1], [0, 0.1]]}
      - {shape: box, size: [0.9, 0.05, 0.25], position: [0, 0.28, 0], grid: {count: [1, 1, 2], spacing: 1}, color: "#c8a878"}
  tuft: {shape: cone, size: [0.04, 0.4, 0.02], segments: 3, position: [0, 0.1, 0], scatter: {count: 9, radius: 0.12}, vary: {rotation: [35, 180, 35], height: [0.6, 1.2]}, color: "#2c3818", top_color: "#7c8c44"}

  barrel:
    parts:
      - {shape: lathe, segments: 12, flat: true, color: *wood, profile: [[0.3, 0], [0.38, 0.3], [0.38, 0.6], [0.3, 0.9], [0.26, 0.9], [0.26, 0.84], [0, 0.84]]}
      - {shape: cylinder, size: [0.76, 0.06, 0.76], segments: 12, positions: [[0, 0.22, 0], [0, 0.68, 0]], color: *iron}
  urn:
    {shape: lathe, segments: 12, color: "#6b3f28", top_color: "#b07a50",
     profile: [[0.13, 0], [0.25, 0.2], [0.3, 0.42], [0.24, 0.58], [0.12, 0.68], [0.18, 0.78], [0.12, 0.78], [0, 0.4]]}
  chest:
    parts:
      - {shape: box, size: [1.2, 0.55, 0.7], position: [0, 0.28, 0], color: *wood}
      - {shape: box, size: [0.1, 0.57, 0.74], grid: {count: [3, 1, 1], spacing: 0.56}, position: [0, 0.28, 0], color: *gold}
      - {shape: cylinder, size: [0.7, 1.2, 0.3], rotation: [0, 0, 90], position: [0, 0.88, -0.45], segments: 10, color: *wood}
      - {shape: rock, size: [1.1, 0.4, 0.62], position: [0, 0.55, 0], segments: 10, flat: true, color: *gold}
      - {shape: cylinder, size: [0.13, 0.02, 0.13], segments: 6, position: [0.2, 0.02, 0.6], scatter: {count: 45, radius: 0.75}, vary: {rotation: 25}, color: *gold}
  brazier:
    color: *iron
    parts:
      - {shape: lathe, segments: 8, flat: true, profile: [[0.36, 0], [0.1, 0.16], [0.08, 0.6], [0.42, 0.85], [0.5, 1.05], [0.42, 1.05], [0, 0.9]]}
      - {shape: cone, size: [0.09, 0.36, 0.09], segments: 4, position: [0, 1.17, 0], ring: {count: 8, radius: 0.5}, rotation: [15, 0, 0]}
  sconce: {shape: cone, size: [0.3, 0.8, 0.3], segments: 6, rotation: [195, 0, 0], position: [0, -0.35, -0.05], color: *iron}
  candle:
    parts:
      - {shape: cylinder, size: [0.1, 0.3, 0.1], position: [0, 0.15, 0], segments: 6, color: "#e8d8b0"}
      - {shape: cone, size: [0.06, 0.14, 0.06], position: [0, 0.39, 0], segments: 4, color: "#ffb85000"}
  banner:
    parts:
      - {shape: cylinder, size: [0.07, 1.4, 0.07], rotation: [0, 0, 90], segments: 6, color: *gold}
      - {shape: cylinder, size: [0.26, 2.1, 0.12], position: [0, -1.05, 0], grid: {count: [5, 1, 1], spacing: 0.21}, vary: {height: [0.92, 1.08]}, segments: 6, color: "#58101a", top_color: "#962028"}
      - {shape: torus, size: [0.62, 0.3, 0.62], thickness: 0.14, segments: 4, rotation: [90, 0, 0], position: [0, -0.95, 0.07], color: "#e0b050"}
  remains:
    color: *bone
    parts:
      - {shape: sphere, size: [0.22, 0.2, 0.27], position: [0.3, 0.09, 0], segments: 8}
      - {shape: torus, size: [0.34, 0.3, 0.26], thickness: 0.13, segments: 8, rotation: [0, 0, 70], grid: {count: [3, 1, 1], spacing: 0.1}}
      - {shape: cylinder, size: [0.05, 0.42, 0.05], segments: 4, rotation: [88, 0, 0], position: [0, 0.03, 0], scatter: {count: 5, radius: 0.6}, vary: {rotation: [0, 180, 0]}}

  # Figures face +z. A limb hangs from its joint, and a negative angle about x brings it forward.
  warrior:
    period: 1.1
    parts:
      - {position: [0.12, 0.86, 0], rotation: [-14, 0, 5], joint: {swing: [30, 0, 0]}, color: *bone, parts: &leg [
          &limb {shape: cylinder, size: [0.075, 0.42, 0.075], taper: 1.6, position: [0, -0.21, 0], segments: 5},
          {position: [0, -0.43, 0], rotation: [28, 0, 0], parts: [*limb, {shape: box, size: [0.1, 0.05, 0.22], position: [0, -0.43, 0.06]}]}]}
      - {position: [-0.12, 0.86, 0], rotation: [-14, 0, -5], joint: {swing: [30, 0, 0], phase: 0.5}, color: *bone, parts: *leg}
      - &rags {shape: cylinder, size: [0.42, 0.3, 0.32], taper: 0.7, position: [0, 0.8, 0], segments: 7, flat: true, color: "#3a1414", top_color: "#7a2420"}
      - position: [0, 0.92, 0]
        rotation: [14, 0, 0]
        joint: &stride {swing: [0, 12, 3]}
        parts:
          - &ribs
            color: *bone
            parts:
              - {shape: cylinder, size: [0.06, 0.64, 0.06], position: [0, 0.3, -0.08], segments: 4}
              - {shape: torus, size: [0.4, 0.3, 0.3], thickness: 0.16, segments: 7, position: [0, 0.32, 0.02], grid: {count: [1, 3, 1], spacing: 0.09}}
              - {shape: box, size: [0.5, 0.06, 0.09], position: [0, 0.5, -0.02]}
              - {shape: sphere, size: [0.3, 0.4, 0.2], position: [0, 0.3, 0], segments: 5, color: 0.02}
          - &skull
            position: [0, 0.73, 0.04]
            rotation: [-28, 0, 0]
            parts:
              - {shape: sphere, size: [0.26, 0.26, 0.29], segments: 8, color: *bone}
              - {shape: box, size: [0.12, 0.12, 0.12], taper: 1.4, position: [0, -0.13, 0.07], color: *bone}
              - {shape: box, size: 0.048, positions: [[0.056, -0.01, 0.118], [-0.056, -0.01, 0.118]], color: *soulfire}
          - position: [-0.26, 0.5, 0]
            rotation: [-70, 0, -30]
            joint: {swing: [35, 0, 0], phase: 0.5}
            parts:
              - &pauldron {shape: sphere, size: [0.24, 0.2, 0.24], segments: 6, flat: true, color: *iron}
              - &arm {<<: *limb, size: [0.065, 0.32, 0.065], position: [0, -0.16, 0], color: *bone}
              - position: [0, -0.32, 0]
                rotation: [-45, 0, 0]
                parts:
                  - *arm
                  - {shape: box, size: [0.12, 0.85, 0.03], taper: 0.3, rotation: [100, 0, 0], position: [0, -0.41, 0.52], color: *steel}
                  - {shape: box, size: [0.28, 0.04, 0.05], position: [0, -0.33, 0.09], color: *gold}
          - position: [0.26, 0.5, 0]
            rotation: [-45, 0, 15]
            joint: {swing: [12, 0, 0]}
            parts:
              - *arm
              - position: [0, -0.42, 0.05]
                rotation: [112, 15, 0]
                parts:
                  - {shape: cylinder, size: [0.54, 0.05, 0.54], segments: 10, color: "#5a3a26"}
                  - {shape: torus, size: 0.6, thickness: 0.1, segments: 8, color: *iron}
                  - {shape: sphere, size: 0.17, segments: 6, color: *steel}
  pikeman:
    period: 1.3
    parts:
      - &left {position: [0.12, 0.86, 0], rotation: [-14, 0, 5], joint: {swing: [24, 0, 0]}, color: *bone, parts: *leg}
      - &right {position: [-0.12, 0.86, 0], rotation: [-14, 0, -5], joint: {swing: [24, 0, 0], phase: 0.5}, color: *bone, parts: *leg}
      - {<<: *rags, color: "#14222a", top_color: "#2c4a56"}
      - position: [0, 0.92, 0]
        rotation: [10, 0, 0]
        joint: *stride
        parts:
          - *ribs
          - *skull
          - {shape: cylinder, size: [0.56, 0.26, 0.4], taper: 0.4, position: [0, 0.54, -0.04], segments: 7, flat: true, color: "#6c6a64"}
          - {shape: cylinder, size: [0.08, 0.95, 0.06], taper: 2.4, position: [0, 0.02, -0.24], rotation: [10, 0, 0], segments: 4, flat: true,
             grid: {count: [4, 1, 1], spacing: 0.12}, vary: {rotation: [4, 0, 6], height: [0.85, 1.15]}, color: "#484440", top_color: "#8c8880"}
          - {shape: lathe, segments: 8, position: [0, 0.77, 0.01], rotation: [-28, 0, 0], profile: [[0.2, 0], [0.14, 0.04], [0.09, 0.14], [0, 0.26]], color: "#6c7478"}
          - {positions: [[0.26, 0.5, 0], [-0.26, 0.5, 0]], rotation: [-20, 0, 0], parts: [*arm, {position: [0, -0.32, 0], rotation: [-75, 0, 0], parts: [*arm]}]}
          - position: [-0.24, 0.25, 0.42]
            rotation: [38, 0, 0]
            joint: {slide: [0, 0.15, 0], swing: [10, 0, 0]}
            parts:
              - {shape: cylinder, size: [0.045, 2, 0.045], position: [0, 0.25, 0], segments: 4, color: *wood}
              - {shape: cone, size: [0.15, 0.42, 0.05], position: [0, 1.44, 0], segments: 4, flat: true, color: *steel}
  warden:
    period: 2.2
    parts:
      - {<<: *left, color: "#585460", scale: [1.7, 1, 1.5]}
      - {<<: *right, color: "#585460", scale: [1.7, 1, 1.5]}
      - {shape: cylinder, size: [0.62, 0.5, 0.46], taper: 0.55, position: [0, 0.74, 0], segments: 8, flat: true, color: "#302c34"}
      - {shape: torus, size: [0.42, 0.5, 0.34], thickness: 0.16, position: [0, 0.98, 0], segments: 8, color: "#d0a040"}
      - position: [0, 0.92, 0]
        rotation: [8, 0, 0]
        joint: *stride
        parts:
          - *skull
          - {shape: cylinder, size: [0.3, 0.5, 0.24], taper: 1.9, position: [0, 0.28, 0], segments: 6, flat: true, color: "#48444c"}
          - {shape: sphere, size: 0.12, position: [0, 0.34, 0.18], segments: 4, color: *soulfire}
          - {shape: box, size: [0.95, 1.35, 0.05], taper: 0.55, position: [0, -0.12, -0.3], rotation: [8, 0, 0], color: "#300a10", top_color: "#7c1822"}
          - {shape: cone, size: [0.06, 0.22, 0.06], segments: 4, position: [0, 0.9, 0], ring: {count: 7, radius: 0.12}, rotation: [14, 0, 0], color: *gold}
          - position: [0, 0.52, 0]
            rotation: 90
            parts:
              - ring: {count: 2, radius: 0.34}
                parts:
                  - {<<: *pauldron, size: [0.36, 0.28, 0.36], color: "#58545c"}
                  - {shape: cone, size: [0.09, 0.36, 0.09], segments: 5, position: [0, 0.22, 0.1], rotation: [25, 0, 0], grid: {count: [2, 1, 1], spacing: 0.13}, color: *bone}
          - {position: [0.36, 0.45, 0], rotation: [-25, 0, 22], joint: {swing: [15, 0, 0]}, scale: [1.6, 2, 1.6], color: &mail 0.12, parts: [*arm]}
          - position: [-0.36, 0.45, 0]
            rotation: [-45, 0, -25]
            joint: {swing: [12, 0, 0], phase: 0.5}
            parts:
              - {scale: [1.6, 1.8, 1.6], color: *mail, parts: [*arm]}
              - position: [0, -0.58, 0]
                rotation: [40, 20, 30]
                parts:
                  - {shape: cylinder, size: [0.05, 1.7, 0.05], position: [0, 0.25, 0], segments: 5, color: *bone}
                  - {shape: box, size: [0.15, 0.5, 0.03], taper: 0.8, rotation: [0, 0, 84], position: [-0.22, 1.02, 0], color: &ghostly "#1878b000"}
                  - {shape: box, size: [0.12, 0.5, 0.03], taper: 0, rotation: [0, 0, 112], position: [-0.68, 0.955, 0], color: *ghostly}
  mage:
    period: 2
    parts:
      - {shape: lathe, segments: 10, flat: true, profile: [[0.46, 0], [0.3, 0.5], [0.18, 0.98], [0.25, 1.35], [0, 1.45]], color: "#1c2f7a", top_color: "#3c6ad0"}
      - {shape: torus, size: [0.96, 0.6, 0.96], thickness: 0.07, position: [0, 0.04, 0], segments: 10, color: "#f0c060"}
      - {shape: torus, size: [0.44, 0.6, 0.44], position: [0, 0.97, 0], thickness: 0.15, segments: 10, color: "#f0c060"}
      - {shape: sphere, size: [0.3, 0.18, 0.3], positions: [[0.26, 1.38, 0], [-0.26, 1.38, 0]], segments: 8, color: *gold}
      - {shape: sphere, size: 0.27, position: [0, 1.57, 0.02], segments: 10, color: "#e8b890"}
      - {shape: cone, size: [0.24, 0.48, 0.16], position: [0, 1.32, 0.2], rotation: [162, 0, 0], segments: 6, color: "#ffffff"}
      - {shape: lathe, segments: 12, position: [0, 1.66, -0.02], rotation: [-22, 0, 0], profile: [[0, 0], [0.34, 0], [0.15, 0.06], [0.08, 0.3], [0, 0.55]], color: "#2c4cb0"}
      - position: [0, 1.4, -0.16]
        rotation: [20, 0, 0]
        joint: {swing: [7, 0, 4], cycles: 2}
        parts: [{shape: cylinder, size: [1.45, 1.35, 0.3], taper: 0.4, position: [0, -0.66, 0], segments: 8, flat: true, color: "#ff3020"}]
      - {position: [0.26, 1.34, 0], rotation: [-50, 0, 55], joint: {swing: [10, 0, 8]}, parts: &sleeve [
          {shape: cylinder, size: [0.22, 0.5, 0.22], taper: 0.55, position: [0, -0.26, 0], segments: 7, color: "#3c6ad0"},
          {shape: sphere, size: 0.13, position: [0, -0.57, 0], segments: 6, color: "#e8b890"}]}
      - {position: [-0.26, 1.34, 0], rotation: [0, 0, -130], parts: *sleeve}
      - {shape: cylinder, size: [0.055, 2, 0.055], position: [-0.7, 1.55, 0], segments: 6, color: "#8a6238"}
      - {shape: torus, size: 0.42, thickness: 0.13, position: [-0.7, 2.72, 0], rotation: [90, 0, 0], segments: 12, color: *gold}
      - {shape: sphere, size: 0.2, position: [-0.7, 2.72, 0], segments: 8, color: "#ffd89000"}

x-pieces:
  - &block {mesh: block, material: masonry, tints: *shades}
  - &flag {mesh: block, material: paving, tints: *shades, vary: {rotation: [0.7, 0.8, 0.7], position: [0, 0.008, 0]}}
  - &course {mesh: ashlar, material: masonry, tints: *shades, vary: {position: [0.01, 0, 0.04], rotation: 1}}
  - &fire [{mesh: upright, material: flame, scale: [0.9, 1.3, 1], scatter: {count: 3, radius: 0.12}},
           {mesh: card, material: halo, position: [0, 0.4, 0], scale: 2.6},
           {mesh: particle, material: spark, scale: 0.08, scatter: {count: 6, radius: 0.25}},
           {mesh: card, material: haze, position: [0, 1.3, 0], scale: [1.1, 1.8, 1]}]
  - &firelight {color: [1, 0.42, 0.12], flicker: 0.3}
  - &column
    - {<<: *block, scale: [1.15, 0.36, 1.15], position: [0, 0.18, 0]}
    - {mesh: tile, material: soot, position: [0, 0.02, 0], scale: 3.2}
    - {<<: *block, mesh: drum, position: [0, 1.5, 0], grid: {count: [1, 4, 1], spacing: 0.59}, vary: {rotation: 180, position: [0.015, 0, 0.015]}}
    - {<<: *block, scale: [1.05, 0.3, 1.05], position: [0, 2.8, 0]}

# The first light is the one that the frame's `spell` shadows fall from.
lights:
  - {position: [-0.4, 3.6, 0.7], color: [1, 0.42, 0.13], intensity: 320, range: 11.2, radius: 0.3, flicker: 0.1}
  - {<<: *firelight, position: [0, 0.9, 0], ring: {count: 3, radius: 2.6}, intensity: 3, range: 4}
  - {position: [1.2, 2, -8.7], color: [0.04, 0.5, 1], intensity: 50, range: 8, radius: 1}

objects:
  # The fight.
  - mesh: mage
    material: hero
    rotation: 62
    scale: 1.3
    objects: [{mesh: card, material: halo, position: [-0.7, 2.72, 0], scale: 1.8, tint: 6}]
  - {mesh: warrior, material: monster, ring: {count: 13, radius: 4.5}, rotation: 180, vary: &rabble {position: [0.3, 0, 0.3], rotation: 22, scale: [1, 1.18]}, motion: {orbit: 3}, seed: 2}
  - {mesh: pikeman, material: monster, ring: {count: 18, radius: 6.4}, rotation: 180, vary: *rabble, motion: {orbit: 3}, seed: 5}
  - {mesh: warden, material: boss, position: [1.2, 0.35, -7.9], rotation: 22, scale: 1.85}
  - {mesh: tile, material: cracks, position: [0, 0.02, 0], scale: 13}
  - {mesh: tile, material: runes, position: [0, 0.02, 0], scale: 3.6}
  - {mesh: upright, material: flame, ring: {count: 52, radius: 2.95}, scale: [1.15, 1.5, 1], vary: {position: [0.2, 0, 0.2], scale: [0.6, 1.15], height: [0.7, 1.4]}}
  - {mesh: particle, material: spark, scatter: {count: 150, radius: [2.2, 3.8]}, scale: 0.09, vary: {scale: [0.5, 1.3], height: [1, 2]}}
  - {mesh: card, material: haze, position: [0, 1.3, 0], ring: {count: 12, radius: 3.1}, scale: [1.5, 1.7, 1], tint: [1, 1, 1, 0.6]}

  # The floor.
  - {mesh: block, material: mortar, position: [-2, -2.09, -0.5], scale: [23.6, 4, 20.6]}
  - position: [-3.5, -0.13, -2]
    grid: {count: [8, 1, 7], spacing: 3}
    objects:
      - {<<: *flag, scale: [1.47, 0.2, 1.47], position: [0.75, 0, 0.75]}
      - {<<: *flag, scale: [1.47, 0.2, 0.72], positions: [[2.25, 0, 0.375], [1.5, 0, 2.625]]}
      - {<<: *flag, scale: [0.72, 0.2, 1.47], positions: [[1.875, 0, 1.5], [0.375, 0, 2.25]]}
      - {<<: *flag, scale: [0.72, 0.2, 1.1], positions: [[2.625, 0, 1.31], [2.625, 0, 2.44]]}
      - {<<: *flag, scale: [0.72, 0.2, 0.72], position: [1.125, 0, 1.875]}
  - {<<: *block, mesh: disc, position: [0, -0.1, 0]}
  - {<<: *block, mesh: wedge12, position: [0, -0.1, 0], ring: {count: 12, radius: 1.44}}
  - {<<: *block, mesh: wedge20, position: [0, -0.1, 0], ring: {count: 20, radius: 2.36}}
  - {<<: *block, scale: [0.68, 0.2, 0.5], position: [0, -0.1, 0], ring: {count: 28, radius: 3.1}}
  - {mesh: pebble, material: rock, scatter: {count: 260, radius: [5, 9.5]}, scale: 0.16, vary: {rotation: 180, scale: [0.4, 1.5]}}
  - {mesh: remains, material: prop, positions: [[-5.6, 0, 6.4], [7.4, 0, -0.6], [1, 0, 7.9], [-5, 0, -7]], vary: {rotation: 180}}
  - {mesh: tile, material: blood, position: [0, 0.02, 0], scatter: {count: 6, radius: [4.5, 8.5]}, scale: 1.5, vary: {scale: [0.5, 1.3]}}

  # The north wall, and the gate in it.
  - position: [-2, 0, -10.2]
    objects:
      - {<<: *course, position: [0, 1.37, 0], grid: {count: [20, 9, 1], spacing: [1.2, 1.1, 0]}}
      - {<<: *course, position: [0.6, 0.82, 0], grid: {count: [19, 9, 1], spacing: [1.2, 1.1, 0]}}
      - {<<: *course, position: [0, 6.5, 0], scale: [1, 1.8, 1], grid: {count: [10, 1, 1], spacing: 2.2}}
      - {mesh: block, material: mortar, position: [0, 1.4, 0], scale: [23, 9, 0.8], layers: [opaque, region]}
      - {<<: *block, position: [0, 0.2, 0.6], scale: [1.47, 0.44, 0.4], grid: {count: [16, 1, 1], spacing: 1.5}}
      - positions: [[-5, 0, 0.8], [-0.8, 0, 0.8], [7.2, 0, 0.8], [11.4, 0, 0.8]]
        objects:
          - {<<: *block, position: [0, 0.3, 0], scale: [1.4, 0.6, 1.3]}
          - {<<: *block, position: [0, 3.25, 0], scale: [1.05, 0.64, 1], grid: {count: [1, 8, 1], spacing: 0.66}, vary: {rotation: 2}}
          - {mesh: sconce, material: prop, position: [0, 2, 0.85], objects: [{position: [0, 0.05, 0.15], scale: 0.8, objects: *fire}]}
        lights: [{<<: *firelight, position: [0, 2.6, 1.6], intensity: 14, range: 5.5}]
      - {mesh: banner, material: prop, positions: [[-2.9, 3.6, 0.65], [9.3, 3.6, 0.65], [-7.4, 3.6, 0.65]]}
  - position: [1.2, 0, -9.4]
    objects:
      - {position: [0, 2.1, 0], rotation: [90, 0, 0], objects: [{<<: *block, scale: [0.66, 0.9, 0.6], ring: {count: 18, radius: 2.05}, vary: {height: [0.85, 1.2]}}]}
      - {mesh: card, material: vortex, position: [0, 2.1, 0.1], scale: 4}
      - {mesh: particle, material: soul, position: [0, 1.8, 0.3], scatter: {count: 50, size: [3.4, 2.6, 0]}, scale: 0.1, vary: {scale: [0.5, 1.4]}}
      - {<<: *block, position: [0, 0.09, 0.9], scale: [1.17, 0.2, 2.4], grid: {count: [5, 1, 1], spacing: 1.2}}
      - {<<: *block, position: [0, 0.29, 0.6], scale: [1.22, 0.2, 2], grid: {count: [4, 1, 1], spacing: 1.25}}
      - {<<: *block, position: [0, 0.49, 0.3], scale: [1.27, 0.2, 1.6], grid: {count: [3, 1, 1], spacing: 1.3}}
      - {mesh: card, material: mist, position: [0, 0.9, 2], scatter: {count: 5, size: [6, 0, 2]}, scale: [5, 3, 1], tint: [1, 2.5, 2.5]}

  # The west arcade, and the tombs behind it.
  - {position: [-9, 0, -1.1], grid: {count: [1, 1, 5], spacing: 3.5}, objects: *column}
  - position: [-9, 2.95, -2.85]
    grid: {count: [1, 1, 3], spacing: 3.5}
    rotation: 90
    objects: &arcade
      - {<<: &arch {<<: *block, mesh: voussoir}, rotation: [0, 0, 0], scale: [1, 1.05, 1.1]}
      - {<<: *arch, rotation: [0, 0, 25.7]}
      - {<<: *arch, rotation: [0, 0, 51.4]}
      - {<<: *arch, rotation: [0, 0, 77.1]}
      - {<<: *arch, rotation: [0, 0, -25.7]}
      - {<<: *arch, rotation: [0, 0, -51.4]}
      - {<<: *arch, rotation: [0, 0, -77.1]}
  - position: [-11.3, 0, -1.1]
    grid: {count: [1, 1, 4], spacing: 3.5}
    objects:
      - {<<: *block, position: [0, 0.35, 0], scale: [2.2, 0.7, 1]}
      - {<<: *block, position: [0, 0.8, 0], scale: [2.4, 0.2, 1.2], vary: {rotation: 12}}
      - {mesh: candle, material: prop, position: [1.5, 0, 0.5], scatter: {count: 6, radius: 0.4}, vary: {height: [0.6, 1.5]}}
    lights: [{<<: *firelight, position: [1.7, 0.7, 0.5], intensity: 2, range: 3}]

  # The three low walls.
  - {position: [-13.8, 0, -0.5], rotation: 90, objects: &parapet [
      {<<: *course, position: [0, -1.93, 0], grid: {count: [17, 5, 1], spacing: [1.2, 1.1, 0]}},
      {<<: *course, position: [0.6, -2.48, 0], grid: {count: [17, 5, 1], spacing: [1.2, 1.1, 0]}},
      {<<: *course, position: [0, 0.82, 0], grid: {count: [9, 1, 1], spacing: 2.4}, vary: {rotation: 6, height: [0.7, 1.1]}}]}
  - {position: [9.9, 0, -0.5], rotation: 90, objects: *parapet}
  - {position: [-2, 0, 10], scale: [1.15, 1, 1], objects: *parapet}

  # Towers, and the bridge to the shore.
  - positions: [[-14.6, 0, -11], [11.4, 0, -11.6]]
    objects:
      - {position: [0, 2.55, 0], grid: {count: [1, 11, 1], spacing: 1.1}, objects: &storey [
          {<<: *course, ring: {count: 13, radius: 1.95}},
          {position: [0, 0.55, 0], rotation: 14, objects: [{<<: *course, ring: {count: 13, radius: 1.95}}]}]}
      - {mesh: roof, material: prop, position: [0, 8.9, 0], layers: [opaque, region]}
      - {mesh: disc, material: mortar, position: [0, 3.5, 0], scale: [2.4, 55, 2.4], layers: [opaque, region]}
      - &windows {mesh: block, material: window, tint: [1, 1, 1, 0], position: [0, 7.6, 0], scale: [0.36, 0.9, 0.3], ring: {count: 6, radius: 2.42}}
  - {position: [-14.6, -1.4, 10.4], grid: {count: [1, 5, 1], spacing: 1.1}, objects: *storey}
  - position: [19.1, 0, 3]
    grid: {count: [5, 1, 1], spacing: 3.5}
    objects:
      - {<<: *flag, position: [0, 0.1, 0], scale: [1.14, 0.5, 1.1], grid: {count: [3, 1, 3], spacing: [1.167, 0, 1.13]}}
      - {<<: *block, position: [0, 0.55, 0], scale: [1.7, 0.5, 0.35], grid: {count: [2, 1, 2], spacing: [1.75, 0, 3.3]}, vary: {rotation: 2}}
      - {<<: *block, position: [1.75, -2.8, 0], scale: [1.1, 1.05, 4.2], grid: {count: [1, 5, 1], spacing: 1.07}}
      - {<<: *block, position: [1.75, 0.4, 0], scale: [0.8, 1.05, 0.8], grid: {count: [1, 1, 2], spacing: 3.4}}
  - position: [28, 0, 3]
    scale: 0.85
    objects:
      - {position: [0, 1.55, 0], grid: {count: [1, 7, 1], spacing: 1.1}, objects: *storey}
      - {mesh: roof, material: prop, position: [0, 5.6, 0], scale: [1, 0.8, 1]}
      - {<<: *windows, position: [0, 4.2, 0]}
  - mesh: brazier
    material: prop
    positions: [[24.35, 0.9, 1.3], [24.35, 0.9, 4.7], [-14.6, 1.5, 10.4]]
    objects: [{position: [0, 1, 0], objects: *fire}]
    lights: [{<<: *firelight, position: [0, 2.2, 0], intensity: 20, range: 6}]
  - {<<: *block, mesh: disc, position: [-14.6, 1.4, 10.4], scale: [1.7, 1, 1.7]}

  # Props.
  - mesh: brazier
    material: prop
    positions: [[-6.8, 0, 7.9], [8.1, 0, -5.4], [7.9, 0, 7.9]]
    objects: [{position: [0, 1, 0], objects: *fire}, &contact {mesh: tile, material: soot, position: [0, 0.02, 0], scale: 1.9}]
    lights: [{<<: *firelight, position: [0, 1.9, 0], intensity: 20, range: 6}]
  - {mesh: barrel, material: prop, positions: [[8.7, 0, -8.4], [7.8, 0, -8.7], [8.8, 0, -7.5], [8.7, 0, 1], [-3.6, 0, 8.9]], vary: {rotation: 180, scale: [1, 1.2]}, objects: [*contact]}
  - {mesh: urn, material: prop, positions: [[-5.7, 0, -8.9], [-5, 0, -9], [-7.9, 0, -4.2], [-8, 0, 3.2], [-7.6, 0, 2.6], [8.8, 0, 0.1], [-2.7, 0, 9]], vary: {scale: [0.8, 1.4]}, objects: [*contact]}
  - {mesh: chest, material: prop, position: [8.5, 0, -2.8], rotation: -25, objects: [*contact]}
  - positions: [[-8.3, 0, 8.6], [-7.4, 0, -7.6], [8.6, 0, 3.6], [2, 0, 8.8]]
    objects:
      - {<<: *block, scale: [0.6, 0.34, 0.42], position: [0, 0.1, 0], scatter: {count: 7, radius: 1}, vary: {rotation: [20, 180, 20], scale: [0.4, 1.3]}}
      - {mesh: fern, material: fern, scatter: {count: 3, radius: 1.1}, vary: {rotation: 180}}
      - {<<: *contact, scale: 3.6}

  - {mesh: tuft, material: prop, scatter: {count: 130, radius: [7, 9.3]}, vary: {rotation: 180, scale: [0.5, 1.2]}}
  - {mesh: tile, material: soot, position: [-2, 0.02, 0], grid: {count: [14, 1, 2], spacing: [1.6, 0, 18.9]}, scale: [5, 1, 3]}
  - {mesh: tile, material: soot, position: [-2, 0.02, 0], grid: {count: [2, 1, 12], spacing: [22.8, 0, 1.6]}, scale: [3, 1, 5]}

  # The ferry, and a chapel that the lake has taken.
  - positions: [[-12.5, -3.2, 23], [-17, -3.2, 20.6], [-7.6, -3.2, 25.2]]
    vary: {rotation: 16, scale: [0.8, 0.95]}
    seed: 3
    objects: [{mesh: hut, material: prop}, {mesh: card, material: halo, position: [1.2, 1.8, 1.5], scale: 3.4, tint: 0.5}]
    lights: [{<<: *firelight, position: [1.7, 2, 2.2], intensity: 5, range: 5}]
  - {mesh: skiff, material: prop, positions: [[-11.4, -3.2, 26.8], [-3.4, -3.2, 23.6], [21, -3.2, 9.5]], rotation: 70, vary: {rotation: 40}}
  - position: [-2, -4, -53]
    rotation: 10
    objects:
      - {position: [0, 0, 0], grid: {count: [4, 1, 2], spacing: [3.5, 0, 5]}, objects: *column}
      - {positions: [[-3.5, 2.95, -2.5], [0, 2.95, -2.5], [3.5, 2.95, -2.5], [-3.5, 2.95, 2.5], [0, 2.95, 2.5]], objects: *arcade}
      - position: [8, 0, 0]
        rotation: [0, 0, -7]
        scale: 0.8
        objects:
          - {position: [0, 1, 0], grid: {count: [1, 8, 1], spacing: 1.1}, objects: *storey}
          - {mesh: roof, material: prop, position: [0, 5.6, 0]}
      - {mesh: boulder, material: rock, position: [2, -0.9, 0], scatter: {count: 12, size: [16, 0.6, 7]}, scale: [5, 2.6, 5], vary: {rotation: 180}}
      - {mesh: card, material: halo, position: [0, 2, 0], scatter: {count: 7, size: [11, 2, 4]}, scale: 1.2, tint: [0.3, 25, 200]}
    lights: [{position: [1, 2.6, 1], color: [0.05, 0.8, 0.7], intensity: 30, range: 10, radius: 1}]

  # The lake and its shores.
  - {mesh: card, material: mist, position: [-2, -1.2, -1], ring: {count: 16, radius: 18}, scale: [13, 6, 1], vary: {position: 1.5}}
  - {mesh: land, material: rock}
  - {mesh: tile, material: lake, position: [0, -3.2, 0], scale: 320}
  - {mesh: boulder, material: rock, position: [-2, -4.2, -0.5], ring: {count: 44, radius: 15}, scale: 5, vary: {position: [1.5, 0.6, 1.5], rotation: 180, scale: [0.6, 1.3]}}
  - {mesh: pine, material: prop, on: land, heights: [-2.4, 9], seed: 1, scatter: {count: 2000, radius: [32, 88]}, vary: {rotation: 180, scale: [0.55, 1.15]}, tints: [0.7, 1, [1.2, 1, 0.6]]}
  - {mesh: shore, material: quest, position: [-4, -2, -2.5]}
