# Installed too, since a program that links the runtime needs zstd and Vulkan's headers.

# Stops unless `variable` was found, and says how to get all that may be missing.
function(_tw_require variable what)
  if(${variable})
    return()
  endif()
  get_filename_component(setup "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/setup" ABSOLUTE)
  set(command "sudo apt install libvulkan-dev libzstd-dev")
  if(EXISTS "${setup}")
    set(command "'${setup}' packages")
  endif()
  message(FATAL_ERROR "Tilewright needs ${what}. If it is installed, add its prefix to "
                      "CMAKE_PREFIX_PATH or set ${variable}. On Debian 12, run:\n  ${command}\n")
endfunction()

# tw_find(NAME HEADER path [SUFFIX folder] [LIBRARY name...]): without LIBRARY, headers alone.
function(tw_find name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;SUFFIX" "LIBRARY")
  if(TARGET tw::${name})
    return()
  endif()
  find_path(TW_${name}_INCLUDE_DIR "${ARG_HEADER}" HINTS "$ENV{VULKAN_SDK}/include"
            PATH_SUFFIXES ${ARG_SUFFIX})
  _tw_require(TW_${name}_INCLUDE_DIR "the header ${ARG_HEADER}")
  add_library(tw::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(tw::${name} INTERFACE "${TW_${name}_INCLUDE_DIR}")
  if(ARG_LIBRARY)
    find_library(TW_${name}_LIBRARY NAMES ${ARG_LIBRARY} HINTS "$ENV{VULKAN_SDK}/lib")
    _tw_require(TW_${name}_LIBRARY "the library ${name}")
    target_link_libraries(tw::${name} INTERFACE "${TW_${name}_LIBRARY}")
  endif()
endfunction()
