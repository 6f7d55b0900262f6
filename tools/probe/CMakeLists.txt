tw_library(tw_probe SOURCES family.c profile.c LINK tw_graph tw_mesa tw::vulkan)
