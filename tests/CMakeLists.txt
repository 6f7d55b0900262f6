include("${PROJECT_SOURCE_DIR}/cmake/Tests.cmake")

# A hundred programs are linked here, many with all the shader tools, and gold does it faster.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold TW_HAS_GOLD)
if(TW_HAS_GOLD)
  add_link_options(-fuse-ld=gold)
endif()

tw_library(tw_testing SOURCES testing.c LINK tw_support tw::cmocka)
target_compile_definitions(tw_testing PUBLIC TW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             TW_COMMAND="$<TARGET_FILE:tilewright>")
target_compile_definitions(tw_testing PRIVATE TW_FUZZABLE_DIR="${CMAKE_CURRENT_BINARY_DIR}")

# A cross build has the libraries' tests that need no GPU, and the system layer's. This machine's
# command makes their packs.
if(NOT TILEWRIGHT_COMPILER)
  _tilewright_command(command)
  add_executable(tilewright IMPORTED GLOBAL)
  set_target_properties(tilewright PROPERTIES IMPORTED_LOCATION "${command}")
  target_compile_definitions(tw_testing PUBLIC TW_CROSS_TEST)
  add_subdirectory(pack)
  add_subdirectory(runtime)
  add_subdirectory(scene)
  add_subdirectory(support)
  return()
endif()

tw_library(tw_test_images SOURCES images.c LINK tw_testing tw::png m)

foreach(library tw_joining tw_pack_reader tw_runtime)
  tw_fuzzable(${library} "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
