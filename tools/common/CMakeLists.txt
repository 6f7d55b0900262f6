tw_library(tw_tool_common SOURCES command.c html.c pack_file.c LINK tw_graph tw_pack_reader)
