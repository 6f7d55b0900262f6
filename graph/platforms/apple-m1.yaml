summary: Apple M1, through MoltenVK
extends: common/computer.yaml
tags: [tiler]

tile_bits: 512 # 64 bytes a sample. Source: Mesa, src/asahi/lib/agx_tilebuffer.c.

# Assumed.
extent: [2560, 1600] # the screen of the first M1 laptops
present_format: B8G8R8A8_SRGB
subgroups: true

# Source: Khronos Vulkan-Profiles, vp_gpuinfo_apple_m1_0_2_1911_osx_11_2.json.
max_attachments: 8
float16: true
limits:
  extent: 16384
  samples: 4
  descriptor_sets: 8
  push_constant_bytes: 4096
  storage_buffers: 31
  storage_images: 8
  sampled_images: 128
  uniform_buffers: 31
  input_attachments: 128
  samplers: 16
  color_attachments: 8
  layers: 2048
  extent_3d: 2048
  uniform_bytes: 4294967295
  storage_bytes: 4294967295
  vertex_inputs: 31
  varyings: 31
  group_invocations: 1024
  shared_bytes: 32768
