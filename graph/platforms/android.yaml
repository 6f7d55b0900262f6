# Formats and limits are the least that Vulkan allows (common/vulkan.yaml). That leaves out
# rendering to B10G11R11_UFLOAT_PACK32, which many Adreno 5xx and 6xx devices lack.
summary: What nearly every Vulkan phone can do
tags: [tiler, mobile]
extent: [2400, 1080] # a common phone screen

# The smallest tile budget of the families below, Mali-G71's.
# Source: Khronos Vulkan-Samples, samples/performance/subpasses.
tile_bits: 128
max_attachments: 8

store_op_none: false # an extension before Vulkan 1.3
# The device may be of either family, so both kinds of warning apply.
lrz: true
afbc: true
