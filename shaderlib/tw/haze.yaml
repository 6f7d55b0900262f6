# Adds to `hdr` the light that the air scatters from clustered lights: halos, and the beams of spots.
# It takes a few random samples of each light, for temporal antialiasing to smooth.
#     - {use: <tw/haze.yaml>}
tilewright: 1

inputs: [hdr, depth, clusters]
parameters:
  density: 0.01 # the share of light that a metre of air scatters
  samples: 3    # of each light

passes:
  - name: haze
    read: [{resource: depth, as: depth}]
    storage_read: [{resource: clusters, as: clusters}]
    color: [hdr]
    blend: add
    fullscreen: haze.frag
    defines: {DENSITY: $density, SAMPLES: $samples}
