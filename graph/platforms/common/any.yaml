# What some device or other is assumed to do. A pinned format that a profile lacks gets a warning
# if it is here, and is an error if it isn't.
extends: computer.yaml
formats:
  R8_SRGB: &color [sample, filter, attach, blend, multisample]
  R8G8_SRGB: *color
  B5G6R5_UNORM_PACK16: *color
  R5G5B5A1_UNORM_PACK16: *color
  B5G5R5A1_UNORM_PACK16: *color
  R4G4B4A4_UNORM_PACK16: *color
  B4G4R4A4_UNORM_PACK16: *color
  A8B8G8R8_SNORM_PACK32: *color
  A2R10G10B10_UNORM_PACK32: *color
  A2B10G10R10_UINT_PACK32: [sample, attach, storage, multisample]
  X8_D24_UNORM_PACK32: &depth [sample, filter, attach, multisample]
  D16_UNORM_S8_UINT: *depth
  D24_UNORM_S8_UINT: *depth
  S8_UINT: [sample, attach, multisample]
