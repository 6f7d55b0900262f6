tw_test(deferred LINK tw_test_images tw::jansson COMMAND)
