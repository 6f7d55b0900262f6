tw_test(frames LINK tw_test_packs tw_gpu COMMAND)
tw_test(leak LINK tw_dry_run COMMAND)
tw_test(plans SOURCES ../compiler/plans.c LINK tw_compiler tw_plan_check)
