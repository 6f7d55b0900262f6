tw_test(linking LINK tw_variants_fixture)
tw_test(bindings SLOW LINK tw_variants_fixture tw_test_images COMMAND)
tw_test(coverage LINK tw_variants_fixture tw_test_engine COMMAND)
tw_test(binds SLOW LINK tw_variants_fixture tw_variants_drawing COMMAND)
