# The `window` shader: a pane with glazing bars, whose lamp comes on as the sun sinks.
#     use: [<tw/window.yaml>]
# The lamp is the material's emission times the object's tint. The tint's alpha says how early it
# is lit: 1 is at `dusk`, and 0 is never.
tilewright: 1

parameters:
  dusk: 17   # the sun's elevation, in degrees, at which the first lamps come on
  bars: 0.04 # half their width, as a share of the pane's
  lights: 4  # for each draw: 0, 4 or 8

shaders:
  window:
    vertex: lit.vert
    fragment: window.frag
    defines: {DUSK: $dusk, BARS: $bars, LIGHTS: $lights}
