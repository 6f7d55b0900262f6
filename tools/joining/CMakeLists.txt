tw_library(tw_joining SOURCES budgets.c follow.c joining.c lift.c prove.c view.c LINK tw_pack_writer)
