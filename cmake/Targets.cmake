# Compiler settings that the project's targets share.

if(TILEWRIGHT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Targets link `m`, which MSVC has in its C library.
if(MSVC AND NOT TARGET m)
  add_library(m INTERFACE IMPORTED)
endif()

# C11, with the project's headers named from its root, as in "graph/frame.h".
function(tw_language target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF CXX_STANDARD 17)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  if(UNIX AND NOT APPLE)
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  elseif(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    target_compile_options(${target} PRIVATE /utf-8 $<$<COMPILE_LANGUAGE:C>:/Zc:preprocessor>)
  endif()
endfunction()

# The same plus strict warnings, for everything but tests.
function(tw_source target)
  tw_language(${target})
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wformat=2
    -Wno-missing-field-initializers
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    "$<$<BOOL:${TILEWRIGHT_WERROR}>:-Werror>")
endfunction()

# tw_library(NAME SOURCES file... [LINK library...]): one folder's static library.
function(tw_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINK")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  tw_source(${name})
endfunction()
