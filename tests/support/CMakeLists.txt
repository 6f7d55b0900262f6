tw_test(containers)
tw_test(diagnostics)
tw_test(expression)
tw_test(files)
