# 51,200 variants, no two of which give the same module.
tilewright: 1
shaders:
  pbr:
    fragment: pbr.frag
    keywords: {LIGHTS: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
                        19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36,
                        37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50],
               CLEARCOAT: flag, SHEEN: flag, ENVIRONMENT: flag, NORMAL_MAP: flag, FOG: flag,
               OCCLUSION_MAP: flag, EMISSION_MAP: flag, ALPHA_TEST: flag, VERTEX_COLOR: flag,
               DETAIL_MAP: flag}
