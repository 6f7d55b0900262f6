add_subdirectory(gpu)

add_executable(tilewright
  command.c
  explain/dot.c
  explain/explain.c
  explain/html.c
  explain/json.c
  explain/text.c
  explain/words.c
  html.c
  init.c
  main.c
  probe.c
  subcommands.c
)
target_link_libraries(tilewright PRIVATE
  tw_support
  tw_compiler
  tw_variants
  tw_gpu
  tw::jansson
)
target_compile_definitions(tilewright PRIVATE TW_VERSION="${PROJECT_VERSION}")
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
tw_source(tilewright)
