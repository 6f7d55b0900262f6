# What shows off skin and the camera's effects, and the volumes that change the avenue's mood.
scene: 1

materials:
  # A toy's proportions take a wider profile than life's.
  skin: {layers: [opaque, skin], color: "#e2a888", roughness: 0.5, parameters: [[0.009, 0.0034, 0.002]]}

x-hair: &hair "#2a1710"
x-coat: &coat "#1f7f86"

meshes:
  customer_skin: # faces +z
    parts:
      - {shape: sphere, size: [0.33, 0.35, 0.33], position: [0, 1.42, 0], segments: 40}
      - {shape: sphere, size: [0.05, 0.045, 0.06], position: [0, 1.395, 0.16], segments: 16}
      - {shape: sphere, size: [0.05, 0.085, 0.06], positions: [[-0.168, 1.41, 0.01], [0.168, 1.41, 0.01]], segments: 16}
      - {shape: cylinder, size: [0.09, 0.14, 0.09], position: [0, 1.22, 0], segments: 16}
      - {shape: sphere, size: [0.09, 0.46, 0.09], position: [0.245, 0.9, 0], rotation: [0, 0, 12], segments: 20}
      - {shape: sphere, size: [0.07, 0.12, 0.09], position: [0.295, 0.66, 0], segments: 16}
      - {shape: sphere, size: [0.3, 0.09, 0.09], position: [-0.3, 1.12, 0], segments: 20} # the arm that waves
      - {shape: sphere, size: [0.08, 0.32, 0.08], position: [-0.455, 1.25, 0], rotation: [0, 0, 14], segments: 20}
      - {shape: sphere, size: [0.11, 0.14, 0.05], position: [-0.5, 1.44, 0], rotation: [0, 0, 14], segments: 16}
      - {shape: sphere, size: [0.11, 0.7, 0.115], positions: [[-0.085, 0.38, 0], [0.085, 0.38, 0]], segments: 20}
  customer:
    parts:
      - {shape: sphere, size: [0.36, 0.34, 0.36], position: [0, 1.465, -0.03], segments: 28, color: *hair}
      - {shape: sphere, size: 0.14, positions: [[-0.13, 1.62, -0.07], [0.13, 1.62, -0.07]], segments: 14, color: *hair}
      - {shape: sphere, size: [0.032, 0.05, 0.02], positions: [[-0.062, 1.43, 0.15], [0.062, 1.43, 0.15]], segments: 10, color: 0.005}
      - {shape: sphere, size: [0.06, 0.024, 0.02], position: [0, 1.335, 0.14], segments: 10, color: "#701820"}
      - {shape: lathe, segments: 20, scale: [1, 1, 0.72], color: *coat, profile: [[0, 0.55], [0.25, 0.55], [0.15, 0.92], [0.18, 1.1], [0.15, 1.18], [0.04, 1.21]]}
      - {shape: sphere, size: 0.14, positions: [[-0.19, 1.12, 0], [0.19, 1.11, 0]], segments: 14, color: *coat}
      - {shape: cylinder, size: [0.12, 0.22, 0.13], positions: [[-0.085, 0.11, 0], [0.085, 0.11, 0]], segments: 14, color: &boots "#e8b820"}
      - {shape: sphere, size: [0.13, 0.12, 0.24], positions: [[-0.085, 0.03, 0.04], [0.085, 0.03, 0.04]], segments: 12, color: *boots}
  drone:
    parts:
      - {shape: sphere, size: [0.3, 0.14, 0.3], segments: 14, color: 0.75}
      - {shape: box, size: [0.2, 0.17, 0.2], position: [0, -0.16, 0], color: "#e8701c"}
      - ring: {count: 4, radius: 0.24}
        parts: [{shape: torus, size: [0.24, 0.03, 0.24], thickness: 0.12, segments: 14, color: 0.75}]

volumes:
  # On the crossing the lens opens up. The camera starts in this sphere's fade.
  - radius: 8
    position: [0, 1.5, 3]
    fade: 6
    set: {depth_of_field.f_number: 0.7, tonemap.vignette: 0.45}
  # Under the viaduct the air is thick and green, and the eye adapts to the dark.
  - size: [24, 7, 8]
    position: [0, 3.5, -49]
    fade: 14
    priority: 1
    set:
      lighting.exposure: 2.2
      lighting.fog_color: [0.03, 0.1, 0.085]
      lighting.fog_density: 0.02
      haze.density: 0.012
      bloom.threshold: 0.6
      tonemap.temperature: -0.3
