tw_library(tw_scene_file
  SOURCES cameras.c images.c lighting.c materials.c meshes.c model_trial.c models.c motion.c
          objects.c patterns.c placement.c probes.c scene_file.c shapes.c textures.c values.c volumes.c
          geometry/heights.c geometry/noise.c geometry/transforms.c geometry/triangles.c
  LINK tw_baker tw_support Tilewright::scene tw::png tw::xxhash m)
if(TILEWRIGHT_SANITIZE)
  target_compile_definitions(tw_scene_file PRIVATE TW_SANITIZE)
endif()

# Large worlds. Only the command links meshoptimizer: the scene library takes finished stand-ins.
target_sources(tw_scene_file PRIVATE chunks.c content.c hlod.c occluders.c simplify.c stand_ins.c
                                     geometry/boxes.c)
find_path(TW_meshoptimizer_INCLUDE_DIR meshoptimizer.h)
find_library(TW_meshoptimizer_LIBRARY meshoptimizer)
if(TW_meshoptimizer_INCLUDE_DIR AND TW_meshoptimizer_LIBRARY)
  target_compile_definitions(tw_scene_file PRIVATE TW_HAS_MESHOPTIMIZER)
  target_include_directories(tw_scene_file PRIVATE "${TW_meshoptimizer_INCLUDE_DIR}")
  target_link_libraries(tw_scene_file PRIVATE "${TW_meshoptimizer_LIBRARY}")
endif()

find_package(assimp 5.2 QUIET)
if(assimp_FOUND)
  set(TW_RUN_HAS_ASSIMP ON CACHE INTERNAL "")
  target_compile_definitions(tw_scene_file PRIVATE TW_HAS_ASSIMP)
  target_sources(tw_scene_file PRIVATE import.c import_animation.c import_lines.c import_materials.c)
  target_link_libraries(tw_scene_file PRIVATE assimp::assimp)
endif()

find_path(TW_turbojpeg_INCLUDE_DIR turbojpeg.h)
find_library(TW_turbojpeg_LIBRARY turbojpeg)
if(TW_turbojpeg_INCLUDE_DIR AND TW_turbojpeg_LIBRARY)
  set(TW_RUN_HAS_TURBOJPEG ON CACHE INTERNAL "")
  target_compile_definitions(tw_scene_file PRIVATE TW_HAS_TURBOJPEG)
  target_include_directories(tw_scene_file PRIVATE "${TW_turbojpeg_INCLUDE_DIR}")
  target_link_libraries(tw_scene_file PRIVATE "${TW_turbojpeg_LIBRARY}")
endif()
