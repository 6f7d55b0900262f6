tw_test(random LINK tw_recipe tw_joining)
tw_test(forms LINK tw_test_reading tw_joining)
tw_test(command COMMAND)

tw_library(tw_against_alone SOURCES against_alone.c LINK tw_testing tw_joining)
tw_test(rewrites SOURCES ../../rewrites/against_naive.c LINK tw_against_alone tw_test_images COMMAND SLOW)
tw_test(random_rewrites SOURCES ../../rewrites/crowded.c LINK tw_against_alone tw_trial)
