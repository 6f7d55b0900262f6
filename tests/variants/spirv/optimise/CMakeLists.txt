tw_test(generated SLOW SOURCES execute.c generator.c LINK tw_variants_fixture tw_gpu)
tw_test(kept LINK tw_variants_fixture)
