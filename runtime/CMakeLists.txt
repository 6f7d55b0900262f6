# The library that games link. It uses the pack reader and Vulkan's headers, and nothing else.
# Each folder uses only those above it in this list, and the files at the top use them all.
set(base host.c lock.c nearest.c options.c pack.c requirements.c result.c setting_list.c)
set(device adapter.c arena.c choose_pack.c device.c features.c formats.c functions.c memory.c
           local_read.c open.c prepare.c rate_maps.c refusals.c support.c table.c)
set(state calls.c retire.c)
set(resources backings.c blit_support.c clear_values.c constants.c describe.c fusion_blocks.c given_sizes.c gates.c heap.c
              housing.c imports.c lanes.c lasting.c place.c plan_resources.c read_backs.c refit.c scales.c sizes.c
              stand_ins.c targets.c turning.c viewports.c views.c)
set(pipelines blit_code.c blit_pipeline.c compile.c fixed_state.c forms.c layouts.c load_code.c
              modules.c pass_sets.c passes.c pipelines.c prepare_blits.c primitives.c rate_state.c render_pass.c
              one_rendering.c request.c select.c serve.c turn_code.c usage.c warm_up.c)
set(record after_step.c barriers.c bound_imports.c clears.c commands.c dispatch.c fused.c poison.c
           prologue.c raster.c rendering.c resample.c screen.c shader_blit.c fixups.c steps.c stretch.c
           handover.c local_read.c secondaries.c submissions.c surface.c timestamps.c transfers.c)
set(sources begin_frame.c build.c end_frame.c graph.c held_plans.c leave_out.c plan.c prepare.c
            queries.c settings.c switch.c values.c)
foreach(folder base device state resources pipelines record)
  list(TRANSFORM ${folder} PREPEND ${folder}/)
  list(APPEND sources ${${folder}})
endforeach()

tw_library(tw_runtime SOURCES ${sources} $<TARGET_OBJECTS:tw_pack_reader>
  LINK tw::zstd tw::vulkan_headers)
target_include_directories(tw_runtime PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(tw_runtime PROPERTIES OUTPUT_NAME tilewright POSITION_INDEPENDENT_CODE ON)
add_library(Tilewright::runtime ALIAS tw_runtime)

# It ships in apps, so a release is built for size, except for the files that run in every frame.
set(in_every_frame begin_frame.c end_frame.c record/barriers.c record/raster.c record/steps.c
                   resources/constants.c resources/lasting.c resources/views.c)
set_target_properties(tw_runtime tw_pack_reader PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
  target_compile_options(tw_pack_reader PRIVATE $<$<CONFIG:Release>:-Os>)
  target_compile_options(tw_runtime PRIVATE $<$<CONFIG:Release>:-Os>)
  set_source_files_properties(${in_every_frame} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
