# Occlusion culling on the GPU: writes the draws of the objects that `hiz` doesn't hide to `visible`.
#     - {use: <tw/cull.yaml>}
#     - {name: gbuffer, indirect: [visible], vertices: [visible], draw: {...}, ...}
#
# With a pyramid of this frame's depth it changes no pixel. Last frame's may hide something that has
# only now come into sight, so is best kept for choosing what a depth prepass draws.
tilewright: 1

inputs: [hiz]
parameters:
  last_frame: false # true where `hiz` is bound to `hiz.previous`
  bytes: 256KiB     # 20 a batch and 4 an object; batches that don't fit are drawn whole

resources:
  visible: {bytes: $bytes}

passes:
  - name: cull
    sample: [{resource: hiz, as: hiz}]
    storage_write: [{resource: visible, as: visible}]
    compute: cull.comp
    dispatch: [64, 1, 1]
    covers: true
    defines: {LAST_FRAME: $last_frame}
