add_subdirectory(gpu)
add_subdirectory(registers)
add_subdirectory(run)

add_executable(tilewright
  command.c
  explain/dot.c
  explain/explain.c
  explain/html.c
  explain/json.c
  explain/text.c
  explain/words.c
  compile/compile.c
  compile/depfile.c
  compile/header.c
  compile/structs.c
  extract.c
  html.c
  init.c
  main.c
  platforms.c
  probe.c
  pack_file.c
  registers/budget.c
  registers/figures.c
  registers/survey.c
  report/compare.c
  report/model.c
  report/page.c
  report/report.c
  report/tables.c
  report/text.c
  run/run.c
  schema.c
  subcommands.c
)
target_link_libraries(tilewright PRIVATE
  m
  tw_pack_writer
  tw_support
  tw_compiler
  tw_variants
  tw_gpu
  tw_registers
  tw_run
  tw::jansson
)
target_compile_definitions(tilewright PRIVATE TW_VERSION="${PROJECT_VERSION}")
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
tw_source(tilewright)
add_executable(Tilewright::tilewright ALIAS tilewright)
