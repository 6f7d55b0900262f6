# The optional library that fills `draw` passes. It drives a graph through the public API alone, and
# shares the runtime's code for allocations, messages and device memory.
tw_library(tw_scene
  SOURCES base/array.c base/geometry.c base/sort.c base/text.c
          cull/cull.c cull/tree.c
          gpu/device.c gpu/gpu_array.c
          content/clips.c content/lighting.c content/materials.c content/meshes.c content/objects.c
          content/parameters.c content/textures.c content/views.c content/volumes.c
          draw/batches.c draw/cameras.c draw/descriptors.c draw/draw_lights.c draw/draws.c
          draw/passes.c draw/pipelines.c draw/record.c draw/shadows.c draw/vertex_input.c
          probes/format.c probes/relight.c probes/stream.c
          frame.c scene.c
  LINK Tilewright::runtime $<$<NOT:$<BOOL:${MSVC}>>:m>)
target_link_libraries(tw_scene PRIVATE $<BUILD_INTERFACE:tw::xxhash_header>)
target_include_directories(tw_scene PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(tw_scene PROPERTIES OUTPUT_NAME tilewright_scene POSITION_INDEPENDENT_CODE ON)
add_library(Tilewright::scene ALIAS tw_scene)

# Large worlds.
target_sources(tw_scene PRIVATE base/gaps.c chunks/arrival.c chunks/chunks.c chunks/record.c
                                content/hlods.c content/occluders.c content/removal.c
                                cull/depth_buffer.c draw/occlusion.c)
