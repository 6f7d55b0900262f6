tw_library(tw_registers
  SOURCES driver.c pipeline.c target.c
  LINK tw_gpu tw_variants)
