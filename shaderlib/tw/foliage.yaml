# The `foliage` shader: plants that sway in the wind and let sunlight through.
#     use: [<tw/foliage.yaml>]
# A vertex's alpha says how stiff it is: 1 stays put, and 0 sways the most.
tilewright: 1

parameters:
  sway: 0.35 # in metres; give meshes as much `margin`
  translucency: 0.7
  lights: 4 # for each draw: 0, 4 or 8

shaders:
  foliage:
    vertex: foliage.vert
    fragment: foliage.frag
    keywords: {ALPHA_TEST: flag}
    defines: {SWAY: $sway, TRANSLUCENCY: $translucency, LIGHTS: $lights}
