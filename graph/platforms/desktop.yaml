summary: An immediate-mode GPU from AMD, Intel or NVIDIA
extends: common/computer.yaml
tags: []
tile_bits: 0
tile_slot_bits: 0

# Assumed.
extent: [1920, 1080]
present_format: B8G8R8A8_SRGB
vulkan: 1.3
store_op_none: true # part of Vulkan 1.3
subgroups: true
stages: [tessellation, geometry, task, mesh, ray_tracing] # the runtime checks the device

# Source: Khronos Vulkan-Profiles, VP_LUNARG_desktop_baseline.json, the 2022 profile.
max_attachments: 8
limits:
  extent: 16384
  samples: 8 # assumed; that profile, which includes Apple's GPUs, has 4
  descriptor_sets: 8
  push_constant_bytes: 128
  storage_buffers: 31
  storage_images: 8
  sampled_images: 128
  uniform_buffers: 15
  input_attachments: 7
  samplers: 64 # that profile has Apple's 16; of its other devices, Intel's on Windows have fewest
  color_attachments: 8
  layers: 2048
  extent_3d: 2048
  uniform_bytes: 65536
  storage_bytes: 1073741820
  vertex_inputs: 28
  varyings: 29
  group_invocations: 1024
  shared_bytes: 32768
