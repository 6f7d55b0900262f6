# What the city is built from. All of it is generated.
scene: 1
extends: close_ups.yaml
texture_size: 256

textures:
  brick: {pattern: bricks, repeat: 6, width: 0.22, grain: 0.3, colors: ["#8a857c", "#807870", "#b0a49c", "#ffffff"]}
  brick_normal: {pattern: bricks, repeat: 6, width: 0.3, grain: 0.25, as: normal, depth: 0.005}
  ashlar: {pattern: bricks, repeat: 2, width: 0.06, grain: 0.2, colors: ["#403c38", "#c8c4c0", "#ffffff"]}
  ashlar_normal: {pattern: bricks, repeat: 2, width: 0.08, grain: 0.2, as: normal, depth: 0.008}
  grit: {pattern: noise, repeat: 24, colors: ["#909090", "#ffffff"]}
  grit_normal: {pattern: noise, repeat: 24, as: normal, depth: 0.012}
  canvas: {pattern: stripes, repeat: 1, width: 0.5, colors: ["#ffffff", "#707070"]}
  ribs: {pattern: gradient, colors: ["#702008", "#ffffff", "#ffffff", "#702008"]}
  uplight: {pattern: gradient, colors: ["#504038", "#988878", "#ffffff"]}
  sprig: {pattern: leaf, repeat: 4, width: 0.12, colors: ["#6f9a3a00", "#6f9a3a"]}

materials:
  asphalt: {shader: street, color: 0.11, roughness: 0.42, color_texture: grit, normal_texture: grit_normal, uv_scale: 2, normal_scale: 0.5, parameters: [1]}
  paving: {shader: street, color: 0.24, roughness: 0.6, color_texture: ashlar, normal_texture: ashlar_normal, uv_scale: 0.5}
  brick: {shader: wall, roughness: 0.85, color_texture: brick, normal_texture: brick_normal, uv_scale: 0.7}
  stone: {shader: wall, roughness: 0.8, color_texture: ashlar, normal_texture: ashlar_normal, uv_scale: 0.5}
  concrete: {shader: wall, roughness: 0.75, color_texture: grit, normal_texture: grit_normal, uv_scale: 1.2, normal_scale: 0.15}
  flats: {shader: windows, color: 0.3, emission: 1, parameters: [[3, 3.2, 4, 0.52], [0.9, 2.75, 0.75, 0.07]]}
  offices: {shader: windows, color: 0.07, roughness: 0.5, emission: [1.6, 1.9, 2.2], parameters: [[3, 3.6, 6, 0.5], [1.3, 3.2, 1.5, 0.14]]}
  shops: {shader: windows, color: 0.02, emission: 1.7, parameters: [[6, 4, 4.5, 0.9], [0.6, 3.3, 1.5, 0.09], [1, 0.5]]}
  cabin: {shader: windows, emission: [3, 4, 5], parameters: [[12, 2.6, 2.6, 1], [0, 9, 24, 0], [1, 0]]}
  sign: {shader: sign, color: 0.02, roughness: 0.4, emission: 1, glow: 7}
  paint: {roughness: 0.4}
  enamel: {roughness: 0.2, metallic: 0.2}
  cloth: {roughness: 0.7, two_sided: true}
  awning: {color_texture: canvas, uv_scale: [9, 1], two_sided: true}
  leaves: {color_texture: sprig, alpha_cutoff: 0.4, two_sided: true, roughness: 0.6}
  glass: {color: [0.5, 0.7, 0.75, 0.2], roughness: 0.1}
  lamp: {color: 0.2, emission: [1, 0.75, 0.45], glow: 25}
  headlamp: {color: 0.2, emission: [0.9, 0.95, 1], glow: 25}
  red_lamp: {color: 0.05, emission: [1, 0.03, 0.02], glow: 8}
  green_lamp: {color: 0.05, emission: [0.05, 1, 0.7], glow: 5}
  floodlit: {color: 0.3, emission: [1, 0.55, 0.2], glow: 0.9, emission_texture: uplight}
  paper: {color: [0.3, 0.03, 0.01], emission: [1, 0.11, 0.02], glow: 1.7, emission_texture: ribs}
  person: {keywords: [SKINNED], roughness: 0.55, two_sided: true}

x-sides: &sides {count: 4, radius: 6} # a part on each wall of a building 12 wide
x-pair: &pair {count: 2, radius: 0.001} # a part and its twin, turned half round
x-iron: &iron "#2a2c30"

meshes:
  road: {shape: plane, size: [1600, 1, 1600], segments: 8, uv: metres}
  pavement: {shape: box, size: [61, 0.28, 45], uv: metres}

  railing:
    color: *iron
    parts:
      - {shape: box, size: [1, 0.04, 0.04], positions: [[0, 0.95, 0], [0, 0.1, 0]]}
      - {shape: box, size: [0.02, 0.9, 0.02], position: [0, 0.5, 0], grid: {count: [6, 1, 1], spacing: 0.166}}
  balcony:
    parts:
      - {shape: box, size: [5, 0.12, 0.9], position: [0, 0, 0.45], color: 0.4}
      - {mesh: railing, position: [0, 0, 0.87], grid: {count: [5, 1, 1]}}
      - {mesh: railing, rotation: 90, scale: [0.87, 1, 1], positions: [[-2.48, 0, 0.44], [2.48, 0, 0.44]]}
  fire_escape:
    parts:
      - {mesh: balcony, color: 0.5}
      - rotation: [0, 0, 48]
        position: [0, 1.6, 0.5]
        color: *iron
        parts:
          - {shape: box, size: [4.3, 0.1, 0.04], positions: [[0, 0, -0.3], [0, 0, 0.3], [0.5, 0.55, 0.3]]}
          - {shape: box, size: [0.2, 0.03, 0.6], rotation: [0, 0, -48], grid: {count: [11, 1, 1], spacing: 0.38}}
  water_tank:
    color: "#54443a"
    parts:
      - {shape: lathe, segments: 14, profile: [[0, 2.4], [1.5, 2.4], [1.4, 5.2], [1.6, 5.2], [0, 6.3]]}
      - {shape: box, size: [0.14, 2.4, 0.14], position: [0, 1.2, 0], ring: {count: 6, radius: 1.3}}

  # The ground floor, 4.4 high. Upper floors stand on it.
  shopfront:
    uv: metres
    parts:
      - {shape: box, size: [0.8, 3.5, 0.8], position: [0, 1.75, 0], grid: {count: [3, 1, 3], spacing: 5.6}}
      - {shape: box, size: [11.8, 0.6, 11.8], position: [0, 0.3, 0]}
      - {shape: box, size: [11.96, 0.9, 11.96], position: [0, 3.85, 0]}
      - {shape: box, size: [12.1, 0.24, 12.1], position: [0, 4.36, 0], taper: 1.025}
  shop: {shape: box, size: [11.5, 3.9, 11.5], position: [0, 1.95, 0], uv: metres}
  awning:
    parts:
      - {shape: card, size: [4.8, 1.8, 1], rotation: [-66, 0, 0], position: [0, 3.05, 0.82]}
      - {shape: card, size: [4.8, 0.24, 1], position: [0, 2.56, 1.64]}

  storey:
    parts:
      - {shape: box, size: [11.9, 0.9, 11.9], position: [0, 0.45, 0]}
      - {shape: box, size: [11.9, 0.45, 11.9], position: [0, 2.975, 0]}
      - {shape: box, size: [0.8, 3.2, 0.8], position: [0, 1.6, 0], grid: {count: [2, 1, 2], spacing: 11.2}}
      - ring: *sides
        parts: [{shape: box, size: [1.5, 3.2, 0.3], position: [0, 1.6, -0.15], grid: {count: [3, 1, 1], spacing: 3}}]
  sills:
    ring: *sides
    parts:
      - grid: {count: [4, 1, 1], spacing: 3}
        parts:
          - {shape: box, size: [1.8, 0.12, 0.4], position: [0, 0.86, -0.04]}
          - {shape: box, size: [1.7, 0.26, 0.2], position: [0, 2.86, -0.02], taper: [1.1, 1.6]}
  cornice:
    parts:
      - {shape: box, size: [12.1, 0.7, 12.1], position: [0, 0.35, 0]}
      - {shape: box, size: [12.7, 0.3, 12.7], position: [0, 0.85, 0], taper: 1.03}
      - ring: *sides
        parts: [{shape: box, size: [0.22, 0.4, 0.3], position: [0, 0.5, 0.1], taper: [1, 1.7], grid: {count: [12, 1, 1]}}]

  tenement_walls: {mesh: storey, position: [0, 3.2, 0], grid: {count: [1, 3, 1], spacing: 3.2}, uv: metres}
  tenement_rooms: {shape: box, size: [11.5, 9.6, 11.5], position: [0, 4.8, 0], uv: metres}
  tenement_trim:
    uv: metres
    parts:
      - {mesh: sills, position: [0, 3.2, 0], grid: {count: [1, 3, 1], spacing: 3.2}}
      - {mesh: cornice, position: [0, 9.6, 0]}
      - {mesh: fire_escape, positions: [[0, 0.5, 6], [0, 3.7, 6]]}
      - {mesh: balcony, position: [0, 6.9, 6], color: 0.5}
      - {mesh: water_tank, position: [1.5, 10.6, 3]}
      - {shape: box, size: [0.7, 0.45, 0.5], positions: [[4.5, 4.35, 6], [-4.5, 1.15, 6], [-4.5, 7.55, 6]], color: 0.7}

  mansion_walls: {mesh: storey, position: [0, 6.4, 0], grid: {count: [1, 5, 1], spacing: 3.2}, uv: metres}
  mansion_rooms: {shape: box, size: [11.5, 16, 11.5], position: [0, 8, 0], uv: metres}
  mansion_trim:
    uv: metres
    parts:
      - {mesh: sills, position: [0, 6.4, 0], grid: {count: [1, 5, 1], spacing: 3.2}}
      - {mesh: cornice, position: [0, 16, 0]}
      - {ring: *sides, parts: [{mesh: balcony, positions: [[0, 3.6, 0], [0, 10, 0]]}]}
      - {shape: box, size: [11.8, 3, 11.8], position: [0, 18.5, 0], taper: 0.75, color: "#3c4650"}
      - {shape: box, size: [0.7, 4.4, 1.8], positions: [[-5, 19.2, 2], [5, 19.2, 2]], color: "#8a5a48"}

  tower_rooms:
    uv: metres
    parts:
      - {shape: box, size: [30, 64.8, 30], position: [0, 32.4, 0]}
      - {shape: box, size: [24, 25.2, 24], position: [0, 77.4, 0]}
      - {shape: box, size: [18, 14.4, 18], position: [0, 97.2, 0]}
  tower_trim:
    uv: metres
    parts:
      - {ring: {count: 4, radius: 15}, parts: [{shape: box, size: [1, 67, 1], position: [0, 33.5, 0], grid: {count: [6, 1, 1], spacing: 5.9}}]}
      - {ring: {count: 4, radius: 12}, parts: [{shape: box, size: [1, 28, 1], position: [0, 78.5, 0], grid: {count: [5, 1, 1], spacing: 5.9}}]}
      - {shape: box, size: [19, 2, 19], position: [0, 105, 0]}
      - {shape: box, size: [12, 9, 12], position: [0, 110, 0], taper: 0.4}
      - {shape: cone, size: [1.6, 20, 1.6], position: [0, 124, 0], segments: 6}
  tower_crown: # floodlit fins
    parts:
      - {ring: {count: 4, radius: 9.2}, parts: [{shape: box, size: [1, 14, 1], position: [0, 97.5, 0], grid: {count: [4, 1, 1], spacing: 6}}]}
      - {shape: box, size: [12.2, 9, 12.2], position: [0, 110.4, 0], taper: 0.4}
  slab_rooms: {shape: box, size: [30, 57.6, 24], position: [0, 28.8, 0], uv: metres}
  slab_trim:
    uv: metres
    parts:
      - {shape: box, size: [30.8, 1.2, 24.8], position: [0, 29.4, 0], grid: {count: [1, 17, 1], spacing: 3.6}}
      - {shape: box, size: [9, 64, 26], position: [-4, 32, 0]}

  viaduct: # one span, 16 long
    uv: metres
    parts:
      - {shape: box, size: [16, 1.1, 4.4], position: [0, 7, 0]}
      - {shape: box, size: [16, 0.12, 4.9], positions: [[0, 6.45, 0], [0, 7.55, 0]]}
      - {shape: box, size: [0.1, 1.1, 4.7], position: [0, 7, 0], grid: {count: [12, 1, 1], spacing: 1.333}}
      - {shape: box, size: [0.6, 6.4, 0.6], positions: [[8, 3.2, -1.8], [8, 3.2, 1.8]]}
      - {ring: *pair, parts: [{shape: box, size: [3, 0.3, 0.3], rotation: [0, 0, -40], positions: [[6.8, 5.5, 1.8], [6.8, 5.5, -1.8]]}]}
  carriage:
    parts:
      - {shape: box, size: [11.4, 1, 2.7], position: [0, 0.9, 0], color: 0.6}
      - {shape: box, size: [11.4, 0.2, 2.74], position: [0, 1.1, 0], color: "#d04a28"}
      - {shape: cylinder, size: [0.9, 11.4, 2.7], rotation: [0, 0, 90], position: [0, 2.75, 0], segments: 12, color: 0.5}
      - {shape: box, size: [11.4, 0.3, 2.7], position: [0, 2.6, 0], color: 0.6}
      - {shape: box, size: [0.4, 1.05, 2.7], position: [0, 1.925, 0], grid: {count: [8, 1, 1], spacing: 1.57}, color: 0.6}
      - {shape: box, size: [2.6, 0.5, 2.2], positions: [[-3.6, 0.2, 0], [3.6, 0.2, 0]], color: 0.02}
  cabin: {shape: box, size: [11, 1.2, 2.6], position: [0, 1.9, 0], uv: metres}

  car: # faces +z
    parts:
      - shape: loft
        segments: 20
        profile: [[0, -1], [-0.92, -0.95], [-1, 0], [-0.92, 0.75], [0, 1], [0.92, 0.75], [1, 0], [0.92, -0.95], [0, -1]]
        sections:
          - [0, 0.6, -2.2, 0, 0]
          - [0, 0.62, -2.17, 0.74, 0.27]
          - [0, 0.6, -1.85, 0.85, 0.36]
          - [0, 0.58, -0.6, 0.87, 0.38]
          - [0, 0.58, 0.8, 0.87, 0.38]
          - [0, 0.55, 1.8, 0.84, 0.32]
          - [0, 0.54, 2.16, 0.72, 0.23]
          - [0, 0.52, 2.22, 0, 0]
      - shape: loft # the windows
        segments: 14
        color: 0.012
        profile: [[-1, 0], [-0.8, 0.86], [0, 1], [0.8, 0.86], [1, 0]]
        sections: [[0, 0.86, -1.7, 0.7, 0.08], &roof_rear [0, 0.86, -0.95, 0.77, 0.5], [0, 0.86, -0.3, 0.78, 0.55], &roof_front [0, 0.86, 0.35, 0.77, 0.5], [0, 0.86, 1.15, 0.72, 0.07]]
      - shape: loft # the roof
        segments: 10
        profile: [[-0.9, 0.8], [-0.74, 0.96], [0, 1.05], [0.74, 0.96], [0.9, 0.8]]
        sections: [*roof_rear, [0, 0.86, -0.3, 0.78, 0.55], *roof_front]
      - {shape: box, size: [1.6, 0.46, 0.1], position: [0, 1.1, -0.3], taper: [0.85, 1]}
      - {shape: box, size: [1.5, 0.13, 4.44], position: [0, 0.35, 0], color: 0.02}
      - {shape: box, size: [0.66, 0.14, 0.1], position: [0, 0.57, 2.19], color: 0.02}
      - {shape: box, size: [0.38, 0.11, 4.5], position: [0, 0.46, 0], color: 1.5}
      - {shape: sphere, size: [0.22, 0.13, 0.1], positions: [[-0.92, 0.98, 0.8], [0.92, 0.98, 0.8]], segments: 6}
      - {shape: cylinder, size: [0.66, 0.26, 0.66], rotation: [0, 0, 90], position: [0, 0.33, 0], grid: &wheels {count: [2, 1, 2], spacing: [1.54, 0, 2.7]}, segments: 16, color: 0.01}
      - {shape: sphere, size: [0.33, 0.5, 0.5], position: [0, 0.33, 0], grid: *wheels, segments: 8, color: 0.5}
  car_lamps: {shape: sphere, size: [0.34, 0.13, 0.14], positions: [[-0.55, 0.66, 0], [0.55, 0.66, 0]], segments: 10}

  lamp_post: # reaches out along +z
    color: *iron
    parts:
      - {shape: lathe, segments: 10, profile: [[0.2, 0], [0.17, 0.9], [0.09, 1.1], [0.06, 6.4], [0, 6.6]]}
      - {shape: cylinder, size: [0.07, 1.9, 0.07], rotation: [80, 0, 0], position: [0, 6.4, 0.9], segments: 6}
      - {shape: lathe, segments: 12, position: [0, 6.3, 1.8], profile: [[0, 0.02], [0.38, 0], [0.15, 0.2], [0.07, 0.36], [0, 0.36]]}
  signal:
    color: *iron
    parts:
      - {shape: lathe, segments: 8, profile: [[0.13, 0], [0.06, 1], [0.05, 2.8]]}
      - {shape: box, size: [0.36, 1, 0.3], position: [0, 3.2, 0]}
      - {shape: box, size: [0.3, 0.03, 0.2], position: [0, 3.33, 0.24], grid: {count: [1, 3, 1], spacing: 0.3}}
  bulb: {shape: sphere, segments: 8}
  board: {shape: box}
  bollard: {shape: lathe, segments: 10, color: *iron, profile: [[0.1, 0], [0.07, 0.7], [0.1, 0.74], [0.09, 0.84], [0, 0.9]]}
  lantern: {shape: sphere, size: [0.46, 0.42, 0.46], segments: 10}
  wire: # across the avenue, sagging by 1.2
    ring: *pair
    color: 0.01
    parts:
      - {shape: box, size: &strand [3.9, 0.025, 0.025], position: [1.92, 0.07, 0], rotation: [0, 0, 2]}
      - {shape: box, size: *strand, position: [5.75, 0.33, 0], rotation: [0, 0, 5.9]}
      - {shape: box, size: *strand, position: [9.58, 0.86, 0], rotation: [0, 0, 9.8]}
  shelter:
    color: *iron
    parts:
      - {shape: box, size: [0.07, 2.4, 0.07], position: [0, 1.2, -0.6], grid: {count: [4, 1, 1], spacing: 1.2}}
      - {shape: box, size: [3.9, 0.1, 1.6], position: [0, 2.45, 0]}
      - {shape: box, size: [2.4, 0.06, 0.4], position: [0, 0.5, -0.36]}
  trunk:
    color: "#40342a"
    parts:
      - {shape: cylinder, size: [0.26, 3, 0.26], position: [0, 1.5, 0], taper: 0.65, segments: 8}
      - {ring: {count: 5, radius: 0.02}, parts: [{shape: cone, size: [0.12, 2.6, 0.12], rotation: [28, 0, 0], position: [0, 3.8, 0.58], segments: 5}]}
  crown:
    position: [0, 4.7, 0]
    scatter: {count: 16, radius: 1.4, size: [0, 2, 0]}
    parts: [{shape: card, size: [0.4, 0.6, 1], scatter: {count: 40, radius: 0.6, size: [0, 0.8, 0]}, vary: {rotation: [70, 180, 70]}}]

  walker: # faces +z, under an umbrella
    period: 1.2
    least_size: 0.005
    parts:
      - {shape: lathe, segments: 10, scale: [1, 1, 0.7], color: 0.55, profile: [[0.26, 0.62], [0.19, 1.08], [0.24, 1.38], [0.2, 1.47], [0.05, 1.53]]}
      - {shape: sphere, size: [0.18, 0.24, 0.2], position: [0, 1.63, 0], segments: 8, color: "#b08868", top_color: 0.01}
      - {position: [0.1, 0.9, 0], joint: {swing: [22, 0, 0], phase: 0.25}, parts: &leg [{shape: cylinder, size: [0.1, 0.9, 0.13], position: [0, -0.45, 0], taper: 1.7, segments: 6, color: 0.02}]}
      - {position: [-0.1, 0.9, 0], joint: {swing: [22, 0, 0], phase: 0.75}, parts: *leg}
      - {shape: cylinder, size: [0.1, 0.6, 0.1], positions: [[-0.27, 1.13, 0], [0.27, 1.13, 0.04]], segments: 6, color: 0.25}
      - {shape: box, size: [0.02, 1, 0.02], position: [0.16, 1.6, 0.16], color: 0.02}
      - {shape: lathe, segments: 8, position: [0.16, 1.84, 0.16], profile: [[0.56, 0], [0.42, 0.15], [0.2, 0.25], [0, 0.27]]}

  courier: # the player, a robot that faces +z
    parts:
      - {shape: sphere, size: [0.46, 0.38, 0.42], position: [0, 1.4, 0], segments: 32, color: 0.75}
      - {shape: sphere, size: [0.39, 0.25, 0.3], position: [0, 1.39, 0.085], segments: 32, color: 0.01}
      - {shape: cylinder, size: [0.15, 0.49, 0.15], rotation: [0, 0, 90], position: [0, 1.4, 0], color: &orange "#e8701c"}
      - {shape: cylinder, size: [0.012, 0.3, 0.012], position: [0.23, 1.6, 0], segments: 5, color: 0.05}
      - {shape: cylinder, size: [0.13, 0.7, 0.13], position: [0, 0.95, 0], segments: 12, color: 0.03}
      - {shape: sphere, size: [0.48, 0.5, 0.36], position: [0, 0.94, 0], taper: 1.3, color: *orange}
      - {shape: sphere, size: [0.34, 0.2, 0.25], position: [0, 0.64, 0], segments: 12, color: 0.75}
      - position: [0, 0.97, -0.38] # the parcel box
        parts:
          - shape: loft
            color: *orange
            profile: [[0, 1], [0.7, 1], [1, 0.7], [1, -0.7], [0.7, -1], [-0.7, -1], [-1, -0.7], [-1, 0.7], [-0.7, 1], [0, 1]]
            sections: [[0, 0, 0, 0, 0], [0, 0, 0.003, 0.16, 0.17], [0, 0, 0.04, 0.19, 0.2], [0, 0, 0.26, 0.19, 0.2]]
          - {shape: box, size: [0.035, 0.43, 0.25], positions: [[-0.11, 0, 0.12], [0.11, 0, 0.12]], color: 0.03}
      - ring: *pair
        parts:
          - {shape: sphere, size: 0.17, position: [0.28, 1.08, 0], segments: 16, color: 0.75}
          - {shape: cylinder, size: [0.06, 0.42, 0.06], position: [0.33, 0.88, 0], rotation: [0, 0, 10], segments: 8, color: 0.03}
          - {shape: sphere, size: [0.12, 0.28, 0.13], position: [0.365, 0.7, 0], segments: 12, color: 0.75}
          - {shape: sphere, size: [0.15, 0.3, 0.16], position: [0.13, 0.52, 0], rotation: [0, 0, 9], segments: 12, color: 0.75}
          - {shape: sphere, size: 0.11, position: [0.155, 0.37, 0], segments: 10, color: 0.03}
          - {shape: sphere, size: [0.15, 0.34, 0.17], position: [0.18, 0.2, 0], rotation: [0, 0, 7], taper: 0.7, segments: 12, color: 0.75}
          - {shape: sphere, size: [0.19, 0.16, 0.32], position: [0.2, 0.03, 0], segments: 12, color: *orange}
  courier_lamps:
    parts:
      - {shape: sphere, size: [0.05, 0.08, 0.02], positions: [[-0.075, 1.4, 0.221], [0.075, 1.4, 0.221]], segments: 12}
      - {shape: box, size: [0.12, 0.018, 0.02], position: [0, 0.92, -0.38], grid: {count: [1, 3, 1], spacing: 0.045}}
