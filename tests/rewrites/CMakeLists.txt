tw_test(own_pixel SLOW LINK tw_variants_fixture tw_variants_drawing COMMAND)
