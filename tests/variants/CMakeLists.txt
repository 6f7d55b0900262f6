tw_library(tw_variants_fixture SOURCES fixture.c LINK tw_testing tw_compiler tw_variants)

tw_test(keywords LINK tw_variants_fixture)
tw_test(sources LINK tw_variants_fixture)
tw_test(passes LINK tw_variants_fixture)
tw_test(linking LINK tw_variants_fixture)
tw_test(cache LINK tw_variants_fixture)
tw_test(translate LINK tw_variants_fixture)
tw_test(command COMMAND)
