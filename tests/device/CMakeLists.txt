# VK_DRIVER_FILES=build/tests/device/modest_driver.json gives any program Android's baseline.
add_library(tw_modest_driver MODULE modest_driver.c baseline.c)
target_link_libraries(tw_modest_driver PRIVATE tw::vulkan_headers ${CMAKE_DL_LIBS})
tw_source(tw_modest_driver)
set(manifest "${CMAKE_CURRENT_BINARY_DIR}/modest_driver.json")
file(GENERATE OUTPUT "${manifest}" CONTENT [[{
  "file_format_version": "1.0.0",
  "ICD": {"library_path": "$<TARGET_FILE:tw_modest_driver>", "api_version": "1.3.0"}
}
]])

tw_library(tw_test_modest SOURCES modest.c LINK tw_testing)
target_compile_definitions(tw_test_modest PRIVATE TW_MODEST_DRIVER="${manifest}")
add_dependencies(tw_test_modest tw_modest_driver)
