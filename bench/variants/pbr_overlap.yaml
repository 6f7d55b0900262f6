# 384 variants of two stages. Most keywords touch one stage, and half of the fragment stages repeat.
tilewright: 1
shaders:
  pbr:
    vertex: pbr.vert
    fragment: pbr.frag
    keywords: {CLEARCOAT: flag, SHADOWS: [NONE, HARD, PCF], ENVIRONMENT: flag, NORMAL_MAP: flag,
               FOG: flag, EMISSION_MAP: flag, ALPHA_TEST: flag, SKINNING: flag}
