tw_test(cache LINK tw_variants_fixture)
tw_test(command COMMAND)
tw_test(specialization SLOW LINK tw_variants_fixture tw_test_images COMMAND)
tw_test(formats SLOW LINK tw_variants_fixture tw_test_images tw_test_modest tw_pack_reader
        tw::jansson COMMAND)
tw_test(parts LINK tw_variants_fixture)
