# A plain forward frame, and each effect alone in its two forms.
tilewright: 1
use: [<tw/lit.yaml>]

options:
  effect: [none, skin, depth_of_field, motion_blur]
  desktop_form: [false, true]
parameters: {skin: {}, lens: {}}

resources:
  backbuffer: {import: present}
  depth: {depth: 24}
  motion: {channels: 2, encoding: float}
  hdr: {channels: 3, encoding: ufloat, bits: 5}

shaders:
  lit: {keywords: {NORMAL_MAP: null, ALPHA_TEST: null, EMISSION: null, LIGHTS: null, SHADOWS: null}}

passes:
  - {name: opaque, color: [hdr], depth: depth, draw: {shader: lit}}
  - {use: <tw/skin.yaml>, when: effect == skin, with: $skin}
  - {use: <tw/depth_of_field.yaml>, when: effect == depth_of_field, with: $lens}
  - {use: <tw/motion_blur.yaml>, when: effect == motion_blur, with: {motion: motion}}
  - use: <tw/tonemap.yaml>

overrides:
  effect == motion_blur:
    passes: {opaque: {color: [hdr, motion], defines: {TW_MOTION: 1}}}
  desktop_form:
    parameters: {skin: {screen_space: true}, lens: {shrink: 2, taps: 64}}
