tw_test(examples LINK tw::jansson COMMAND SLOW RELEASE)
target_compile_definitions(manual_examples_test PRIVATE
  TW_VULKAN_INCLUDE_DIR="${TW_vulkan_headers_INCLUDE_DIR}")
