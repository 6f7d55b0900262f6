# 384 variants of two stages. Most keywords touch one stage, and half of the fragment stages repeat.
tilewright: 1
shaders:
  terrain:
    vertex: terrain.vert
    fragment: terrain.frag
    keywords: {CLIFFS: flag, SHADOWS: [NONE, HARD, SOFT], BUMPS: flag, RAIN: flag, SNOW: flag,
               LAMPS: flag, HAZE: flag, MORPH: flag}
