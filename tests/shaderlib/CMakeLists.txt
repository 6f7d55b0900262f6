tw_library(tw_test_render SOURCES court.c render.c LINK tw_test_images)

tw_test(brdf LINK tw_test_render COMMAND)
tw_test(effects LINK tw_test_render COMMAND)
tw_test(lighting LINK tw_test_render COMMAND)
tw_test(material LINK tw_test_render COMMAND)
tw_test(shadows LINK tw_test_render COMMAND)
