# Formats and limits are those of Android's baseline: see common/vulkan.yaml.
summary: What nearly every Vulkan phone can do
tags: [tiler, mobile]
extent: [2400, 1080] # assumed: a common phone screen

# The device may be of either family, so a plan keeps to both tiles.
# The smallest Mali's, the G71's. Source: Khronos Vulkan-Samples, samples/performance/subpasses.
tile_bits: 128
max_attachments: 8
# The Adreno 640's. Bins are only counted, since Mali would pay in traffic for having fewer.
tile_bytes: 1MiB
bins: {price: 0}

store_op_none: false # an extension before Vulkan 1.3
# Both families' kinds of warning apply.
lrz: true
afbc: true

# Source: Khronos Vulkan-Profiles, VP_ANDROID_vulkan_profile_2021.json.
limits:
  input_attachments: 4
  color_attachments: 4
