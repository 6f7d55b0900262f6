tw_test(engines LINK tw_test_images COMMAND SLOW RELEASE)
tw_test(own_plans COMMAND SLOW RELEASE)
tw_test(steady LINK tw_dry_run COMMAND)
