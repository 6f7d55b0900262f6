# The library that games link. It uses the pack reader and Vulkan's headers, and nothing else.
set(in_every_frame barriers.c frame.c raster.c record.c views.c)
tw_library(tw_runtime
  SOURCES ${in_every_frame} backings.c build.c calls.c choose.c commands.c compile.c descriptors.c
          device.c extras.c features.c forms.c graph.c heap.c host.c imports.c layouts.c load_code.c
          owner.c pack.c paint.c paint_code.c passes.c pipelines.c place.c queries.c render_pass.c
          rendering.c request.c requirements.c resample.c scales.c screen.c select.c settings.c
          sizes.c stretch.c table.c targets.c transfers.c turn_code.c usage.c
          $<TARGET_OBJECTS:tw_pack_reader>
  LINK tw::zstd tw::vulkan_headers)
target_include_directories(tw_runtime PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(tw_runtime PROPERTIES OUTPUT_NAME tilewright POSITION_INDEPENDENT_CODE ON)
add_library(Tilewright::runtime ALIAS tw_runtime)

# It ships in apps, so a release is built for size, except for the files that record frames.
set_target_properties(tw_runtime tw_pack_reader PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
  target_compile_options(tw_pack_reader PRIVATE $<$<CONFIG:Release>:-Os>)
  target_compile_options(tw_runtime PRIVATE $<$<CONFIG:Release>:-Os>)
  set_source_files_properties(${in_every_frame} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
