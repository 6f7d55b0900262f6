# ThreadSanitizer can't be mixed with the other sanitizers, so this test has a build of the runtime
# to itself.
if(TILEWRIGHT_SANITIZE)
  return()
endif()

tw_library_parts(tw_runtime sources imports)
add_library(threads_runtime OBJECT ${sources} ../runtime/fake.c)
target_include_directories(threads_runtime PUBLIC "${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(threads_runtime PUBLIC ${imports})
target_compile_options(threads_runtime PUBLIC -fsanitize=thread -Og -g1)
target_link_options(threads_runtime PUBLIC -fsanitize=thread)
tw_language(threads_runtime)
# clang-tidy checks a file once for each of its compile commands.
set_target_properties(threads_runtime PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(threads_concurrent_test concurrent_test.c driver.c)
target_link_libraries(threads_concurrent_test PRIVATE threads_runtime tw_testing m)
tw_language(threads_concurrent_test)
add_dependencies(threads_concurrent_test tilewright)
tw_register_test(threads/concurrent RELEASE TIMEOUT 300
  RUN "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "$<TARGET_FILE:threads_concurrent_test>")
