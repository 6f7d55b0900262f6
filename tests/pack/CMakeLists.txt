tw_library(tw_pack_damage SOURCES exercise.c rewrite.c LINK tw_testing tw_pack_reader)

tw_test(lookup LINK tw_driver)
tw_test(stages LINK tw_pack_writer)

# It builds the fuzzer itself, with clang, whatever compiler builds the rest.
tw_test(reader SOURCES fuzzer.c LINK tw_pack_damage)
get_filename_component(zstd_folder "${TW_zstd_LIBRARY}" DIRECTORY)
target_compile_definitions(tw_pack_damage INTERFACE
  "TW_FUZZER_FLAGS=\"-isystem '${TW_zstd_INCLUDE_DIR}' -isystem '${TW_xxhash_header_INCLUDE_DIR}' \
-isystem '${TW_vulkan_headers_INCLUDE_DIR}' '${TW_zstd_LIBRARY}' -Wl,-rpath,'${zstd_folder}'\"")
