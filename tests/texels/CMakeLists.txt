tw_test(needs LINK tw_test_screen COMMAND)
