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

tw_library(tw_test_images SOURCES images.c LINK tw_testing tw::png m)

foreach(library tw_compiler tw_pack_reader tw_runtime)
  tw_fuzzable(${library} "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
target_compile_definitions(tw_testing PRIVATE TW_FUZZABLE_DIR="${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
