summary: An immediate-mode GPU from AMD, Intel or NVIDIA
extends: common/computer.yaml
tags: []
extent: [1920, 1080]
present_format: B8G8R8A8_SRGB

vulkan: 1.3
tile_bits: 0
max_attachments: 8
store_op_none: true # part of Vulkan 1.3
subgroups: true

limits:
  extent: 16384
  samples: 8
  descriptor_sets: 8
  storage_buffers: 31
  storage_images: 8
  sampled_images: 128
  input_attachments: 8
