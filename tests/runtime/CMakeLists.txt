add_subdirectory("${PROJECT_SOURCE_DIR}/examples/minimal" minimal)
tw_source(minimal)
add_test(NAME runtime/minimal COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/minimal.sh" "$<TARGET_FILE:minimal>")
set_tests_properties(runtime/minimal PROPERTIES TIMEOUT 300)
