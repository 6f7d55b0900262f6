tw_test(gpu LINK tw_gpu)
