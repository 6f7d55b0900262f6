tw_library(tw_registers
  SOURCES driver.c measurement.c pipeline.c target.c
  LINK tw_gpu tw_mesa tw_trial_pipeline tw_variants)
