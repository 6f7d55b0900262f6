# A town of 16 by 16 blocks, 48 metres apart. Trees and cars have levels of detail of their own.
scene: 1

lighting:
  sun: {direction: [0.5, 0.7, 0.4]}
  sky: {zenith: [0.2, 0.3, 0.5], horizon: [0.4, 0.45, 0.5], ground: 0.1}

textures:
  bricks: {pattern: bricks, repeat: 6, colors: ["#807870", "#ffffff"]}

materials:
  ground: {color: 0.15}
  brick: {color: "#b0604a", color_texture: bricks}
  stone: {color: "#c0b098", color_texture: bricks}
  white: {color: "#d8d4c8"}
  blue: {color: "#8098b0"}
  paint: {}
  enamel: {roughness: 0.3}

meshes:
  ground: {shape: plane, size: [1400, 1, 1400]}
  storey:
    ring: {count: 4, radius: 6}
    parts:
      - grid: {count: [4, 1, 1], spacing: 2.8}
        parts:
          - {shape: box, size: [1.4, 1.6, 0.1], position: [0, 1.8, 0], color: 0.1}
          - {shape: box, size: [1.7, 0.12, 0.3], position: [0, 0.95, 0]}
  cottage:
    uv: metres
    parts:
      - {shape: box, size: [12, 6, 12], position: [0, 3, 0]}
      - {mesh: storey, positions: [[0, 0, 0], [0, 3, 0]]}
      - &roof {shape: box, size: [12.6, 3, 12.6], position: [0, 7.5, 0], taper: [1, 0], color: 0.3}
  house:
    uv: metres
    parts:
      - {shape: box, size: [12, 9, 12], position: [0, 4.5, 0]}
      - {mesh: storey, position: [0, 3, 0], grid: {count: [1, 3, 1], spacing: 3}}
      - {<<: *roof, position: [0, 10.5, 0]}
  flats:
    uv: metres
    parts:
      - {shape: box, size: [12, 15, 12], position: [0, 7.5, 0]}
      - {mesh: storey, position: [0, 6, 0], grid: {count: [1, 5, 1], spacing: 3}}
      - {shape: cylinder, size: 2.5, position: [2, 16.2, 2], color: 0.3}
  far_tree:
    parts: [{shape: sphere, size: [3, 4, 3], position: [0, 4, 0], segments: 6, color: "#3f6d34"}]
  tree:
    least_size: 0.03
    coarser: far_tree
    parts:
      - {shape: cylinder, size: [0.3, 3, 0.3], position: [0, 1.5, 0], segments: 8, color: "#6b4a2b"}
      - {shape: sphere, size: [3, 4, 3], position: [0, 4, 0], segments: 16, color: "#3f6d34"}
  far_car: {shape: box, size: [1.8, 1.2, 4.2], position: [0, 0.7, 0], taper: [1, 0.7], least_size: 0.004}
  car:
    least_size: 0.03
    coarser: far_car
    parts:
      - {shape: box, size: [1.8, 0.6, 4.2], position: [0, 0.55, 0]}
      - {shape: box, size: [1.7, 0.6, 2.4], position: [0, 1.15, 0], taper: 0.8, color: 0.1}
      - {shape: cylinder, size: [0.6, 0.2, 0.6], rotation: [0, 0, 90], position: [0, 0.3, 0], grid: {count: [2, 1, 2], spacing: [1.7, 0, 2.7]}, color: 0.02}
  lamp: {shape: lathe, segments: 8, least_size: 0.02, color: 0.05, profile: [[0.15, 0], [0.06, 5], [0.3, 5.1], [0, 5.4]]}

x-block: &block
  - {mesh: flats, material: brick, position: [-12, 0, -12], occluder: true}
  - {mesh: house, material: white, position: [0, 0, -12], occluder: true}
  - {mesh: house, material: stone, position: [12, 0, -12], occluder: true}
  - {mesh: cottage, material: brick, position: [12, 0, 0], occluder: true}
  - {mesh: flats, material: blue, position: [12, 0, 12], occluder: true}
  - {mesh: house, material: brick, position: [0, 0, 12], occluder: true}
  - {mesh: flats, material: stone, position: [-12, 0, 12], occluder: true}
  - {mesh: cottage, material: white, position: [-12, 0, 0], occluder: true}
  - ring: {count: 4, radius: 20}
    objects:
      - {mesh: tree, material: paint, grid: {count: [3, 1, 1], spacing: 13}, vary: {scale: [0.8, 1.2]}}
      - {mesh: lamp, material: paint, grid: {count: [2, 1, 1], spacing: 13}}
      - {mesh: car, material: enamel, position: [0, 0, 1.8], rotation: 90, grid: {count: [3, 1, 1], spacing: 11}, tints: ["#b02820", "#d8d4c8", "#3868a0"]}

objects:
  - {mesh: ground, material: ground}
  - {grid: {count: [16, 1, 16], spacing: 48}, hlod: {distance: 120, size: 96, levels: 3}, objects: *block}
