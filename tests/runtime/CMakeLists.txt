tw_library(tw_test_heap SOURCES heap.c LINK tw::vulkan_headers)
tw_library(tw_test_packs SOURCES packs.c LINK tw_testing tw_test_heap Tilewright::runtime)

# On a fake driver.
tw_library(tw_fake_driver SOURCES fake.c LINK Tilewright::runtime)
tw_library(tw_dry_run SOURCES dry_run.c LINK tw_fake_driver tw_test_packs)
tw_test(calls LINK tw_dry_run COMMAND)
tw_test(scales LINK tw_dry_run COMMAND)
tw_test(stand_ins LINK tw_dry_run COMMAND)
tw_test(given_sizes LINK tw_dry_run COMMAND)
tw_test(settings LINK tw_dry_run COMMAND)
tw_test(prepare LINK tw_dry_run COMMAND)
tw_test(rules LINK tw_dry_run COMMAND)
tw_test(gates LINK tw_dry_run COMMAND)
tw_test(turning LINK tw_dry_run COMMAND)
tw_test(values LINK tw_dry_run COMMAND)
tw_test(structures LINK tw_dry_run COMMAND)
tw_test(rate_maps LINK tw_dry_run COMMAND)
tw_test(back_ends LINK tw_dry_run COMMAND)
tw_test(device LINK tw_dry_run COMMAND)
tw_test(failure LINK tw_dry_run COMMAND SLOW)
tw_test(mistakes LINK tw_dry_run COMMAND)
tw_test(variants LINK tw_dry_run COMMAND)
tw_test(damage SOURCES fuzzer.c LINK tw_dry_run tw_pack_damage COMMAND SLOW)

if(NOT TILEWRIGHT_COMPILER)
  return()
endif()

tw_test(interface LINK tw_dry_run COMMAND)
target_compile_definitions(runtime_interface_test PRIVATE
  TW_VULKAN_INCLUDE_DIR="${TW_vulkan_headers_INCLUDE_DIR}")

# On the real one.
tw_library(tw_test_engine SOURCES engine.c LINK tw_test_packs tw_gpu)
tw_test(callbacks LINK tw_test_engine COMMAND)
tw_test(resolving LINK tw_test_engine COMMAND)
tw_test(loop LINK tw_test_engine COMMAND)
tw_test(sizes LINK tw_test_engine COMMAND)

add_subdirectory("${PROJECT_SOURCE_DIR}/examples/minimal" minimal)
tw_source(minimal)
add_test(NAME runtime/minimal COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/minimal.sh" "$<TARGET_FILE:minimal>")
set_tests_properties(runtime/minimal PROPERTIES TIMEOUT 300)
