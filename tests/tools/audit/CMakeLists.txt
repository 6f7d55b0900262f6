tw_library(tw_auditing SOURCES auditing.c LINK tw_testing tw::jansson)

# The command runs itself on the driver's shim, which a sanitized build cannot.
tw_test(command LINK tw_auditing COMMAND SLOW RELEASE)
tw_test(cures LINK tw_auditing COMMAND SLOW RELEASE)
tw_test(examples LINK tw_auditing COMMAND SLOW RELEASE)
tw_test(back_ends SOURCES depth_frame.c LINK tw_auditing COMMAND SLOW RELEASE)
tw_test(random SOURCES depth_frame.c ../../compiler/random_frame.c LINK tw_auditing tw_recipe
        COMMAND SLOW RELEASE)
