tw_library(tw_test_screen SOURCES screen.c LINK tw_test_images tw_test_modest)

tw_test(reversed LINK tw_test_screen COMMAND)
tw_test(rotation LINK tw_test_screen COMMAND SLOW)
tw_test(scale LINK tw_test_screen COMMAND SLOW)
tw_test(stretch LINK tw_test_screen COMMAND)
tw_test(values LINK tw_test_screen COMMAND)
