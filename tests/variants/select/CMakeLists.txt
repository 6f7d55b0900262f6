tw_test(keywords LINK tw_variants_fixture)
