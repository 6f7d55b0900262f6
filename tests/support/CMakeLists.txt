tw_test(diagnostics)
tw_test(files)
