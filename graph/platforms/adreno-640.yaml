# It keeps `android`'s lack of rendering to B10G11R11_UFLOAT_PACK32, as do many Adreno 6xx drivers.
# Source: github.com/gpuweb/gpuweb, issue 2648.
summary: Qualcomm Adreno 640
extends: android

# Adreno has no budget for a pixel: it shrinks its bins to fit 1 MiB of tile memory. Source: Linux,
# drivers/gpu/drm/msm/adreno/a6xx_catalog.c. 256 bits is our own choice, and keeps a bin with 32-bit
# depth above 160x160 pixels.
tile_bits: 256
lrz: true # Source: Mesa, docs/drivers/freedreno/hw/lrz.rst.
afbc: false

# Assumed, since they depend on the driver.
max_attachments: 8
store_op_none: true # the runtime stores instead where a driver lacks it

# Only compute shaders have subgroup operations before the Adreno 660. Source: Mesa's Turnip driver.
subgroups: false

limits:
  input_attachments: 8 # assumed
  group_invocations: 1024 # assumed; Turnip has 2048
  # Source: Mesa, src/freedreno/vulkan/tu_device.cc.
  extent: 16384
  color_attachments: 8
  layers: 2048
  extent_3d: 2048
  uniform_bytes: 65536
  vertex_inputs: 32
  varyings: 32
  shared_bytes: 32768

# Assumed. The runtime checks the device, and falls back to another format.
formats:
  D16_UNORM: &depth [sample, filter, attach, multisample]
  D24_UNORM_S8_UINT: *depth
