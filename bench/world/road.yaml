# Each of 400 chunks has a terrain, a texture and a material of its own, and 200 trees.
scene: 1
extends: town.yaml

cameras:
  main: {position: [0, 12, 0], target: [0, 8, -50], velocity: [0, 0, -120], far: 400}

objects: []

chunks:
  - position: [0, 0, -6368]
    grid: {count: [2, 1, 200], spacing: 64}
    size: [64, 16, 64]
    distance: 300
    textures: {soil: {pattern: noise, colors: ["#50702c", "#8a8a50"]}}
    materials: {soil: {color_texture: soil}}
    meshes: {land: {shape: terrain, size: [64, 4, 64], island: true}}
    objects:
      - {mesh: land, material: soil}
      - {mesh: tree, material: paint, on: land, scatter: {count: 200, size: [62, 0, 62]}, hlod: {distance: 150}}
