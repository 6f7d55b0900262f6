tw_library(tw_plan_check
  SOURCES access.c check.c contents.c hazards.c meaning.c memory.c merging.c structure.c uses.c
  LINK tw_graph)
