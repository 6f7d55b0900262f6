tw_test(cull LINK tw_scene)
tw_test(depth_buffer LINK tw_scene)
tw_test(gaps LINK tw_scene)

if(NOT TILEWRIGHT_COMPILER)
  return()
endif()

tw_test(chunks SOURCES rig.c spy.c LINK tw_scene_file tw_gpu tw_test_heap COMMAND)
tw_test(hlod SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(occlusion SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(draw SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(failure SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(mirrored SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)
tw_test(override SOURCES rig.c spy.c LINK tw_scene tw_gpu COMMAND)

# The same tests of the plain C that stands in for SSE and NEON.
foreach(name cull depth_buffer)
  add_executable(scene_plain_${name}_test ${name}_test.c ../../scene/cull/${name}.c)
  target_compile_definitions(scene_plain_${name}_test PRIVATE TW_NO_SIMD)
  target_link_libraries(scene_plain_${name}_test PRIVATE tw_testing tw_scene m)
  tw_language(scene_plain_${name}_test)
  add_test(NAME scene/plain_${name} COMMAND scene_plain_${name}_test)
endforeach()
