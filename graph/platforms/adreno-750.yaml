# "Mesa" marks what the Turnip driver of Mesa 26.1 reports or does. Qualcomm's own driver is assumed
# to match it, except where this says otherwise. The runtime checks the device.
summary: Qualcomm Adreno 750
extends: adreno-640
gpu: adreno-750

# Mesa: src/freedreno/common. Part of GMEM is a cache of vertex attributes.
tile_bytes: 3MiB
bins:
  reserved: 288KiB
  reserved_to_resolve: 336KiB
  alignment: [96, 32]
  max_extent: [2016, 2032]

# Mesa.
vulkan: 1.3
subgroups: true
limits:
  descriptor_sets: 7
  push_constant_bytes: 256
  storage_buffers: 16777216
  storage_images: 16777216
  sampled_images: 16777216
  uniform_buffers: 16777216
  samplers: 16777216

# Mesa. It also filters and blends 32-bit floats, and renders to E5B9G9R9_UFLOAT_PACK32, none of
# which is assumed of Qualcomm's driver.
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
