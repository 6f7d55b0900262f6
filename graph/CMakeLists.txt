tw_library(tw_graph
  SOURCES format.c frame.c keys.c platform.c platform_keys.c stage.c texel.c values.c
          read/action.c read/arithmetic.c read/check.c read/compose.c read/defines.c
          read/description.c read/entries.c read/options.c read/parameters.c read/pass.c
          read/placement.c read/resource.c read/reversed_depth.c read/settings.c read/shader.c read/size.c read/slips.c
          read/sources.c read/state.c read/uses.c
  LINK tw_support tw::vulkan_headers)
