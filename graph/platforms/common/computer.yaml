# The formats that desktop GPUs and Apple's are assumed to add. The runtime checks the device.
formats:
  R8_UNORM: &all [sample, filter, attach, blend, storage, multisample]
  R8G8_UNORM: *all
  R8_SNORM: *all
  R8G8_SNORM: *all
  R8G8B8A8_SNORM: *all
  A2B10G10R10_UNORM_PACK32: *all
  B10G11R11_UFLOAT_PACK32: *all
  R16_UNORM: *all
  R16_SNORM: *all
  R16G16_UNORM: *all
  R16G16_SNORM: *all
  R16G16B16A16_UNORM: *all
  R16G16B16A16_SNORM: *all
  R16_SFLOAT: *all
  R16G16_SFLOAT: *all
  R32_SFLOAT: *all
  R32G32_SFLOAT: *all
  R32G32B32A32_SFLOAT: *all
  R8_UINT: &integer [sample, attach, storage, multisample]
  R8_SINT: *integer
  R8G8_UINT: *integer
  R8G8_SINT: *integer
  R8G8B8A8_UINT: *integer
  R8G8B8A8_SINT: *integer
  R16_UINT: *integer
  R16_SINT: *integer
  R16G16_UINT: *integer
  R16G16_SINT: *integer
  R16G16B16A16_UINT: *integer
  R16G16B16A16_SINT: *integer
  R32_UINT: *integer
  R32_SINT: *integer
  R32G32_UINT: *integer
  R32G32_SINT: *integer
  R32G32B32A32_UINT: *integer
  R32G32B32A32_SINT: *integer
  D16_UNORM: &depth [sample, filter, attach, multisample]
  D32_SFLOAT: *depth
  D32_SFLOAT_S8_UINT: *depth
  D24_UNORM_S8_UINT: [] # not counted on: AMD's and Apple's GPUs tend to lack it
