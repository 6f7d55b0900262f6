# A room that the sun enters by one window.
scene: 1
cameras: {main: {position: [1.6, 1.6, 2.8], target: [-0.4, 1.1, -1], fov: 62, near: 0.05, far: 200}}
lighting:
  exposure: 1.5
  sun: {direction: [0.8, 0.45, 0.25], lux: 6}
  shadows: {center: [0, 2, 0], radius: 6}
probes: {from: [-4, 0, -4], to: [4, 4, 4], spacing: 1, file: room.probes}

materials: {matte: {color: 0.7, roughness: 1}}
meshes: {box: {shape: box}, ball: {shape: sphere, segments: 32}}
x-box: &box {mesh: box, material: matte}
objects:
  - {<<: *box, position: [0, -0.5, 0], scale: [120, 1, 120], tint: 0.4}
  - {<<: *box, positions: [[0, 0, 0], [0, 3.1, 0]], scale: [6.4, 0.2, 6.4]}
  - {<<: *box, position: [-3.1, 1.5, 0], scale: [0.2, 3, 6.4], tint: [1, 0.12, 0.08]}
  - {<<: *box, positions: [[0, 1.5, -3.1], [0, 1.5, 3.1]], scale: [6.4, 3, 0.2]}
  - {<<: *box, positions: [[3.1, 0.35, 0], [3.1, 2.85, 0]], scale: [0.2, 0.7, 6.4]}
  - {<<: *box, positions: [[3.1, 1.5, 2.3], [3.1, 1.5, -2.3]], scale: [0.2, 3, 1.8]}
  - {<<: *box, position: [-1.5, 0.9, -1.6], rotation: 25, scale: [1.1, 1.6, 1.1]}
  - {mesh: ball, material: matte, position: [0.3, 0.55, -0.7], scale: 0.9, tint: [0.15, 0.9, 0.25], motion: {spin: 10}}
