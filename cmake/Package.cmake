# Script: CPack runs it on the installed tree, before it makes the tarball or the .deb of that.
cmake_policy(VERSION 3.21)

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(data "${prefix}/${CPACK_TILEWRIGHT_DATADIR}")
set(shipped ${CPACK_TILEWRIGHT_SHADER_TOOLS})

if(CPACK_GENERATOR STREQUAL "DEB")
  # Debian's zsh searches site-functions only under /usr/local.
  file(RENAME "${data}/zsh/site-functions" "${data}/zsh/vendor-completions")
else()
  # No package manager fetches a tarball's libraries, so it has them. Those that Vulkan drivers also
  # load are left to the system: an older copy of ours would take their place.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/${CPACK_TILEWRIGHT_BINDIR}/tilewright"
       RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|gcc_s|m|pthread|rt|stdc\\+\\+|vulkan|z|zstd)\\.so"
                           "^lib(X|xcb|wayland)")
  set(folder "${prefix}/${CPACK_TILEWRIGHT_LIBDIR}/tilewright")
  file(MAKE_DIRECTORY "${folder}")
  foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    file(COPY_FILE "${library}" "${folder}/${name}")
  endforeach()
  list(APPEND shipped ${libraries})
endif()

# The notices of the libraries that are shipped or linked in, from their Debian packages.
set(notices "${data}/doc/tilewright/licenses")
file(MAKE_DIRECTORY "${notices}")
foreach(library IN LISTS shipped)
  file(REAL_PATH "${library}" path)
  string(REGEX REPLACE "^/usr/" "/" unmerged "${path}")
  execute_process(COMMAND dpkg-query --search "${path}" "${unmerged}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(NOT EXISTS "/usr/share/doc/${package}/copyright")
    message(WARNING "No licence was found for ${library}. Add it before you give the package away.")
    continue()
  endif()
  file(COPY_FILE "/usr/share/doc/${package}/copyright" "${notices}/${package}")
  file(READ "${notices}/${package}" notice)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" cited "${notice}")
  foreach(licence IN LISTS cited)
    get_filename_component(name "${licence}" NAME)
    file(COPY_FILE "${licence}" "${notices}/${name}" RESULT ignored)
  endforeach()
endforeach()
