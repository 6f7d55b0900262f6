tw_test(cull LINK tw_scene)

if(NOT TILEWRIGHT_COMPILER)
  return()
endif()

tw_test(draw SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(failure SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(mirrored SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(override SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(volumes SOURCES rig.c spy.c LINK tw_test_images tw_scene tw_gpu COMMAND)

# The same test of the plain C that stands in for SSE and NEON.
add_executable(scene_plain_cull_test cull_test.c ../../scene/cull/cull.c)
target_compile_definitions(scene_plain_cull_test PRIVATE TW_NO_SIMD)
target_link_libraries(scene_plain_cull_test PRIVATE tw_testing tw_scene m)
tw_language(scene_plain_cull_test)
add_test(NAME scene/plain_cull COMMAND scene_plain_cull_test)
