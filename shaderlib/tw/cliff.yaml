# The `cliff` shader: layered rock in the material's colour, with grass where it is level and high,
# and sand where it is level and low. Where vertex alpha is 0 it stays bare. It needs no texture
# coordinates.
#     use: [{file: <tw/cliff.yaml>, with: {grass_height: 4}}]
tilewright: 1

parameters:
  level: 0 # of the water, which darkens the rock
  scattering: 0 # how fast, a metre, that water spreads sunlight into shadows; forward passes only
  sand_height: 1.2
  grass_height: 2.5
  grass_slope: 40 # the steepest, in degrees
  grass: 0.075, 0.115, 0.025
  sand: 0.62, 0.52, 0.35
  lights: 4 # for each draw: 0, 4 or 8

shaders:
  cliff:
    vertex: lit.vert
    fragment: cliff.frag
    defines:
      LEVEL: $level
      SCATTERING: $scattering
      SAND_HEIGHT: $sand_height
      GRASS_HEIGHT: $grass_height
      GRASS_SLOPE: $grass_slope
      GRASS: $grass
      SAND: $sand
      LIGHTS: $lights
