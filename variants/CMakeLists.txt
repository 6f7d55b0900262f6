file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)

# The cache is keyed on this digest, so that no change to the tools meets an older one's entries.
file(GLOB_RECURSE digested CONFIGURE_DEPENDS *.c *.cpp *.h)
list(APPEND digested ${TW_SHADER_TOOL_FILES})
# The list is longer than a command line may be on Windows.
file(CONFIGURE OUTPUT digested.txt CONTENT "@digested@" @ONLY)
add_custom_command(OUTPUT digest.c
  COMMAND "${CMAKE_COMMAND}" -DNAME=tw_variants_digest -DLIST=digested.txt -DOUTPUT=digest.c
          -P "${PROJECT_SOURCE_DIR}/cmake/Digest.cmake"
  DEPENDS ${digested} "${CMAKE_CURRENT_BINARY_DIR}/digested.txt"
          "${PROJECT_SOURCE_DIR}/cmake/Digest.cmake"
  VERBATIM)

tw_library(tw_variants
  SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/digest.c"
  LINK tw_graph tw::shader_tools tw::spirv_cross tw::xxhash tw::zstd m)
# glslang is built without RTTI, which UBSan would otherwise look for.
if(NOT MSVC)
  target_compile_options(tw_variants PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
# It replaces malloc, as the sanitizers do.
if(TW_mimalloc_LIBRARY AND NOT TILEWRIGHT_SANITIZE)
  target_link_libraries(tw_variants PUBLIC "${TW_mimalloc_LIBRARY}")
endif()
