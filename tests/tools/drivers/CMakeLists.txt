tw_test(mesa SLOW LINK tw_registers COMMAND)
