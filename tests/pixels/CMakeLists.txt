tw_library(tw_recipe SOURCES evaluate.c generate.c recipe.c write_glsl.c write_yaml.c
                     LINK tw_testing tw_graph)
add_executable(print_recipe print_recipe.c)
target_link_libraries(print_recipe PRIVATE tw_recipe)
tw_source(print_recipe)
