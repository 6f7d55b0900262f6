tw_test(invariance LINK tw_variants_fixture tw_test_images COMMAND)

add_subdirectory(optimise)
add_subdirectory(unroll)
