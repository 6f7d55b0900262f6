# The installed tree, which may be moved, and the packages that CPack makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Tilewright")

set_target_properties(tw_runtime PROPERTIES EXPORT_NAME runtime)
set_target_properties(tw_scene PROPERTIES EXPORT_NAME scene)
install(TARGETS tw_runtime tw_scene EXPORT TilewrightTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY runtime/include/ scene/include/ TYPE INCLUDE)
if(TILEWRIGHT_COMPILER)
  set_target_properties(tilewright PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS tilewright EXPORT TilewrightTargets)
  install(PROGRAMS scripts/drivers TYPE BIN RENAME tilewright-drivers)
  # That script looks here for the sources that it builds.
  install(DIRECTORY tools/drivers/guest DESTINATION share/tilewright)
endif()

# Installs what the command prints when given the remaining arguments.
function(tw_install_printed folder name)
  set(file "${PROJECT_BINARY_DIR}/printed/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/printed")
  # The last one may be root's, from an install with sudo.
  install(CODE "file(REMOVE [[${file}]])
                execute_process(COMMAND [[$<TARGET_FILE:tilewright>]] ${ARGN} OUTPUT_FILE [[${file}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${file}" DESTINATION "${folder}")
endfunction()

# A cross build cannot run its command.
if(TILEWRIGHT_COMPILER AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  set(data "${CMAKE_INSTALL_DATADIR}")
  tw_install_printed("${CMAKE_INSTALL_MANDIR}/man1" tilewright.1 "help --man")
  tw_install_printed("${data}/bash-completion/completions" tilewright "completion bash")
  tw_install_printed("${data}/zsh/site-functions" _tilewright "completion zsh")
  tw_install_printed("${data}/fish/vendor_completions.d" tilewright.fish "completion fish")
endif()

# The command has these built in. The copies are for editors, and to read.
install(DIRECTORY shaderlib graph/platforms schema
        DESTINATION "${CMAKE_INSTALL_DATADIR}/tilewright")

# The manual, with the files that it links to, in the same places beside it.
set(manual_folder "${CMAKE_INSTALL_DATADIR}/doc/tilewright")
install(FILES CHANGELOG.md LICENSE README.md DESTINATION "${manual_folder}")
install(DIRECTORY docs examples shaderlib DESTINATION "${manual_folder}" PATTERN build EXCLUDE)
install(DIRECTORY runtime/include DESTINATION "${manual_folder}/runtime")
install(DIRECTORY scene/include DESTINATION "${manual_folder}/scene")
file(GLOB pages README.md docs/*.md)
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  string(REPLACE "](" "<link>" text "${text}") # a list cannot hold a lone bracket
  string(REGEX MATCHALL "<link>[-A-Za-z0-9_./]+" links "${text}")
  list(TRANSFORM links REPLACE "^<link>" "")
  get_filename_component(page_folder "${page}" DIRECTORY)
  foreach(link IN LISTS links)
    get_filename_component(path "${link}" ABSOLUTE BASE_DIR "${page_folder}")
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${path}")
    get_filename_component(parent "${manual_folder}/${name}" DIRECTORY)
    if(name MATCHES "^(docs|examples|shaderlib)/" OR NOT EXISTS "${path}")
      continue()
    elseif(IS_DIRECTORY "${path}")
      install(DIRECTORY "${name}" DESTINATION "${parent}")
    else()
      install(FILES "${name}" DESTINATION "${parent}")
    endif()
  endforeach()
endforeach()

# Programs written against a release keep working with every later one.
write_basic_package_version_file(TilewrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT TilewrightTargets NAMESPACE Tilewright:: DESTINATION "${package_folder}")
install(FILES cmake/AddPack.cmake cmake/EmbedPack.cmake cmake/Find.cmake cmake/TilewrightConfig.cmake
              "${PROJECT_BINARY_DIR}/TilewrightConfigVersion.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH prefix_from_pkgconfig "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig "${prefix_from_pkgconfig}")
configure_file(cmake/tilewright.pc.in tilewright.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tilewright.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME tilewright)
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CPACK_PACKAGE_CONTACT "The Tilewright authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Compiles a frame and its shaders into a pack that a small C runtime records.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan-dev, libzstd-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, mesa-vulkan-drivers, vulkan-validationlayers")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, libglfw3-dev, man-db, pkgconf")
  if(TILEWRIGHT_COMPILER AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    # The tarball has libraries there. Unlike a RUNPATH, an RPATH also serves those that they need.
    # The built command has it too, or CMake would keep room for it with entries that mean ".".
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/tilewright")
    set_property(TARGET tilewright APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}")
    set_target_properties(tilewright PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    target_link_options(tilewright PRIVATE LINKER:--disable-new-dtags)
    set(CPACK_TILEWRIGHT_BINDIR "${CMAKE_INSTALL_BINDIR}")
    set(CPACK_TILEWRIGHT_DATADIR "${CMAKE_INSTALL_DATADIR}")
    set(CPACK_TILEWRIGHT_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
    set(CPACK_TILEWRIGHT_SHADER_TOOLS "${TW_SHADER_TOOL_FILES}")
    set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/Package.cmake")
  endif()
  include(CPack)
endif()
