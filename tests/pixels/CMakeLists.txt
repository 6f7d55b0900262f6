tw_library(tw_recipe SOURCES evaluate.c gates.c generate.c recipe.c write_glsl.c write_yaml.c
                     LINK tw_testing tw_graph)
add_executable(print_recipe print_recipe.c)
target_link_libraries(print_recipe PRIVATE tw_recipe)
tw_source(print_recipe)

tw_library(tw_trial SOURCES changes.c rig.c trial.c LINK tw_recipe tw_driver tw_runtime tw_gpu)
tw_test(random LINK tw_trial tw_test_modest SLOW)
tw_test(cases LINK tw_trial SLOW)
tw_test(composition LINK tw_trial)
tw_test(turns LINK tw_trial)
tw_test(command LINK tw_trial tw_test_images COMMAND)
tw_test(values LINK tw_test_images COMMAND)
