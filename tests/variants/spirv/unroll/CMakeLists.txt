tw_library(tw_unroll_fixture SOURCES fixture.c render.c LINK tw_variants_fixture tw_gpu)

tw_test(forms LINK tw_unroll_fixture)
tw_test(generated LINK tw_unroll_fixture)
tw_test(errors LINK tw_unroll_fixture)
tw_test(registers LINK tw::jansson COMMAND)
