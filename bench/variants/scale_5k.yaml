# 5,120 variants, no two of which give the same module.
tilewright: 1
shaders:
  pbr:
    fragment: pbr.frag
    keywords: {LIGHTS: [1, 2, 3, 4, 5],
               CLEARCOAT: flag, SHEEN: flag, ENVIRONMENT: flag, NORMAL_MAP: flag, FOG: flag,
               OCCLUSION_MAP: flag, EMISSION_MAP: flag, ALPHA_TEST: flag, VERTEX_COLOR: flag,
               DETAIL_MAP: flag}
