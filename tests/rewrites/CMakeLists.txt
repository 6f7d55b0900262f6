tw_test(own_pixel SLOW LINK tw_variants_fixture tw_variants_drawing COMMAND)

tw_library(tw_fused_frames SOURCES fused_frames.c LINK tw_testing tw_compiler)
tw_test(fused LINK tw_fused_frames tw_trial tw_test_images COMMAND)
tw_test(unfused LINK tw_fused_frames tw_variants)
