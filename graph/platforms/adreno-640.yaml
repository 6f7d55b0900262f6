summary: Qualcomm Adreno 640
extends: android

# Adreno has no budget for a pixel: it shrinks its bins to fit 1 MiB of tile memory (source: Linux,
# drivers/gpu/drm/msm/adreno/a6xx_catalog.c). 256 bits is our own choice, and keeps a bin with
# 32-bit depth above 160x160 pixels.
tile_bits: 256
max_attachments: 8
store_op_none: true # VK_QCOM_render_pass_store_ops; the runtime stores instead without it
lrz: true # Source: Mesa, docs/drivers/freedreno/hw/lrz.rst.
afbc: false
subgroups: true

formats:
  D16_UNORM: &depth [sample, filter, attach, multisample]
  D24_UNORM_S8_UINT: *depth
