# 384 variants of one stage, no two of which give the same module.
tilewright: 1
shaders:
  pbr:
    fragment: pbr.frag
    keywords: {CLEARCOAT: flag, SHADOWS: [NONE, HARD, PCF], ENVIRONMENT: flag, NORMAL_MAP: flag,
               FOG: flag, OCCLUSION_MAP: flag, EMISSION_MAP: flag, ALPHA_TEST: flag}
