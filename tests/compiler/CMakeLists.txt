tw_library(tw_random_frame SOURCES random_frame.c LINK tw_testing tw_graph)
tw_test(exhaustive SOURCES traffic_model.c LINK tw_compiler tw_random_frame)
tw_test(prepare SOURCES plans.c LINK tw_compiler)
tw_test(schedule SOURCES plans.c LINK tw_compiler)
