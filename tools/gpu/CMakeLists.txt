tw_library(tw_gpu SOURCES device.c resources.c LINK tw_support tw::vulkan)
if(TILEWRIGHT_SANITIZE)
  target_compile_definitions(tw_gpu PRIVATE TW_SANITIZE)
endif()
