tw_test(family LINK tw_probe)
tw_test(profiles SLOW RELEASE COMMAND SOURCES probing.c LINK tw_probe)
tw_test(bins SLOW RELEASE COMMAND SOURCES probing.c LINK tw_probe tw_pack_writer)
# The tests build it for aarch64. Here it gets the warnings and the lint.
tw_library(tw_probe_guest SOURCES guest.c LINK tw_probe)
