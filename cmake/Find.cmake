# Installed too, since a program that links the runtime needs zstd and Vulkan's headers.

# tw_find(NAME HEADER path [SUFFIX folder] [LIBRARY name...]): without LIBRARY, headers alone.
function(tw_find name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;SUFFIX" "LIBRARY")
  if(TARGET tw::${name})
    return()
  endif()
  find_path(TW_${name}_INCLUDE_DIR "${ARG_HEADER}" HINTS "$ENV{VULKAN_SDK}/include"
            PATH_SUFFIXES ${ARG_SUFFIX} REQUIRED)
  add_library(tw::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(tw::${name} INTERFACE "${TW_${name}_INCLUDE_DIR}")
  if(ARG_LIBRARY)
    find_library(TW_${name}_LIBRARY NAMES ${ARG_LIBRARY} HINTS "$ENV{VULKAN_SDK}/lib" REQUIRED)
    target_link_libraries(tw::${name} INTERFACE "${TW_${name}_LIBRARY}")
  endif()
endfunction()
