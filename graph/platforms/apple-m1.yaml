# "Mesa" marks what the Honeykrisp driver of Mesa 26.1 reports or does, on Linux, and "MoltenVK"
# what Vulkan has over Apple's own driver. The limits are MoltenVK's, and five are lower in Mesa.
summary: Apple M1, through MoltenVK
extends: common/computer.yaml
gpu: apple-m1
tags: [tiler]

# Mesa: src/asahi/lib/agx_tilebuffer.c. The second leaves 448 bits at 2 samples, and 192 at 4.
tile_bits: 512
tile_buffer_bytes: 32767
tile_slot_bits: 0

# Assumed.
extent: [2560, 1600] # the screen of the first M1 laptops
present_format: B8G8R8A8_SRGB
store_op_none: false # of MoltenVK; Mesa has it

stages: [tessellation] # assumed of MoltenVK; Mesa has geometry stages too
subgroups: true # Mesa
scalar_loads: false # Mesa: the code that its compiler makes

# MoltenVK. Source: Khronos Vulkan-Profiles, vp_gpuinfo_apple_m1_0_2_1911_osx_11_2.json.
max_attachments: 8
float16: true
limits:
  extent: 16384
  samples: 4
  descriptor_sets: 8
  storage_buffers: 31
  storage_images: 8
  sampled_images: 128
  uniform_buffers: 31
  input_attachments: 128
  samplers: 16
  color_attachments: 8
  layers: 2048
  extent_3d: 2048
  group_invocations: 1024
  shared_bytes: 32768
  push_constant_bytes: 4096 # Mesa has 256
  uniform_bytes: 4294967295 # Mesa has 64 KiB
  storage_bytes: 4294967295 # Mesa has 2 GiB
  vertex_inputs: 31 # Mesa has 16
  varyings: 31 # Mesa has 29
