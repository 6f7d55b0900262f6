# They run programs on a driver's shim too, which a sanitized build cannot.
tw_library(tw_test_shims SOURCES shims.c LINK tw_testing tw_mesa)
tw_test(recipe LINK tw_test_shims tw_auditing tw_gpu COMMAND SLOW RELEASE)
tw_test(random LINK tw_test_shims tw_test_images COMMAND SLOW RELEASE)
tw_register_test(stereo/random_local_read SDK SLOW RUN stereo_random_test local-read)
