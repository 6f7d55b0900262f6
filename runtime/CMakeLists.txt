# The library that games link. It uses the pack reader and Vulkan's headers, and nothing else.
tw_library(tw_runtime
  SOURCES barriers.c build.c choose.c commands.c compile.c descriptors.c device.c features.c
          forms.c frame.c graph.c heap.c host.c imports.c layouts.c owner.c pack.c passes.c pipelines.c place.c queries.c
          raster.c record.c render_pass.c request.c requirements.c select.c settings.c sizes.c
          table.c targets.c transfers.c usage.c views.c
          $<TARGET_OBJECTS:tw_pack_reader>
  LINK tw::zstd tw::vulkan_headers)
target_include_directories(tw_runtime PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(tw_runtime PROPERTIES OUTPUT_NAME tilewright POSITION_INDEPENDENT_CODE ON)
add_library(Tilewright::runtime ALIAS tw_runtime)
