tw_library(tw_pack_damage SOURCES exercise.c rewrite.c LINK tw_testing tw_pack_reader)

# It builds the fuzzer itself, with clang, whatever compiler builds the rest.
tw_test(reader SLOW SOURCES fuzzer.c LINK tw_pack_damage)

if(NOT TILEWRIGHT_COMPILER)
  return()
endif()

tw_test(lookup SLOW LINK tw_driver)
tw_test(stages LINK tw_pack_writer)
