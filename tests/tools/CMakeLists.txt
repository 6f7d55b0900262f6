tw_test(command COMMAND)
tw_test(explain LINK tw::jansson COMMAND)
