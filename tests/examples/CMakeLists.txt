tw_library(tw_test_example SOURCES example.c LINK tw_test_images tw::jansson)

# Most of their time is in the shader tools and the driver, which ASan slows threefold and does not
# check. device/modest compiles and draws each example under the sanitizers.
tw_test(platforms LINK tw_test_example tw_graph COMMAND SLOW RELEASE)
tw_test(deferred LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(dungeon LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(openworld LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(openworld_camera LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(harbor LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(large_world LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(rotation LINK tw_test_example COMMAND SLOW RELEASE)
tw_test(hlsl LINK tw_test_example COMMAND RELEASE)
