tw_library(tw_unroll_fixture SOURCES fixture.c render.c LINK tw_variants_fixture tw_gpu)

tw_test(forms SLOW LINK tw_unroll_fixture)
tw_test(generated SLOW LINK tw_unroll_fixture)
tw_test(errors SLOW LINK tw_unroll_fixture)
