tw_test(own_pixel SLOW LINK tw_variants_fixture tw_variants_drawing COMMAND)
tw_test(resolve_on_tile SLOW LINK tw_test_images COMMAND)
tw_test(widened_proof SOURCES ../compiler/plans.c LINK tw_compiler tw_plan_check)
tw_test(resolve_audit COMMAND RELEASE)
