set(sources
  alternatives.c
  analyse.c
  back_end.c
  bake.c
  bake_module.c
  bake_text.c
  bindings.c
  budget.c
  builder.c
  cache.c
  canonical.c
  checks.c
  comparisons.c
  conditions.c
  counts.c
  declarations.c
  edit.c
  evaluate.c
  facts.c
  failures.c
  file.c
  front_end.c
  glslang.c
  glslang_log.c
  group.c
  inputs.c
  invariance.c
  keyword_costs.c
  link.c
  merge_layout.c
  named_constants.c
  narrow.c
  optimiser.cpp
  pass_glsl.c
  prune.c
  reflect.c
  reflection_bytes.c
  results.c
  select.c
  sizes.c
  slots.c
  solve.c
  sources.c
  spirv.c
  split.c
  texel_rules.c
  tokens.c
  unroll/arrays.c
  unroll/copy.c
  unroll/counters.c
  unroll/expand.c
  unroll/flow.c
  unroll/names.c
  unroll/plan.c
  unroll/ranges.c
  unroll/survey.c
  unroll/uniformity.c
  unroll/unroll.c
  unroll/writer.c
  words.c)
file(GLOB translators CONFIGURE_DEPENDS translate/*.c translate/es/*.c)
list(APPEND sources ${translators})

# The cache is keyed on this digest, so that no change to the tools meets an older one's entries.
file(GLOB_RECURSE digested CONFIGURE_DEPENDS *.c *.cpp *.h)
list(APPEND digested ${TW_SHADER_TOOL_FILES})
add_custom_command(OUTPUT digest.c
  COMMAND "${CMAKE_COMMAND}" -DNAME=tw_variants_digest "-DFILES=${digested}" -DOUTPUT=digest.c
          -P "${PROJECT_SOURCE_DIR}/cmake/Digest.cmake"
  DEPENDS ${digested} "${PROJECT_SOURCE_DIR}/cmake/Digest.cmake"
  VERBATIM)

tw_library(tw_variants
  SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/digest.c"
  LINK tw_graph tw::shader_tools tw::spirv_cross tw::xxhash tw::zstd m)
# It replaces malloc, as the sanitizers do.
if(TW_mimalloc_LIBRARY AND NOT TILEWRIGHT_SANITIZE)
  target_link_libraries(tw_variants PUBLIC "${TW_mimalloc_LIBRARY}")
endif()
