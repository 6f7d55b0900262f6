# What a profile has until it says otherwise: a modest Vulkan 1.1 device.
# Source of limits and formats: Khronos Vulkan-Profiles, VP_ANDROID_vulkan_profile_2021.json; of
# `views`, VP_LUNARG_desktop_baseline.json.
vulkan: 1.1
stages: []
tile_bits: 0
tile_slot_bits: 32 # Mali's. Source: Mesa, src/panfrost/lib/pan_format.h.
tile_buffer_bytes: 0
tile_bytes: 0
# The Adreno 640's, for a profile that has `tile_bytes`. Source: Mesa, src/freedreno/common.
bins:
  reserved: 0
  reserved_to_resolve: 32KiB
  alignment: [32, 16]
  max_extent: [1024, 1024]
  pipes: 32
  price: 32KiB # assumed: what a phone's memory moves in the 2 microseconds that a replay may take
max_attachments: 8 # assumed; it is of a merged render pass, whose subpasses may each use fewer
scalar_loads: true
extent: [1920, 1080]
present_format: R8G8B8A8_SRGB

limits:
  extent: 4096
  samples: 4
  views: 6
  descriptor_sets: 4
  push_constant_bytes: 128
  storage_buffers: 4
  storage_images: 4
  sampled_images: 16
  uniform_buffers: 12
  input_attachments: 8 # assumed, to match max_attachments
  samplers: 16
  color_attachments: 8 # assumed, likewise
  layers: 256
  extent_3d: 512
  uniform_bytes: 16384
  storage_bytes: 134217728
  vertex_inputs: 16
  varyings: 16
  group_invocations: 128
  shared_bytes: 16384

formats:
  R8_UNORM: &color [sample, filter, attach, blend, multisample]
  R8G8_UNORM: *color
  R8G8B8A8_SRGB: *color
  B8G8R8A8_UNORM: *color
  B8G8R8A8_SRGB: *color
  A8B8G8R8_UNORM_PACK32: *color
  A8B8G8R8_SRGB_PACK32: *color
  R5G6B5_UNORM_PACK16: *color
  A1R5G5B5_UNORM_PACK16: *color
  A2B10G10R10_UNORM_PACK32: *color
  R16_SFLOAT: *color
  R16G16_SFLOAT: *color
  R8G8B8A8_UNORM: &all [sample, filter, attach, blend, storage, multisample]
  R16G16B16A16_SFLOAT: *all
  R8_SNORM: &texture [sample, filter]
  R8G8_SNORM: *texture
  A8B8G8R8_SNORM_PACK32: *texture
  B4G4R4A4_UNORM_PACK16: *texture
  B10G11R11_UFLOAT_PACK32: *texture
  E5B9G9R9_UFLOAT_PACK32: *texture
  R8G8B8A8_SNORM: [sample, filter, storage]
  R8_UINT: &integer [sample, attach]
  R8_SINT: *integer
  R8G8_UINT: *integer
  R8G8_SINT: *integer
  A8B8G8R8_UINT_PACK32: *integer
  A8B8G8R8_SINT_PACK32: *integer
  A2B10G10R10_UINT_PACK32: *integer
  R16_UINT: *integer
  R16_SINT: *integer
  R16G16_UINT: *integer
  R16G16_SINT: *integer
  R8G8B8A8_UINT: &data [sample, attach, storage]
  R8G8B8A8_SINT: *data
  R16G16B16A16_UINT: *data
  R16G16B16A16_SINT: *data
  R32_UINT: *data
  R32_SINT: *data
  R32G32_UINT: *data
  R32G32_SINT: *data
  R32G32B32A32_UINT: *data
  R32G32B32A32_SINT: *data
  R32_SFLOAT: [sample, attach, storage, multisample]
  R32G32_SFLOAT: *data
  R32G32B32A32_SFLOAT: *data
  D16_UNORM: &depth [sample, attach, multisample]
  D32_SFLOAT: *depth # attaching is assumed: a device may attach X8_D24_UNORM_PACK32 instead
  D24_UNORM_S8_UINT: *depth # on every Android device. Source: github.com/gpuweb/gpuweb, pull 1888.
