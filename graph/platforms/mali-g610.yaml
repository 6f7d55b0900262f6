# "Mesa" marks what the PanVK driver of Mesa 26.1 reports, and "Arm" what is known of the driver
# that phones ship with. That is assumed to match Mesa, except where this says otherwise. The
# runtime checks the device.
summary: Arm Mali-G610
extends: mali-g76
gpu: mali-g610

# Arm: it merges subpasses within 256 bits, as on the G76. Mesa merges none: see docs/platforms.md.
tile_bits: 256

# Mesa.
vulkan: 1.3
store_op_none: true
float16: true
subgroups: true
limits:
  extent: 16383
  samples: 16
  views: 8
  descriptor_sets: 7
  push_constant_bytes: 256
  storage_buffers: 1048576
  storage_images: 1048576
  sampled_images: 1048576
  uniform_buffers: 1048576
  input_attachments: 9
  samplers: 1048576
  color_attachments: 8
  extent_3d: 512
  vertex_inputs: 16
  varyings: 32
  group_invocations: 1024
  shared_bytes: 32768
  # Arm: assumed. Mesa has more of each.
  layers: 256
  uniform_bytes: 65536
  storage_bytes: 134217728

# Mesa. It also filters and blends 32-bit floats, and renders to E5B9G9R9_UFLOAT_PACK32 and to
# formats of three bytes, none of which is assumed of Arm's driver.
formats:
  R8_UNORM: &all [sample, filter, attach, blend, storage, multisample]
  R8G8_UNORM: *all
  R8_SNORM: *all
  R8G8_SNORM: *all
  R8G8B8A8_SNORM: *all
  A2B10G10R10_UNORM_PACK32: *all
  B10G11R11_UFLOAT_PACK32: *all
  R16_UNORM: *all
  R16G16_UNORM: *all
  R16G16B16A16_UNORM: *all
  R16_SNORM: *all
  R16G16_SNORM: *all
  R16G16B16A16_SNORM: *all
  R16_SFLOAT: *all
  R16G16_SFLOAT: *all
  R8_UINT: &data [sample, attach, storage, multisample]
  R8_SINT: *data
  R8G8_UINT: *data
  R8G8_SINT: *data
  R8G8B8A8_UINT: *data
  R8G8B8A8_SINT: *data
  R16_UINT: *data
  R16_SINT: *data
  R16G16_UINT: *data
  R16G16_SINT: *data
  R16G16B16A16_UINT: *data
  R16G16B16A16_SINT: *data
  R32_UINT: *data
  R32_SINT: *data
  R32G32_UINT: *data
  R32G32_SINT: *data
  R32G32B32A32_UINT: *data
  R32G32B32A32_SINT: *data
  R32G32_SFLOAT: *data
  R32G32B32A32_SFLOAT: *data
  D32_SFLOAT_S8_UINT: [sample, attach, multisample]
