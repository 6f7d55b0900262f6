tw_test(sources LINK tw_variants_fixture)
tw_test(passes LINK tw_variants_fixture)
