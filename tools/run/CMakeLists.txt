tw_library(tw_run
  SOURCES addresses.c dump.c headless.c picture.c placeholders.c player.c sizes.c values.c window.c
  LINK tw_gpu tw_graph tw_scene_file tw::png m)

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  set(TW_RUN_HAS_GLFW ON CACHE INTERNAL "")
  target_compile_definitions(tw_run PRIVATE TW_HAS_GLFW)
  target_link_libraries(tw_run PRIVATE glfw)
endif()
