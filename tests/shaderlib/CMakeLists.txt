tw_library(tw_test_render SOURCES court.c render.c LINK tw_test_images)

# These test GLSL, which the sanitizers do not see. The two short ones take the same path under them.
tw_test(brdf LINK tw_test_render COMMAND)
tw_test(effects LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(adjustments LINK tw_test_render tw_scene COMMAND SLOW RELEASE)
tw_test(depth_of_field SOURCES cards.c LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(motion_blur SOURCES cards.c LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(skin LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(gi SOURCES path_tracer.c LINK tw_test_render m COMMAND SLOW RELEASE)
tw_test(lighting LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(material LINK tw_test_render COMMAND SLOW RELEASE)
tw_test(shadows LINK tw_test_render COMMAND)
tw_test(registers LINK tw::jansson COMMAND SLOW RELEASE)
