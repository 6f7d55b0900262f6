tw_test(secondaries LINK tw_trial)
tw_register_test(back_ends/secondaries_current SDK RUN back_ends_secondaries_test current)
tw_test(local_read LINK tw_trial tw_test_images COMMAND SDK SLOW)
