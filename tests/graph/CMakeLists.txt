tw_library(tw_test_reading SOURCES reading.c LINK tw_testing tw_graph)

tw_test(keys LINK tw_test_reading)
tw_test(options LINK tw_test_reading)
tw_test(composition COMMAND LINK tw_test_reading)
tw_test(messages COMMAND LINK tw_test_reading)
tw_test(platform COMMAND LINK tw_test_reading)
tw_test(schema COMMAND LINK tw_test_reading tw::jansson)
tw_test(saved COMMAND LINK tw_test_reading)
tw_test(limits COMMAND SLOW RELEASE SANITIZED LINK tw_test_reading)
target_compile_definitions(graph_limits_test PRIVATE $<$<BOOL:${TILEWRIGHT_SANITIZE}>:TW_SANITIZED>)

# It builds the fuzzer itself, with clang, whatever compiler builds the rest.
tw_test(fuzz SLOW SOURCES fuzzer.c LINK tw_test_reading tw_joining)
