summary: Arm Mali-G71
extends: android
gpu: mali-g71

tile_bytes: 0

# Arm's driver; Mesa's PanVK merges no subpasses.
# Source: Khronos Vulkan-Samples, samples/performance/subpasses and samples/performance/afbc.
tile_bits: 128
max_attachments: 8
afbc: true
lrz: false

stages: [] # PanVK has none. Arm's driver is assumed to have tessellation and geometry.
scalar_loads: false # Source: the code that Mesa's compiler makes.

limits:
  input_attachments: 8 # assumed, from the 8 colour and input attachments that Mali merges
  color_attachments: 8 # likewise; PanVK has 4 on the G71
  # Assumed of Arm's driver. PanVK has 256 invocations.
  extent: 8192
  uniform_bytes: 65536
  group_invocations: 384
  shared_bytes: 32768

# Assumed. The runtime checks the device, and falls back to another format.
formats:
  B10G11R11_UFLOAT_PACK32: [sample, filter, attach, blend, multisample]
  D16_UNORM: &depth [sample, filter, attach, multisample]
  D24_UNORM_S8_UINT: *depth
