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

tw_test(blocks LINK tw_pack_writer tw::shader_tools)
tw_test(features LINK tw_gpu COMMAND SLOW)
tw_test(limits LINK tw_test_modest COMMAND SLOW)
tw_test(modest LINK tw_test_modest tw_test_example tw_graph COMMAND SLOW)

find_file(TW_VULKAN_REGISTRY vk.xml REQUIRED
          HINTS "${TW_vulkan_headers_INCLUDE_DIR}/../share/vulkan/registry")
find_file(TW_SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED
          HINTS "${TW_vulkan_headers_INCLUDE_DIR}")
tw_test(registry LINK tw_pack_writer tw::jansson)
target_compile_definitions(device_registry_test PRIVATE TW_VULKAN_REGISTRY="${TW_VULKAN_REGISTRY}"
                                                        TW_SPIRV_GRAMMAR="${TW_SPIRV_GRAMMAR}")
