# The optional library that fills `draw` passes. It uses the runtime's public API alone.
tw_library(tw_scene
  SOURCES batches.c clips.c cull.c descriptors.c device.c draw_lights.c draws.c frame.c geometry.c
          host.c lighting.c materials.c meshes.c objects.c passes.c pipelines.c record.c scene.c
          shadows.c sort.c store.c textures.c tree.c views.c
  LINK Tilewright::runtime $<$<NOT:$<BOOL:${MSVC}>>:m>)
target_include_directories(tw_scene PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(tw_scene PROPERTIES OUTPUT_NAME tilewright_scene POSITION_INDEPENDENT_CODE ON)
add_library(Tilewright::scene ALIAS tw_scene)
