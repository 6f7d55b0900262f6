tw_library(tw_variants_fixture SOURCES fixture.c LINK tw_testing tw_compiler tw_variants)
tw_library(tw_variants_drawing SOURCES drawing.c LINK tw_test_images)

add_subdirectory(select)
add_subdirectory(source)
add_subdirectory(spirv)
add_subdirectory(link)
add_subdirectory(translate)
add_subdirectory(builder)
