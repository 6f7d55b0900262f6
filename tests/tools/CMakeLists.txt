tw_test(command COMMAND)
tw_test(explain LINK tw::jansson COMMAND)
tw_test(compile COMMAND LINK tw_pack_reader)
tw_test(report COMMAND LINK tw::jansson)
