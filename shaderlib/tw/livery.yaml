# The `livery` shader: paintwork from one texture of masks, which every team shares.
#     use: [<tw/livery.yaml>]
# The masks are the material's `surface_texture`, and its three parameters are colours. Over its own
# colour, red lays the first and green the second. The third goes where blue, a pattern, meets
# alpha, its place. Parts whose vertex alpha is 0 keep their vertex colour.
tilewright: 1

parameters:
  lights: 4 # for each draw: 0, 4 or 8

shaders:
  livery: {vertex: lit.vert, fragment: livery.frag, defines: {LIGHTS: $lights}}
