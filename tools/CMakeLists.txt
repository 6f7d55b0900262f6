tw_library(tw_driver SOURCES compile/driver.c compile/requests.c compile/usage.c LINK tw_joining)

add_subdirectory(audit)
add_subdirectory(baker)
add_subdirectory(common)
add_subdirectory(drivers)
add_subdirectory(gpu)
add_subdirectory(joining)
add_subdirectory(probe)
add_subdirectory(registers)
add_subdirectory(run)
add_subdirectory(scene_file)

add_executable(tilewright
  audit/audit.c
  bake.c
  compile/c_names.c
  compile/compile.c
  compile/depfile.c
  compile/header.c
  compile/register_budget.c
  compile/structs.c
  compilers/compilers.c
  completion/bash.c
  completion/completion.c
  completion/fish.c
  completion/offers.c
  completion/powershell.c
  completion/zsh.c
  explain/barriers.c
  explain/dot.c
  explain/explain.c
  explain/html.c
  explain/json.c
  explain/queues.c
  explain/text.c
  explain/words.c
  extract.c
  help/help.c
  help/man_page.c
  init.c
  main.c
  platforms.c
  probe/probe.c
  registers/figures.c
  registers/survey.c
  registers/unrolling.c
  report/compare.c
  report/model.c
  report/options.c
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
  tw_audit
  tw_driver
  tw_support
  tw_compiler
  tw_variants
  tw_gpu
  tw_mesa
  tw_probe
  tw_registers
  tw_run
  tw_tool_common
  tw::jansson
)
target_compile_definitions(tilewright PRIVATE TW_VERSION="${PROJECT_VERSION}")
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
tw_source(tilewright)
add_executable(Tilewright::tilewright ALIAS tilewright)
