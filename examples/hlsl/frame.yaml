# A phone's forward renderer in HLSL, written as an engine would have it. No shader includes a file
# of Tilewright's: `binds` ties their own declarations to the frame's images.
tilewright: 1

resources:
  backbuffer: {import: present, format: R8G8B8A8_SRGB}
  shadow: {depth: 16, size: [2048, 2048], sampler: {compare: less_or_equal}}
  depth: {depth: 24, samples: 4}
  hdr: {channels: 3, encoding: ufloat, bits: 5, samples: 4, clear: [0.35, 0.55, 0.9]}

shaders:
  forward:
    vertex: {file: ForwardLit.hlsl, entry: LitVertex}
    fragment: {file: ForwardLit.hlsl, entry: LitFragment}
    keywords:
      ALPHA_TEST: flag
      EMISSION: flag
      LIGHTS: [4, 0]
      FOG: {values: flag, specialization: true}
    unroll: {_Lights: 4}
  caster:
    vertex: {file: ShadowCaster.hlsl, entry: ShadowVertex}

passes:
  - name: shadow
    depth: shadow
    draw: {layers: [opaque], shader: caster, view: sun}

  - name: forward
    sample: [{resource: shadow, binds: _ShadowMap}]
    color: [hdr]
    depth: depth
    draw: {layers: [opaque], shader: forward}
    keywords: {FOG: true}

  - name: tonemap
    read: [{resource: hdr, binds: _SceneColor}]
    color: [backbuffer]
    fullscreen: {file: Tonemap.hlsl, entry: Tonemap}
