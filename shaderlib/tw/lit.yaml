# The `lit` shader, for forward, G-buffer and depth passes:
#     use: [<tw/lit.yaml>]
tilewright: 1

shaders:
  lit:
    vertex: lit.vert
    fragment: lit.frag
    keywords:
      NORMAL_MAP: flag
      ALPHA_TEST: flag
      EMISSION: flag
      SKINNED: flag
      LIGHTS: [4, 0, 8] # for each draw; a pass that reads `clusters` uses those instead
      SHADOWS: {values: [PCF, NONE, PCSS], fallback: PCF}

overrides:
  mobile:
    shaders: {lit: {keywords: {SHADOWS: {values: [PCF, NONE], fallback: PCF}}}}
