# What find_package(Tilewright) reads: Tilewright::runtime, Tilewright::scene,
# Tilewright::tilewright (the command, if it was installed) and tilewright_add_pack().

include("${CMAKE_CURRENT_LIST_DIR}/Find.cmake")
tw_find(vulkan_headers HEADER vulkan/vulkan_core.h)
tw_find(zstd HEADER zstd.h LIBRARY zstd)

include("${CMAKE_CURRENT_LIST_DIR}/TilewrightTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddPack.cmake")
