set(recipes "${PROJECT_SOURCE_DIR}/examples/recipes")

# recipe(NAME file...): a folder of examples/recipes, which sees only the public headers.
function(recipe name)
  list(TRANSFORM ARGN PREPEND "${recipes}/${name}/")
  tw_library(recipe_${name} SOURCES ${ARGN} LINK Tilewright::runtime tw::vulkan)
  set_target_properties(recipe_${name} PROPERTIES INCLUDE_DIRECTORIES "")
  target_compile_options(recipe_${name} PRIVATE -O0)
endfunction()

tw_library(tw_test_game SOURCES game.c boxes.c LINK tw_test_packs tw_test_images tw_gpu)

recipe(prepass prepass.c)
tw_test(prepass LINK recipe_prepass tw_test_game COMMAND)

recipe(atlas shadows.c)
tw_test(atlas LINK recipe_atlas tw_test_game COMMAND)

recipe(android display.c)
tw_test(android SOURCES phone.c LINK recipe_android tw_test_game COMMAND)

# Debian's lavapipe has no descriptor indexing.
recipe(bindless sprites.c)
tw_test(bindless LINK recipe_bindless tw_test_game COMMAND SDK)

tw_find(imgui HEADER imgui.h SUFFIX imgui LIBRARY imgui)
tw_find(stb HEADER stb_truetype.h SUFFIX stb LIBRARY stb)
recipe(imgui ui.cpp)
target_link_libraries(recipe_imgui PUBLIC tw::imgui tw::stb)
target_include_directories(recipe_imgui SYSTEM PUBLIC "${TW_imgui_INCLUDE_DIR}/backends")
tw_test(imgui SOURCES menu.cpp LINK recipe_imgui tw_test_game COMMAND)

# The old renderer's shaders do not go through Tilewright.
find_program(TW_GLSLC glslc REQUIRED)
recipe(migration old_renderer.c stages.c)
target_include_directories(recipe_migration PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
foreach(shader ../world.vert scene.frag screen.vert glow.frag tonemap.frag)
  get_filename_component(name ${shader} NAME)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND "${TW_GLSLC}" -mfmt=num "${recipes}/migration/${shader}" -o ${name}.inc
    DEPENDS "${recipes}/migration/${shader}" VERBATIM)
  target_sources(recipe_migration PRIVATE ${name}.inc)
endforeach()
tw_test(migration LINK recipe_migration tw_test_game COMMAND)

# Sanitized libraries link only into sanitized programs, and tests marked SDK don't run here.
if(TILEWRIGHT_SANITIZE)
  return()
endif()

tw_test(tutorial LINK tw_test_game COMMAND SLOW RELEASE)
target_compile_definitions(recipes_tutorial_test PRIVATE TW_BUILD_DIR="${PROJECT_BINARY_DIR}")
set_tests_properties(recipes/tutorial PROPERTIES RESOURCE_LOCK install)

# VMA comes with scripts/sdk, which the usual build does without. So a test builds this one.
set(sdk "$ENV{TILEWRIGHT_SDK}")
if(NOT sdk)
  set(sdk "${PROJECT_SOURCE_DIR}/build-sdk")
endif()
file(CONFIGURE OUTPUT vma.cpp CONTENT "#define VMA_IMPLEMENTATION\n#include <vk_mem_alloc.h>\n")
recipe(vma allocator.c)
target_sources(recipe_vma PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/vma.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/vma.cpp" PROPERTIES COMPILE_OPTIONS -UNDEBUG)
target_include_directories(recipe_vma SYSTEM PUBLIC "${sdk}/include/vma")
tw_test(vma LINK recipe_vma tw_test_game COMMAND SDK)
set_target_properties(recipe_vma recipes_vma_test PROPERTIES EXCLUDE_FROM_ALL ON)
tw_register_test(recipes/build_vma SDK
  RUN tw_cmake --build "${PROJECT_BINARY_DIR}" --target recipes_vma_test)
add_executable(tw_cmake IMPORTED)
set_target_properties(tw_cmake PROPERTIES IMPORTED_LOCATION "${CMAKE_COMMAND}")
set_tests_properties(recipes/build_vma PROPERTIES FIXTURES_SETUP vma)
set_tests_properties(recipes/vma PROPERTIES FIXTURES_REQUIRED vma)
