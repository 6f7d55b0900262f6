# ThreadSanitizer can't be mixed with the other sanitizers, so this test has a build of the runtime
# to itself.
if(TILEWRIGHT_SANITIZE)
  return()
endif()

set(sources concurrent_test.c driver.c ../runtime/fake.c)
foreach(library tw_runtime tw_pack_reader)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(files ${library} SOURCES)
  list(FILTER files INCLUDE REGEX "\\.c$")
  list(TRANSFORM files PREPEND "${folder}/")
  list(APPEND sources ${files})
endforeach()

add_executable(threads_concurrent_test ${sources})
tw_language(threads_concurrent_test)
target_include_directories(threads_concurrent_test PRIVATE "${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(threads_concurrent_test
  PRIVATE tw_testing tw::zstd tw::vulkan_headers tw::xxhash_header m)
target_compile_options(threads_concurrent_test PRIVATE -fsanitize=thread -O1 -g1)
target_link_options(threads_concurrent_test PRIVATE -fsanitize=thread)
add_dependencies(threads_concurrent_test tilewright)
add_test(NAME threads/concurrent
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "$<TARGET_FILE:threads_concurrent_test>")
set_tests_properties(threads/concurrent PROPERTIES TIMEOUT 300)
