tw_library(tw_registers_fixture SOURCES fixture.c LINK tw_testing tw::jansson)

tw_test(amd SLOW RELEASE LINK tw_registers_fixture COMMAND)
tw_test(budgets SLOW LINK tw_registers_fixture COMMAND)
tw_test(phones SLOW RELEASE LINK tw_registers_fixture tw_mesa COMMAND)
tw_test(unrolling SLOW LINK tw_registers_fixture COMMAND)
