# Sanitized libraries link only into sanitized programs.
if(TILEWRIGHT_SANITIZE)
  return()
endif()
foreach(way find_package fetch_content cross packages setup)
  tw_register_test(install/${way} SLOW RELEASE TIMEOUT 1200
    RUN "${CMAKE_CURRENT_SOURCE_DIR}/consume.sh" ${way} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
endforeach()
# Debian has no PowerShell, so that way is run by hand.
foreach(way man bash zsh fish)
  tw_register_test(install/${way} SLOW RELEASE
    RUN "${CMAKE_CURRENT_SOURCE_DIR}/shells.sh" ${way} "${PROJECT_BINARY_DIR}")
endforeach()
# These write in the build folder as they install.
set_tests_properties(install/find_package install/packages install/man install/bash install/zsh
                     install/fish PROPERTIES RESOURCE_LOCK install)

# The starter project's program is built above; this puts it before clang-tidy too.
add_executable(starter "${PROJECT_SOURCE_DIR}/examples/starter/main.c")
target_link_libraries(starter PRIVATE Tilewright::runtime)
tw_source(starter)
tilewright_add_pack(starter SOURCE "${PROJECT_SOURCE_DIR}/examples/starter/frame.yaml"
                    PLATFORM mali-g76 EMBED FLAGS --no-cache)
