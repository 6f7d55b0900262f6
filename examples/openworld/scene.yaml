# An avenue after rain, running north (-z) from a crossing, under the moon and a hundred lights.
scene: 1
extends: assets.yaml

cameras:
  main: {position: [0.9, 1.45, 14], target: [-1.1, 4, -40], fov: 50, near: 0.3, far: 1500, jitter: true}
  portrait: {position: [-0.75, 1.42, 6.75], target: [-1.65, 1.33, 7.6], fov: 34, near: 0.3, far: 2}

lighting:
  exposure: 1.5
  sun: {direction: [0.13, 0.4, -0.9], color: [0.55, 0.72, 1], lux: 0.28, size: 2.6}
  shadows: {distance: 110}
  sky: {zenith: [0.008, 0.018, 0.05], horizon: [0.15, 0.095, 0.17], ground: [0.05, 0.035, 0.025]}
  fog: {color: [0.065, 0.065, 0.125], density: 0.0035, falloff: 0.022}
  clustered: true

# The avenue and its crossing. With no `file`, the first run bakes these few into the cache.
probes: {from: [-24, 0, -100], to: [24, 24, 12], spacing: 4, rays: 128, bounces: 2, radius: 130}

x-buildings: # 12 wide, facing +z. Rooms hide what is behind them, and each keeps its own lit windows
  - &ground_floor
    objects:
      - {mesh: shopfront, material: stone, tints: ["#8a8478", "#4a5a58", "#6a5048", "#505460"]}
      - {mesh: shop, material: shops, occluder: true, hlod: false}
      - {mesh: awning, material: awning, positions: [[-2.8, 0, 6], [2.8, 0, 6]], tints: ["#b03028", "#206858", "#c8b088", "#284878"]}
  - &tenement
    - *ground_floor
    - position: [0, 4.4, 0]
      objects:
        - {mesh: tenement_walls, material: brick, tints: ["#b0604a", "#985440", "#b88860"]}
        - {mesh: tenement_trim, material: concrete, tint: "#c0b8a8"}
        - {mesh: tenement_rooms, material: flats, occluder: true, hlod: false}
  - &mansion
    - *ground_floor
    - position: [0, 4.4, 0]
      objects:
        - {mesh: mansion_walls, material: stone, tints: ["#c0b098", "#a0a4a4", "#b89880"]}
        - {mesh: mansion_trim, material: concrete, tint: "#d0c8b8"}
        - {mesh: mansion_rooms, material: flats, occluder: true, hlod: false}
  - &tower
    - {mesh: tower_rooms, material: offices, occluder: true, hlod: false}
    - {mesh: tower_trim, material: concrete, tint: 0.3}
    - {mesh: tower_crown, material: floodlit}
    - {mesh: bulb, material: red_lamp, position: [0, 134, 0], scale: 1.2}
  - &slab [{mesh: slab_rooms, material: offices, occluder: true, hlod: false}, {mesh: slab_trim, material: concrete, tint: 0.3}]

x-fittings:
  - &lamp_post
    - {mesh: lamp_post, material: paint}
    - {mesh: bulb, material: lamp, position: [0, 6.29, 1.8], scale: [0.4, 0.16, 0.4]}
  - &lamplight {position: [0, 6.1, 1.8], color: [1, 0.66, 0.34], intensity: 190, range: 17, angles: [20, 66]}
  - &shoplight {colors: [[1, 0.7, 0.4], [1, 0.6, 0.3], [0.8, 0.9, 1]], intensity: 16, range: 8, radius: 1, angles: [50, 88]}
  - &parked {mesh: car, material: enamel, tints: ["#b02820", "#d8d4c8", "#3868a0", "#e0b030"]}
  - &driving
    <<: *parked
    objects:
      - {mesh: car_lamps, material: headlamp, position: [0, 0, 2.14]}
      - {mesh: car_lamps, material: red_lamp, position: [0, 0.06, -2.15]}
    lights:
      - {positions: [[-0.6, 0.7, 2.4], [0.6, 0.7, 2.4]], direction: [0, -0.25, 1], angles: [8, 30], color: [0.9, 0.95, 1], intensity: 22, range: 20}
      - {position: [0, 0.7, -2.3], direction: [0, -0.3, -1], angles: [45, 80], color: [1, 0.03, 0.02], intensity: 3, range: 8, radius: 0.4}
  - &neon {mesh: board, material: sign}
  - &glow {intensity: 14, range: 11, radius: 1.2}

objects:
  - {mesh: road, material: asphalt}
  - {mesh: pavement, material: paving, position: [0, 0, -77.5], grid: {count: [2, 1, 3], spacing: [75, 0, 52]}}

  # The avenue's west side, its east side, and the cross streets.
  - {rotation: 90, positions: [[-17.5, 0, -13.5], [-17.5, 0, -37.5], [-17.5, 0, -77], [-17.5, 0, -117]], objects: *tenement}
  - {rotation: 90, positions: [[-17.5, 0, -25.5], [-17.5, 0, -65], [-17.5, 0, -89], [-17.5, 0, -129], [-17.5, 0, -141]], objects: *mansion}
  - {rotation: -90, positions: [[17.5, 0, -25.5], [17.5, 0, -37.5], [17.5, 0, -65], [17.5, 0, -89], [17.5, 0, -129]], objects: *tenement}
  - {rotation: -90, positions: [[17.5, 0, -13.5], [17.5, 0, -77], [17.5, 0, -117], [17.5, 0, -141]], objects: *mansion}
  - {position: [0, 0, -39.25], grid: {count: [2, 1, 2], spacing: [59, 0, 51.5]}, objects: *tenement}

  # Downtown.
  - {positions: [[-26, 0, -300], [62, 0, -400], [-112, 0, -440]], scale: 1.1, objects: *tower}
  - {positions: [[32, 0, -215], [-52, 0, -190], [14, 0, -350]], objects: *slab}
  - {position: [0, 0, -620], grid: {count: [9, 1, 2], spacing: [62, 0, 130]}, vary: {position: [18, 0, 30], scale: [0.8, 1.4]}, objects: *tower}

  - {mesh: viaduct, material: concrete, tint: "#4a6a64", position: [0, 0, -49], grid: {count: [5, 1, 1], spacing: 16}}
  - mesh: carriage
    material: enamel
    position: [-9, 7.65, -48.2]
    grid: {count: [3, 1, 1], spacing: 11.8}
    motion: {velocity: [3, 0, 0]}
    objects: [{mesh: cabin, material: cabin}]
  - lights: [{position: [0, 5.8, -47], grid: {count: [4, 1, 1], spacing: 4.5}, color: [0.4, 1, 0.8], intensity: 22, range: 10, radius: 0.4}]

  - {rotation: 90, positions: [[-7.7, 0, -4.5], [-7.7, 0, -23.5]], objects: *lamp_post, lights: [{<<: *lamplight, shadows: true}]}
  - {rotation: -90, positions: [[7.7, 0, -4.5], [7.7, 0, -23.5]], objects: *lamp_post, lights: [{<<: *lamplight, shadows: true}]}
  - {rotation: 90, position: [-7.7, 0, -90], grid: {count: [1, 1, 6], spacing: 19}, objects: *lamp_post, lights: [*lamplight]}
  - {rotation: -90, position: [7.7, 0, -90], grid: {count: [1, 1, 6], spacing: 19}, objects: *lamp_post, lights: [*lamplight]}
  - lights:
      - {<<: *shoplight, position: [0, 2.5, -25.5], grid: {count: [2, 1, 6], spacing: [20, 0, 6]}}
      - {<<: *shoplight, positions: [[-14.7, 3, -6], [-20.3, 3, -6], [14.7, 3, -6], [20.3, 3, -6]]}

  - mesh: wire
    material: paint
    position: [0, 9.4, -21]
    grid: {count: [1, 1, 3], spacing: 8}
    objects:
      - mesh: lantern
        material: paper
        positions: [[-9, 0.5, 0], [-7, 0.22, 0], [-5, 0.02, 0], [-3, -0.13, 0], [-1, -0.2, 0], [1, -0.2, 0], [3, -0.13, 0], [5, 0.02, 0], [7, 0.22, 0], [9, 0.5, 0]]
        lights: [{color: [1, 0.25, 0.07], intensity: 2.5, range: 6, radius: 0.25}]

  # A sign's `user` is its word, in shaders/sign.frag.
  - {<<: *neon, position: [-10.5, 8.6, -8], scale: [1.3, 5.6, 0.25], user: [0, 1], tint: &pink [1, 0.08, 0.3]}
  - {<<: *neon, position: [10.3, 7.2, -18.5], scale: [1.2, 4.2, 0.25], user: [1, 1], tint: &cyan [0.05, 0.7, 1]}
  - {<<: *neon, position: [-10.4, 8.2, -30], scale: [1.2, 3.4, 0.25], user: [2, 1], tint: &green [0.15, 1, 0.35]}
  - {<<: *neon, position: [9.9, 9.4, -36], scale: [1.3, 6, 0.25], user: [3, 1], tint: &amber [1, 0.45, 0.05]}
  - {<<: *neon, position: [-15.5, 3.85, -7.4], scale: [5, 0.8, 0.2], user: [4, 0], tint: *amber}
  - {<<: *neon, position: [15.2, 3.85, -7.4], scale: [5, 0.8, 0.2], user: [5, 0], tint: *pink}
  - lights:
      - {<<: *glow, positions: [[-11.2, 8.6, -6.2], [15.2, 4.6, -5.8]], color: *pink}
      - {<<: *glow, position: [9.8, 7.2, -17.1], color: *cyan}
      - {<<: *glow, position: [-10, 8.2, -28.6], color: *green}
      - {<<: *glow, positions: [[9.6, 9.4, -34.6], [-15.5, 4.6, -5.8]], color: *amber}

  - {<<: *driving, positions: [[-2, 0, -9], [-1.8, 0, -36]], motion: {velocity: [0, 0, 1.5]}}
  - &northbound {<<: *driving, position: [1.9, 0, -16], rotation: 180, motion: {velocity: [0, 0, -1.5]}}
  - {<<: *northbound, position: [5.1, 0, -1], tints: ["#f0b828"]}
  - {<<: *parked, position: [0, 0, -62], grid: {count: [2, 1, 9], spacing: [11.8, 0, 11]}, vary: {position: [0, 0, 2]}, hlod: {distance: 70}}
  - {<<: *parked, position: [0, 0, -54.5], rotation: 90, grid: {count: [12, 1, 1], spacing: 12}}

  - mesh: trunk
    material: cloth
    positions: [[-8.2, 0, -16], [-8.2, 0, -34], [8.2, 0, -29], [-17.6, 0, -3.9], [19.2, 0, -3.9]]
    vary: {rotation: 180, scale: [0.85, 1.05]}
    objects: [{mesh: crown, material: leaves}]
  - {positions: [[-12.6, 0.14, -3.4], [12.6, 0.14, -3.4]], objects: [{mesh: bollard, material: paint, grid: {count: [4, 1, 1], spacing: 2.2}}]}
  - mesh: signal
    material: paint
    positions: [[7.5, 0.14, -3.4], [-7.5, 0.14, -3.4]]
    objects: [{mesh: bulb, material: green_lamp, position: [0, 2.9, 0.12], scale: 0.22}]
    lights: [{position: [0, 2.9, 0.5], color: [0.05, 1, 0.7], intensity: 1.5, range: 6}]
  - mesh: shelter
    material: paint
    position: [9, 0.14, -10]
    rotation: -90
    objects: [{mesh: board, material: glass, positions: [[0, 1.3, -0.6]], scale: [3.6, 2, 0.02]}]
  - position: [0, 0.14, -34]
    grid: {count: [2, 1, 1], spacing: 19}
    objects: [{mesh: walker, material: person, scatter: {count: 9, size: [2, 0, 58]}, vary: {rotation: 180}, tints: ["#c03030", "#303848", "#d8b048", "#3870a0", "#202020"]}]
  - {mesh: walker, material: person, position: [-8.6, 0, -1.4], rotation: 90, tint: "#e0b030", motion: {velocity: [1, 0, 0]}}
  - {mesh: walker, material: person, position: [2.9, 0, -1], rotation: -90, tint: "#e03030", motion: {velocity: [-1, 0, 0]}}

  - mesh: customer
    material: cloth
    position: [3.55, 0, 8.9]
    rotation: -48
    objects: [{mesh: customer_skin, material: skin}]
    lights: [{position: [-2, 2.3, 0.5], direction: [2, -1.1, -0.5], angles: [18, 34], color: [1, 0.85, 0.7], intensity: 11, range: 5}]
  - position: [-0.45, 3.75, 6.6]
    objects:
      - mesh: drone
        material: enamel
        position: [0, 0, 2]
        rotation: [20, 0, -12]
        motion: {orbit: 300}
        objects: [{mesh: bulb, material: green_lamp, ring: {count: 4, radius: 0.24}, scale: 0.04}]
        lights: [{position: [0, -0.1, 0.8], intensity: 0.7, range: 1.5}]

  - mesh: courier
    material: enamel
    position: [-1.65, 0, 7.6]
    rotation: 155
    objects: [{mesh: courier_lamps, material: green_lamp}]
    lights:
      - {position: [1.6, 6, -0.6], direction: [-1.6, -6, 0.6], angles: [6, 26], color: [1, 0.7, 0.42], intensity: 55, range: 10, shadows: true}
      - {position: [-1.5, 0.9, -1.3], direction: [1.5, 0, 1.3], angles: [20, 36], color: [0.5, 0.75, 1], intensity: 6, range: 4}
      - {position: [-0.9, 1.9, 1.2], color: [1, 0.55, 0.6], intensity: 1.6, range: 2.4}

# The blocks along the cross streets load as the camera nears them. Try `velocity: [20, 0, 0]`.
chunks:
  - &district
    position: [412.5, 0, -51.5]
    grid: {count: [9, 1, 4], spacing: [75, 0, 52]}
    size: [61, 25, 45]
    distance: 160
    objects:
      - {mesh: pavement, material: paving}
      - ring: {count: 2, radius: 12}
        hlod: {distance: 70, size: 60, error: 0.2}
        objects:
          - {positions: [[-18, 0, 0], [6, 0, 0]], objects: *tenement}
          - {positions: [[-6, 0, 0], [18, 0, 0]], objects: *mansion}
  - {<<: *district, position: [-412.5, 0, -51.5]}
