# Boats race round an islet, under a fishing town. The sea lies at height 0.
scene: 1
texture_size: 512

cameras:
  main: {position: [0, 4.4, 0], target: [0, 2.9, -40], fov: 33, near: 1, far: 4000}
  reflection: {like: main, mirror: [0, 1, 0, 0]}

lighting:
  sun: {direction: [0.78, 0.54, 0.36], color: [1, 0.89, 0.72], lux: 5}
  shadows: {distance: 380}
  sky: {zenith: [0.008, 0.1, 0.44], horizon: [0.34, 0.54, 0.78], ground: [0.1, 0.16, 0.17]}
  fog: {density: 0.00036, falloff: 0.012}
  lights_per_draw: 4

textures:
  livery:
    channels:
      - {pattern: stripes, repeat: 1, width: 0.07}
      - {pattern: stripes, repeat: 2, width: 0.125}
      - {pattern: checker, repeat: 64}
      - {pattern: stripes, repeat: 2, width: 0.0625}
  frond: {pattern: leaf, repeat: 20, width: 0.12, colors: ["#6f9a3000", "#6f9a30"]}
  leaves: {pattern: cloud, repeat: 24, colors: ["#ffffff00", "#ffffff"]}
  bark: {pattern: bricks, repeat: 1, width: 0.4, grain: 0.4, colors: ["#54432f", "#a8906c"]}
  plaster: {pattern: noise, repeat: 3, colors: [0.68, 1]}
  tiles: {pattern: tiles, repeat: 8, width: 0.3, grain: 0.5, colors: ["#6b3420", "#d9814e"]}
  masonry: {pattern: bricks, repeat: 4, width: 0.08, grain: 0.45, colors: ["#5c5346", "#d8c8a8"]}

materials:
  sea: {layers: [water], keywords: [OPEN_SEA]}
  cloud: {layers: [clouds]}
  cliff: {shader: cliff, color: "#b0a088", roughness: 0.95}
  frond: {shader: foliage, color_texture: frond, alpha_cutoff: 0.5, two_sided: true, roughness: 0.5}
  trunk: {shader: foliage, color_texture: bark, uv_scale: [1, 14], roughness: 0.9}
  leaves: {shader: foliage, color_texture: leaves, alpha_cutoff: 0.5, two_sided: true, roughness: 1}
  plaster: {color_texture: plaster, uv_scale: 0.12, roughness: 0.9}
  tiles: {color_texture: tiles, uv_scale: 0.25, roughness: 0.85}
  masonry: {color_texture: masonry, uv_scale: 0.2, roughness: 0.9}
  paint: {color: 0.85, roughness: 0.4}
  canvas: {color: 0.85, two_sided: true}
  window: {shader: window, color: [0.01, 0.015, 0.02], roughness: 0.15, emission: 1, glow: 2.2}
  lamp: {shader: window, color: 0.7, roughness: 0.2, emission: [1, 0.52, 0.17], glow: 11}
  red: &team
    shader: livery
    surface_texture: livery
    roughness: 0.18
    color: [0.56, 0.008, 0.006]
    parameters: [0.82, 0.82, 0.01]
  yellow: {<<: *team, color: [0.9, 0.5, 0.005], parameters: [0.01, 0.01, 0.82]}
  blue: {<<: *team, color: [0.01, 0.09, 0.5], parameters: [0.82, [0.9, 0.3, 0.01], [0.9, 0.3, 0.01]]}
  green: {<<: *team, color: [0.01, 0.36, 0.1], parameters: [0.82, 0.82, 0.01]}
  wake: {layers: [wakes], parameters: [[46, 20, 2.1, 0.3]]}
  plume: {layers: [spray], parameters: [[0, 5.8, -8, 1.15], [0.6, 1, 1.2, 1.25]]}
  sheet: {layers: [spray], parameters: [[0, 2.1, -4.5, 0.5], [0.9, 0.9, 1, 1]]}

meshes:
  sea: {shape: plane, size: 8000, segments: 200}
  card: {shape: card}
  burst: {shape: card, margin: 12}

  # Land
  shoal: {shape: lathe, position: [-20, 0, -34], scale: [1, 1, 1.25], segments: 48, profile: [[130, -22], [60, -10], [36, -4.6], [24, -2.2], [12, -0.9], [0, -0.3]]}
  islet:
    shape: terrain
    size: [30, 3.6, 26]
    position: [-22, -1.8, -38]
    island: true
    segments: 48
    noise: {frequency: 3}
    profile: [[0, 0], [0.2, 0.48], [0.6, 0.8], [1, 1]]
  hill:
    shape: terrain
    size: [620, 100, 520]
    position: [195, -18, -440]
    island: true
    segments: 96
    noise: {frequency: 3, octaves: 5}
    seed: 3
  headland: &crag
    shape: terrain
    size: [170, 58, 170]
    position: [-18, -18, -250]
    island: true
    segments: 160
    noise: {frequency: 6, octaves: 6}
    profile: [[0, 0], [0.12, 0.3], [0.16, 0.5], [0.21, 0.56], [0.27, 0.78], [1, 1]]
  far_island: {<<: *crag, size: [1000, 130, 700], position: [-1330, -36, -1800], segments: 64, seed: 5}
  rock: {shape: rock, segments: 28, noise: {frequency: 3, amount: 0.35, octaves: 4}}
  stack: {shape: rock, size: [15, 44, 15], taper: 0.6, segments: 56, noise: {frequency: 5, amount: 0.3, octaves: 5}}

  # Plants. Vertex alpha is stiffness.
  trunk:
    shape: loft
    rotation: [-90, 0, 0]
    segments: 10
    profile: [[0, 1], [1, 0], [0, -1], [-1, 0], [0, 1]]
    sections: [[0, 0, -0.5, 0.3, 0.3], [0.9, 0, 2, 0.18, 0.18], [1.5, 0, 4.5, 0.15, 0.15], [1.7, 0, 7, 0.13, 0.13]]
    top_color: [1, 1, 1, 0.6]
    margin: 0.4
  frond:
    shape: loft
    segments: 6
    profile: [[-1, -0.5], [0, 0], [0, 0], [1, -0.5]]
    sections: [[0, 0, 0, 0.6, 0.6], [0, 0.55, 1.1, 0.6, 0.6], [0, 0.45, 2.2, 0.6, 0.6], [0, -0.4, 3.1, 0.6, 0.6]]
  crown:
    position: [1.7, 7, 0]
    margin: 0.4
    parts:
      - {mesh: frond, ring: {count: 6, radius: 0.05}, rotation: [-42, 0, 0], scale: 0.8, vary: {rotation: 14}, color: [1, 1, 1, 0.6], top_color: [1.0, 1, 0.7, 0.1]}
      - {mesh: frond, ring: {count: 9, radius: 0.05}, rotation: [-8, 20, 0], vary: {rotation: [12, 12, 12]}, color: [1, 1, 1, 0.5]}
      - {mesh: frond, ring: {count: 7, radius: 0.05}, rotation: [28, 0, 0], scale: 0.9, vary: {rotation: [12, 12, 12]}, color: [0.9, 0.7, 0.4, 0.1], top_color: [0.8, 0.8, 0.8, 0.6]}
  fern: {mesh: frond, ring: {count: 11, radius: 0.03}, rotation: [-40, 0, 0], scale: 0.5, vary: {rotation: [22, 15, 15]}, color: [0.5, 0.6, 0.5, 1], top_color: [0.9, 0.9, 0.7, 0.6], margin: 0.4}
  bush:
    color: [0.35, 0.4, 0.4, 1]
    top_color: [1, 1, 1, 0.3]
    margin: 0.4
    parts: [{shape: card, size: 1.2, position: [0, 0.6, 0], scatter: {count: 36, size: [1.2, 0.9, 1.2]}, rotation: [-40, 0, 0], vary: {rotation: [40, 180, 40]}}]

  cypress: {mesh: bush, positions: [[0, 0, 0], [0, 1.6, 0]], scale: [0.55, 2.2, 0.55], margin: 0.4}

  # The town
  walls: {shape: box, size: [7, 14, 7], position: [0, 3, 0], uv: metres}
  roof: {shape: box, size: [7.8, 1.7, 7.8], position: [0, 10.85, 0], taper: [0.45, 0], uv: metres}
  chimney: {shape: box, size: [0.7, 2.2, 0.7], position: [0, 11.2, 0], uv: metres}
  awning: {shape: box, size: [5.6, 0.8, 3], position: [0, 3.1, 3.5], taper: [1, 0]}
  street_lamp: {shape: cylinder, size: [0.14, 4, 0.14], position: [0, 2, 0], segments: 6}
  globe: {shape: sphere, size: 0.55, position: [0, 4.2, 0], segments: 8}
  pane: {shape: card, size: [0.8, 1.3, 1]}
  shutters:
    parts:
      - {shape: box, size: [0.3, 1.3, 0.12], positions: [[-0.55, 0, 0], [0.55, 0, 0]]}
      - {shape: box, size: [1.2, 0.12, 0.3], position: [0, -0.8, 0]}
  belfry:
    parts:
      - {shape: box, size: [5, 34, 5], position: [0, 11, 0], uv: metres}
      - {shape: box, size: [5.8, 0.5, 5.8], positions: [[0, 14, 0], [0, 21.5, 0], [0, 28, 0]]}
      - {shape: box, size: [1.7, 3.6, 5.1], position: [0, 24.6, 0], ring: {count: 4, radius: 0.01}, color: 0.03}
      - {shape: box, size: [4.8, 7, 4.8], position: [0, 31.7, 0], taper: 0, color: "#78b0a0"}
  yacht:
    parts:
      - {shape: loft, segments: 8, profile: [[0, -1], [-1, 0], [-1, 0], [1, 0], [1, 0], [0, -1]], sections: [[0, 0.9, -4.5, 0.9, 0.8], [0, 0.9, -1, 1.5, 1.6], [0, 1, 2.5, 1.1, 1.5], [0, 1.2, 5, 0, 0]]}
      - {shape: cylinder, size: [0.16, 12, 0.16], position: [0, 6.5, 0.8], segments: 6}
      - {shape: loft, rotation: [-90, 0, 0], segments: 4, profile: [[0, 0], [0.15, 0.5], [0.1, 1]], sections: [[0, -0.7, 1.9, 4.6, 4.6], [0, -0.7, 7, 3, 3], [0, -0.7, 12.2, 0.2, 0.2]]}
      - {shape: loft, rotation: [-90, 0, 0], segments: 4, profile: [[0, 0], [0.15, 0.5], [0.1, 1]], sections: [[0, -4.9, 1.5, 3.8, 3.8], [0, -0.9, 11, 0.1, 0.1]]}
  quay: {shape: box, size: [145, 6, 20], position: [0, -1.2, 0], uv: metres}
  lighthouse:
    parts:
      - {shape: lathe, profile: [[2.2, -3], [1.85, 3]], color: 0.85}
      - {shape: lathe, profile: [[1.85, 3], [1.65, 6]], color: "#b82a1e"}
      - {shape: lathe, profile: [[1.65, 6], [1.4, 10], [2.1, 10.5], [2.1, 11.1], [0, 11.1]], color: 0.85}
      - {shape: lathe, profile: [[0, 12.8], [1.6, 12.8], [0.2, 14.1], [0, 15.2]], color: "#b82a1e"}
  lantern: {shape: cylinder, size: [2.2, 1.7, 2.2], position: [0, 11.95, 0], segments: 12}

  # The race. A boat's bow is toward +z.
  boat:
    parts:
      - shape: loft
        segments: 36
        profile: [[0, -1], [-0.8, -0.6], [-0.8, -0.6], [-1, 0], [-1, 0], [-0.6, 0.2], [0, 0.28], [0.6, 0.2], [1, 0], [1, 0], [0.8, -0.6], [0.8, -0.6], [0, -1]]
        sections:
          - [0, 0.3, -3.05, 0, 0]
          - [0, 0.5, -3, 0.92, 0.72]
          - [0, 0.55, -2.5, 1, 0.8]
          - [0, 0.6, -1.3, 1.05, 0.86]
          - [0, 0.65, 0, 1.05, 0.9]
          - [0, 0.68, 1.3, 0.95, 0.88]
          - [0, 0.7, 2.5, 0.7, 0.74]
          - [0, 0.71, 3.5, 0.34, 0.42]
          - [0, 0.71, 4.1, 0, 0]
      - shape: loft # the engine's cowl
        profile: &dome [[-1, 0], [-0.7, 0.75], [0, 1], [0.7, 0.75], [1, 0]]
        sections: [[0, 0.55, -3, 0.3, 0.2], [0, 0.6, -2.3, 0.5, 0.42], [0, 0.6, -1.4, 0.6, 0.62], [0, 0.6, -0.6, 0.62, 0.67]]
      - shape: loft # the canopy
        profile: *dome
        sections: [[0, 0.6, -0.62, 0.61, 0.66], [0, 0.6, 0.1, 0.6, 0.64], [0, 0.6, 0.9, 0.5, 0.47], [0, 0.6, 1.7, 0.2, 0.25]]
        color: &black [0.004, 0.012, 0.025, 0]
      - {shape: cylinder, size: [0.16, 0.9, 0.16], positions: [[-0.66, 0.78, -2], [0.66, 0.78, -2]], rotation: [100, 0, 0], segments: 10, color: *black}
      - {shape: box, size: [2, 0.05, 0.6], position: [0, 1.3, -2.95], rotation: [8, 0, 0]}
      - {shape: box, size: [0.05, 0.95, 0.8], taper: [1, 0.55], positions: [[-0.85, 0.92, -2.7], [0.85, 0.92, -2.7]], rotation: [-30, 0, 0], color: [0.85, 0.85, 0.8, 0]}
  beacon: {shape: sphere, size: 0.09, segments: 10}
  wake:
    shape: loft
    profile: [[-10, 0], [10, 0]]
    sections: [[-19, 0, -36, 1, 1], [-8.5, 0, -25, 1, 1], [-2.2, 0, -12, 1, 1], [0, 0, 2.6, 1, 1]]
  buoy:
    parts:
      - {shape: sphere, size: [1.1, 0.95, 1.1], position: [0, 0.15, 0], color: "#ff5a14"}
      - {shape: cylinder, size: [0.06, 2.2, 0.06], position: [0, 1.4, 0], segments: 6, color: 0.85}
      - {shape: box, size: [0.55, 0.95, 0.55], position: [0.5, 2.2, 0], rotation: [0, 0, -90], scale: [1, 1, 0.04], taper: 0, color: "#ff3a14"}
  gull:
    parts:
      - {shape: sphere, size: [0.5, 0.13, 0.14], segments: 8}
      - {shape: loft, ring: {count: 2, radius: 0.01}, segments: 6, profile: [[-1, 0], [0, 0.3], [1, 0], [0, -0.3], [-1, 0]], sections: [[0, 0, 0, 0.1, 0.1], [0, 0.16, 0.3, 0.11, 0.11], [0, 0.08, 0.7, 0.02, 0.02]]}

x-window: &window
  mesh: pane
  material: window
  tints: [[1, 0.42, 0.1, 0.9], [1, 0.55, 0.2, 0.5], [0.5, 0.18, 0.04, 0.3], [1, 1, 1, 0], [1, 1, 1, 0]]
x-house: &house
  mesh: walls
  material: plaster
  tints: ["#f0c060", "#e8946a", "#f4e6c8", "#d87450", "#f2d49a", "#f4dcb8", "#f6f0e4", "#f0a850", "#f0b8a0"]
  objects:
    - {mesh: roof, material: tiles, tints: [1, 0.8, 0.6]}
    - {mesh: chimney, material: plaster, tint: 0.6, vary: {position: [2.6, 0, 2]}}
    - ring: {count: 4, radius: 3.53}
      objects:
        - <<: *window
          position: [0, 5, 0]
          grid: {count: [3, 3, 1], spacing: [2.2, 3, 1]}
          objects: [{mesh: shutters, material: paint, tints: ["#4f8068", "#5a8a78", "#d8d0c0"]}]
x-palm: &palm
  mesh: trunk
  material: trunk
  objects: [{mesh: crown, material: frond}]
x-bushes: &bushes
  mesh: bush
  material: leaves
  tints: ["#6f9038", "#557a34", "#8a9c40"]
x-racer:
  - &lap {orbit: -18}
  - &hull
    mesh: boat
    position: [0, 0.06, 0]
    rotation: [-5, 0, -4]
    motion: {bob: 0.05, sway: 2, period: 0.9}
    objects: [{mesh: beacon, material: lamp, positions: [[-0.95, 1.36, -2.8], [0.95, 1.36, -2.8]]}]
  - &wash
    objects:
      - {mesh: wake, material: wake}
      - {mesh: burst, material: plume, position: [0, 0, -3.1], scatter: {count: 220, size: [0.5, 0, 0.3]}}
      - {mesh: burst, material: sheet, position: [0.8, 0, -0.6], rotation: -30, scatter: {count: 80, size: [0.1, 0, 3.4]}}
      - {mesh: burst, material: sheet, position: [-0.8, 0, -0.6], rotation: 30, scatter: {count: 80, size: [0.1, 0, 3.4]}}

objects:
  - {mesh: sea, material: sea}
  - {mesh: card, material: cloud, position: [-620, 215, -1700], scale: [760, 380, 1]}
  - {mesh: card, material: cloud, position: [180, 330, -1900], scale: [900, 420, 1]}
  - {mesh: card, material: cloud, position: [900, 380, -1700], scale: [620, 280, 1]}
  - {mesh: card, material: cloud, ring: {count: 36, radius: 3000}, position: [0, 250, 0], scale: [700, 200, 1], vary: {position: [250, 40, 250], scale: [0.5, 1.1]}, seed: 2}

  - {mesh: shoal, material: cliff}
  - {mesh: islet, material: cliff}
  - {mesh: hill, material: cliff}
  - {mesh: headland, material: cliff}
  - {mesh: far_island, material: cliff}
  - {mesh: stack, material: cliff, position: [-80, 0, -226]}
  - {mesh: stack, material: cliff, position: [-84, -2, -208], rotation: 70, scale: [0.7, 0.5, 0.7]}
  - {mesh: rock, material: cliff, on: headland, heights: [-5, 1], position: [-18, 0, -250], scatter: {count: 260, radius: [45, 75]}, scale: [5, 5, 5], vary: {rotation: 180, scale: [0.4, 1.5]}}
  - {mesh: rock, material: cliff, tint: [1.3, 1.3, 1.4, 0], on: islet, position: [-21, 0, -37], scatter: {count: 22, radius: [3, 11]}, scale: [2, 1.3, 1.7], vary: {rotation: [20, 180, 20], scale: [0.4, 1.4]}}
  - {mesh: rock, material: cliff, tint: [1.5, 1.5, 1.5, 0], on: shoal, heights: [-9, -1], position: [-13, 0, -21], scatter: {count: 30, radius: 9}, scale: [1, 0.5, 0.8], vary: {rotation: 180, scale: [0.3, 1.3]}}
  - {<<: *palm, on: islet, position: [-19.8, 0, -35.5], rotation: -10, scale: 1.25}
  - {<<: *palm, on: islet, position: [-21, 0, -39], rotation: 150, scale: 1.05}
  - {<<: *palm, on: islet, position: [-17.5, 0, -39], rotation: 25, scale: 1.1}
  - {mesh: fern, material: frond, on: islet, heights: [0.4, 9], position: [-22, 0, -38], scatter: {count: 18, radius: 4.5}, vary: {rotation: 180, scale: [0.6, 1.3]}}
  - {<<: *bushes, on: headland, heights: [24, 99], position: [-18, 0, -250], scatter: {count: 220, radius: 65}, vary: {rotation: 180, scale: [1, 2.8]}}
  - {mesh: cypress, material: leaves, tint: "#3c5c30", on: hill, heights: [6, 62], position: [140, 0, -300], scatter: {count: 90, size: [190, 0, 120]}, vary: {rotation: 180, scale: [2, 3.2]}}
  - {<<: *bushes, on: hill, heights: [3, 99], position: [160, 0, -345], scatter: {count: 2300, size: [300, 0, 190]}, vary: {rotation: 180, scale: [1.8, 4]}}

  - {mesh: quay, material: masonry, position: [115, 0, -226]}
  - position: [115, 1.8, -230]
    grid: {count: [18, 1, 1], spacing: [7.4, 1, 1]}
    vary: {position: [0, 0, 1.6], rotation: 5, height: [0.8, 1.3]}
    objects:
      - *house
      - {mesh: awning, material: paint, tints: ["#b83024", "#f0e8d8", "#2a6a58", "#2c5890"]}
      - {<<: *window, position: [0, 1.3, 3.53], scale: [1.7, 1.8, 1], grid: {count: [3, 1, 1], spacing: [1.9, 1, 1]}}
  - {mesh: street_lamp, material: paint, tint: 0.03, position: [115, 1.8, -217], grid: {count: [13, 1, 1], spacing: [11, 1, 1]}, objects: [{mesh: globe, material: lamp}]}
  - {<<: *house, on: hill, heights: [-1, 36], position: [130, 0, -292], grid: {count: [15, 1, 7], spacing: [11, 1, 15]}, vary: {position: [4, 0, 5], rotation: 22, height: [0.7, 1.1]}}
  - {mesh: yacht, material: canvas, positions: [[44, 0, -175], [88, 0, -200], [112, 0, -190], [-265, 0, -520]], rotation: -70, vary: {rotation: 25, scale: [0.8, 1]}, motion: {sway: 3}}
  - {mesh: belfry, material: plaster, tint: "#f4e0b8", on: hill, position: [112, 0, -262], rotation: 15}
  - {mesh: lighthouse, material: paint, on: headland, position: [-45, 0, -224], objects: [{<<: *window, mesh: lantern, tints: [[9, 6, 3, 1]]}]}

  - {mesh: gull, material: paint, position: [-3.5, 17.6, -62], scatter: {count: 5, size: [9, 4, 8]}, rotation: 90, vary: {rotation: [24, 15, 8]}, scale: 1.05, seed: 4, motion: {bob: 0.3, sway: 12}}

  - position: [-26, 0, -58]
    objects:
      - {rotation: -57, motion: *lap, objects: [{position: [47.5, 0, 0], objects: [{<<: *hull, material: red}, *wash]}]}
      - {rotation: -37, motion: *lap, objects: [{position: [51.5, 0, 0], objects: [{<<: *hull, material: yellow}, *wash]}]}
      - {rotation: -37, motion: *lap, objects: [{position: [33, 0, 0], objects: [{<<: *hull, material: blue}, *wash]}]}
      - {rotation: -8, motion: *lap, objects: [{position: [45, 0, 0], objects: [{<<: *hull, material: green}, *wash]}]}
      - {mesh: buoy, material: paint, ring: {count: 5, radius: 24}, scale: 0.8, motion: {bob: 0.06, sway: 6}}
