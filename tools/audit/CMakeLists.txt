tw_library(tw_audit
  SOURCES compare.c draws.c expectations.c json.c record.c dummy_pipeline.c text.c trace.c
  LINK tw_mesa tw_pack_writer tw_run tw_tool_common tw::jansson)
