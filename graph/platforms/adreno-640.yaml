# "Mesa" marks what the Turnip driver of Mesa 26.1 reports or does, and "Qualcomm" what is known or
# assumed of the driver that phones ship with. Where they differ, the profile has the lesser.
summary: Qualcomm Adreno 640
extends: android
gpu: adreno-640

# Mesa: there is no limit for a pixel, or on a render pass's attachments. Bins shrink to fit GMEM.
tile_bits: 0
tile_slot_bits: 0
tile_bytes: 1MiB # Source: Linux, drivers/gpu/drm/msm/adreno/a6xx_catalog.c.
bins: {price: 32KiB} # assumed; common/vulkan.yaml has the rest
max_attachments: 1024

lrz: true # Mesa: docs/drivers/freedreno/hw/lrz.rst
afbc: false

# Mesa. Qualcomm: assumed, since they depend on the driver's age.
store_op_none: true # the runtime stores instead where a driver lacks it
float16: true

# Mesa. Qualcomm: assumed.
stages: [tessellation, geometry]

# Mesa: only compute shaders have subgroup operations before the Adreno 660.
subgroups: false

# Qualcomm: Vulkan 1.1, and `android`'s descriptors and push constants. Mesa has 1.3 and far more.
limits:
  group_invocations: 1024 # Qualcomm: assumed. Mesa has 2048
  # Mesa.
  input_attachments: 8
  extent: 16384
  color_attachments: 8
  layers: 2048
  extent_3d: 2048
  uniform_bytes: 65536
  vertex_inputs: 32
  varyings: 32
  shared_bytes: 32768

# Mesa. It also renders to B10G11R11_UFLOAT_PACK32, which many of Qualcomm's drivers for the 6xx
# cannot. Source: github.com/gpuweb/gpuweb, issue 2648.
formats:
  D16_UNORM: &depth [sample, filter, attach, multisample]
  D24_UNORM_S8_UINT: *depth
