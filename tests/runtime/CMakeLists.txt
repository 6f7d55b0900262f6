tw_library(tw_test_packs SOURCES packs.c LINK tw_testing Tilewright::runtime)
tw_library(tw_test_engine SOURCES engine.c LINK tw_test_packs tw_gpu)

# On the real driver.
tw_test(callbacks LINK tw_test_engine COMMAND)
tw_test(loop LINK tw_test_engine COMMAND)

add_subdirectory("${PROJECT_SOURCE_DIR}/examples/minimal" minimal)
tw_source(minimal)
add_test(NAME runtime/minimal COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/minimal.sh" "$<TARGET_FILE:minimal>")
set_tests_properties(runtime/minimal PROPERTIES TIMEOUT 300)
