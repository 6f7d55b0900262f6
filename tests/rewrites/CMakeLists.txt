tw_test(shared_slot SOURCES ../compiler/plans.c LINK tw_compiler)
tw_test(shared_slot_pictures LINK tw_test_images COMMAND SLOW)
tw_test(shared_slot_random SOURCES crowded.c LINK tw_trial SLOW)
