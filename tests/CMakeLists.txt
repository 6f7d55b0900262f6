tw_library(tw_testing SOURCES testing.c LINK tw_support tw::cmocka)
target_compile_definitions(tw_testing PUBLIC TW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             TW_COMMAND="$<TARGET_FILE:tilewright>")

tw_library(tw_test_images SOURCES images.c LINK tw_testing tw::png m)

# tw_test(NAME [SOURCES file...] [LINK library...] [COMMAND]): the cmocka program NAME_test.c, as
# the test FOLDER/NAME. With COMMAND it runs the tilewright command, which is built first.
function(tw_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "COMMAND" "" "SOURCES;LINK")
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set(target ${folder}_${name}_test)
  add_executable(${target} ${name}_test.c ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE tw_testing ${ARG_LINK} m)
  tw_language(${target})
  if(ARG_COMMAND)
    add_dependencies(${target} tilewright)
  endif()
  add_test(NAME ${folder}/${name} COMMAND ${target})
  set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
