tw_library(tw_run
  SOURCES
    dump.c
    headless.c
    picture.c
    player.c
    stage/heights.c
    stage/images.c
    stage/materials.c
    stage/meshes.c
    stage/models.c
    stage/motion.c
    stage/noise.c
    stage/objects.c
    stage/patterns.c
    stage/placement.c
    stage/setting.c
    stage/shapes.c
    stage/stage.c
    stage/textures.c
    stage/values.c
    stand_ins.c
    window.c
  LINK tw_gpu tw_graph Tilewright::scene tw::png tw::xxhash m)
if(TILEWRIGHT_SANITIZE)
  target_compile_definitions(tw_run PRIVATE TW_SANITIZE)
endif()

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  set(TW_RUN_HAS_GLFW ON CACHE INTERNAL "")
  target_compile_definitions(tw_run PRIVATE TW_HAS_GLFW)
  target_link_libraries(tw_run PRIVATE glfw)
endif()

find_package(assimp 5.2 QUIET)
if(assimp_FOUND)
  set(TW_RUN_HAS_ASSIMP ON CACHE INTERNAL "")
  target_compile_definitions(tw_run PRIVATE TW_HAS_ASSIMP)
  target_sources(tw_run PRIVATE stage/import.c stage/import_animation.c stage/import_materials.c)
  target_link_libraries(tw_run PRIVATE assimp::assimp)
endif()

find_path(TW_turbojpeg_INCLUDE_DIR turbojpeg.h)
find_library(TW_turbojpeg_LIBRARY turbojpeg)
if(TW_turbojpeg_INCLUDE_DIR AND TW_turbojpeg_LIBRARY)
  set(TW_RUN_HAS_TURBOJPEG ON CACHE INTERNAL "")
  target_compile_definitions(tw_run PRIVATE TW_HAS_TURBOJPEG)
  target_include_directories(tw_run PRIVATE "${TW_turbojpeg_INCLUDE_DIR}")
  target_link_libraries(tw_run PRIVATE "${TW_turbojpeg_LIBRARY}")
endif()
