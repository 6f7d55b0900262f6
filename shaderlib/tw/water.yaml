# Draws the layer `water` over `hdr`: waves, foam, and a half-size copy of `hdr` to refract.
#     - {use: <tw/water.yaml>, with: {reflection: reflection_hdr, wakes: wakes}}
# Its meshes lie flat at `level`. For open sea, give the material the keyword OPEN_SEA and draw one
# fine, huge `plane`: its vertices are then spread over the screen.
tilewright: 1

inputs:
  hdr: hdr
  depth: depth
  reflection: null # drawn from a view mirrored in the water; without it, the sky is reflected
  wakes: null      # see <tw/wakes.yaml>
  shadow: null     # either of these
  cascades: null
parameters:
  level: 0
  wave_height: 0.11 # of the longest waves, in metres
  wavelength: 9
  color: 0.003, 0.05, 0.095 # of deep water
  clarity: 1.6, 6, 7.5       # the metres in which red, green and blue fall to 1 / e
  wave_trains: 20
  lights: 4 # for each draw: 0, 4 or 8
  compare: null # the depth test; left out, it suits the depth image

resources:
  refraction: {encoding: float, size: hdr * 0.5}

passes:
  - name: refraction
    sample: [{resource: hdr, as: source}, {resource: depth, as: depth}]
    color: [refraction]
    fullscreen: refraction.frag
    defines: {LEVEL: $level}
  - name: water
    read: [{resource: depth, as: depth}]
    sample: [refraction, reflection, wakes, shadow, cascades]
    color: [hdr]
    depth_test: depth
    state: {depth_compare: $compare}
    draw: {layers: [water], shader: water}
    defines:
      WAVE_HEIGHT: $wave_height
      WAVELENGTH: $wavelength
      WAVE_TRAINS: $wave_trains
      COLOR: $color
      CLARITY: $clarity
      LIGHTS: $lights

shaders:
  water: {vertex: water.vert, fragment: water.frag, keywords: {OPEN_SEA: flag}}

overrides:
  mobile:
    parameters: {wave_trains: 14}
