# Exposes, grades and tonemaps `hdr` into `backbuffer`:
#     - {use: <tw/tonemap.yaml>, with: {hdr: scene, bloom: bloom.mip0, contrast: 1.1}}
tilewright: 1

inputs: {hdr: hdr, backbuffer: backbuffer, bloom: null}
parameters:
  scaled: false # true where `hdr` is of another size than `backbuffer`
  exposure: 0   # in stops, on top of the scene's
  temperature: 0 # from -1, cool, to 1, warm
  contrast: 1
  saturation: 1
  shadow_tint: 1 # a factor, or three in quotes: "0.9, 1, 1.1"
  highlight_tint: 1
  vignette: 0 # how much darker the corners are, from 0 to 1
  bloom_strength: 0.3
  adjustable: false # true lets the scene library and its volumes adjust it at run time

passes:
  - name: tonemap
    read: [{resource: hdr, as: source}]
    sample: [{resource: bloom, as: bloom}]
    color: [backbuffer]
    fullscreen: tonemap.frag
    defines:
      EXPOSURE: $exposure
      TEMPERATURE: $temperature
      CONTRAST: $contrast
      SATURATION: $saturation
      SHADOW_TINT: $shadow_tint
      HIGHLIGHT_TINT: $highlight_tint
      VIGNETTE: $vignette
      BLOOM_STRENGTH: $bloom_strength
      TW_ADJUSTABLE: $adjustable

overrides:
  scaled:
    passes:
      tonemap:
        read: []
        sample: [{resource: hdr, as: scaled_source}, {resource: bloom, as: bloom}]
