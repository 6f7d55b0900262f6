tw_library(tw_graph
  SOURCES
    format.c
    keys.c
    platform.c
    values.c
  LINK tw_support tw::vulkan_headers)
