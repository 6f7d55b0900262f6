tw_library(tw_gpu
  SOURCES commands.c device.c extensions.c features.c queues.c resources.c structures.c
  LINK tw_support Tilewright::runtime tw::vulkan)
if(TILEWRIGHT_SANITIZE)
  target_compile_definitions(tw_gpu PRIVATE TW_SANITIZE)
endif()
