# Shaderlib's PBR material as a forward uber-shader, with shadows and up to eight lights.
tilewright: 1

resources:
  backbuffer: {import: present}
  shadow: {depth: 16, size: [2048, 2048]}
  depth: {depth: 24}

passes:
  - {name: shadow, depth: shadow, shaders: [lit]}
  - {name: forward, sample: [shadow], color: [backbuffer], depth: depth, shaders: [lit]}

shaders:
  lit:
    vertex: <tw/lit.vert>
    fragment: <tw/lit.frag>
    keywords:
      LIGHTS: [0, 1, 2, 8]
      SHADOWS: [NONE, PCF, PCSS]
      NORMAL_MAP: flag
      EMISSION: flag
      ALPHA_TEST: flag
      TW_GLASS: flag
      SKINNED: flag
    budget: {variants: 512, bytes: 16MiB}
