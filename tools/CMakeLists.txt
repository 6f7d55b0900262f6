add_subdirectory(gpu)

add_executable(tilewright
  command.c
  html.c
  main.c
  subcommands.c
)
target_link_libraries(tilewright PRIVATE
  tw_support
)
target_compile_definitions(tilewright PRIVATE TW_VERSION="${PROJECT_VERSION}")
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
tw_source(tilewright)
