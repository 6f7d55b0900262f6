# All that stands above the water, as one view sees it.
tilewright: 1

inputs: [cascades] # null for no shadows
parameters: {samples: 1}

use:
  - <tw/lit.yaml>
  - {file: <tw/foliage.yaml>, with: {lights: 0}}
  - {file: <tw/cliff.yaml>, with: {lights: 0, grass_slope: 46, scattering: 0.4}}
  - {file: <tw/livery.yaml>, with: {lights: 0}}
  - {file: <tw/window.yaml>, with: {lights: 0}}

resources:
  hdr: {channels: 3, encoding: ufloat, bits: 5, samples: $samples}
  depth: {depth: 24, samples: $samples}

passes:
  - name: opaque
    sample: [cascades]
    color: [hdr]
    depth: depth
    shaders: [lit, foliage, cliff, livery, window] # each material names one
    keywords: {LIGHTS: 4, SHADOWS: PCF}
    draw: {layers: [opaque], sort: front_to_back}
  - {use: <tw/sky.yaml>, with: {clouds: 0}}
  - {use: <tw/cloud_cards.yaml>}
