# 384 variants of one stage, no two of which give the same module.
tilewright: 1
shaders:
  terrain:
    fragment: terrain.frag
    keywords: {CLIFFS: flag, SHADOWS: [NONE, HARD, SOFT], BUMPS: flag, RAIN: flag, SNOW: flag,
               LIGHT_MAP: flag, LAMPS: flag, HAZE: flag}
