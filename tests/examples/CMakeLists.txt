tw_library(tw_test_example SOURCES example.c LINK tw_test_images tw::jansson)

tw_test(deferred LINK tw_test_example COMMAND)
tw_test(dungeon LINK tw_test_example COMMAND)
tw_test(openworld LINK tw_test_example COMMAND)
tw_test(harbor LINK tw_test_example COMMAND)
tw_test(rotation LINK tw_test_example COMMAND)
