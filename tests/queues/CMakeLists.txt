tw_library(tw_async_frames SOURCES frames.c LINK tw_testing)
tw_test(plans SOURCES ../compiler/plans.c LINK tw_compiler tw_async_frames COMMAND)
tw_test(runtime SOURCES driver.c game.c machine.c
        LINK tw_async_frames tw_driver tw_fake_driver tw_test_packs)
tw_test(command LINK tw::jansson COMMAND)
