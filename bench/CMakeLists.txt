tw_library(tw_bench SOURCES bench.c LINK tw_support)
target_compile_definitions(tw_bench PUBLIC TW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                           TW_COMMAND="$<TARGET_FILE:tilewright>")

# tw_benchmark(NAME SOURCES file... [LINK library...]): what `scripts/bench NAME` runs.
function(tw_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_executable(bench_${name} ${ARG_SOURCES})
  target_link_libraries(bench_${name} PRIVATE tw_bench ${ARG_LINK} m)
  add_dependencies(bench_${name} tilewright)
  tw_source(bench_${name})
endfunction()

tw_benchmark(pack SOURCES pack/pack.c LINK tw_driver)
tw_benchmark(variants SOURCES variants/main.c variants/peer.c LINK tw_variants)
tw_benchmark(schedule SOURCES schedule.c LINK tw_compiler tw_random_frame)
tw_benchmark(rewrites SOURCES rewrites.c LINK tw_compiler tw_variants tw_recipe)
tw_benchmark(effects SOURCES effects/effects.c LINK tw_scene tw_gpu tw::jansson)
tw_benchmark(gi SOURCES gi/gi.c LINK tw_scene tw::jansson)
tw_benchmark(options SOURCES options.c)
tw_benchmark(draws SOURCES draws/draws.c draws/instancing.c LINK tw_scene tw_gpu)
tw_benchmark(world SOURCES world/world.c LINK tw_scene_file tw_gpu)
tw_benchmark(registers
             SOURCES registers/lighting.c registers/main.c registers/optimiser.c variants/peer.c
             LINK tw_driver tw_registers tw::jansson)
tw_benchmark(runtime SOURCES runtime/runtime.c runtime/spy.c
             LINK Tilewright::runtime tw_gpu tw_test_heap)
target_compile_definitions(bench_runtime PRIVATE TW_C_COMPILER="${CMAKE_C_COMPILER}"
                                                 TW_RUNTIME_LIBRARY="$<TARGET_FILE:tw_runtime>")
