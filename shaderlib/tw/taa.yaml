# Temporal antialiasing of `hdr` into `taa`. The camera needs jitter.
#     - {use: <tw/taa.yaml>, with: {motion: motion}}
tilewright: 1

# `depth` gives the camera's motion wherever `motion` is zero or missing. Either may be null.
# Materials never write a zero. In a shader of your own, write tw_motion_vector of <tw/view.glsl>.
inputs: {hdr: hdr, depth: depth, motion: null}
parameters:
  weight: 0.1 # of the newest frame

resources:
  taa: {channels: 3, encoding: ufloat, bits: 5, size: hdr}

passes:
  - name: taa
    read: [{resource: depth, as: depth}, {resource: motion, as: motion}]
    sample: [{resource: hdr, as: source}, {resource: taa.previous, as: history}]
    color: [taa]
    fullscreen: taa.frag
    defines: {WEIGHT: $weight}
