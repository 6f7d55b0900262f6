tw_test(system)

if(NOT TILEWRIGHT_COMPILER)
  return()
endif()

tw_test(containers)
tw_test(diagnostics)
tw_test(expression)
tw_test(files)
