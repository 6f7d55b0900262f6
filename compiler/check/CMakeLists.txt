tw_library(tw_plan_check
  SOURCES areas.c changes.c check.c checker.c contents.c fusions.c gates.c hazards.c meaning.c memory.c
          merging.c own_pixel.c queues.c rate_maps.c replay.c scenarios.c slots.c stand_in.c structure.c synchronization.c
          tiles.c uses.c widened.c
  LINK tw_graph)
