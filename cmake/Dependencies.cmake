# Finds the libraries that the project uses, each as an imported target named tw::NAME.

include("${CMAKE_CURRENT_LIST_DIR}/Find.cmake")

# shaderc, glslang and SPIRV-Tools as tw::shader_tools, all from the folder that has glslang, with
# their files in TW_SHADER_TOOL_FILES.
function(tw_find_shader_tools)
  tw_find(shader_tools HEADER shaderc/shaderc.h)
  find_library(TW_glslang_LIBRARY glslang HINTS "$ENV{VULKAN_SDK}/lib" REQUIRED)
  get_filename_component(folder "${TW_glslang_LIBRARY}" DIRECTORY)
  if(TW_glslang_LIBRARY MATCHES "\\${CMAKE_STATIC_LIBRARY_SUFFIX}$")
    # Debian's shared shaderc is under-linked, and its combined one isn't combined.
    set(shaderc_names shaderc_combined)
    set(parts glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV HLSL)
  else()
    set(shaderc_names shaderc_shared shaderc)
    set(parts glslang)
  endif()
  find_library(TW_shaderc_LIBRARY NAMES ${shaderc_names} PATHS "${folder}" NO_DEFAULT_PATH REQUIRED)
  set(files "${TW_shaderc_LIBRARY}")
  foreach(part IN LISTS parts ITEMS glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools)
    # Releases differ in which parts they have.
    find_library(TW_${part}_LIBRARY ${part} PATHS "${folder}" NO_DEFAULT_PATH)
    if(TW_${part}_LIBRARY)
      list(APPEND files "${TW_${part}_LIBRARY}")
    endif()
  endforeach()
  set(TW_SHADER_TOOL_FILES "${files}" PARENT_SCOPE)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" OR MINGW)
    set(files -Wl,--start-group ${files} -Wl,--end-group)
  endif()
  # They are written in C++, and a program that links them may have none of its own.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "c\\+\\+|^m$")
  target_link_libraries(tw::shader_tools INTERFACE ${files} ${runtime})
endfunction()

tw_find(vulkan_headers HEADER vulkan/vulkan_core.h)
tw_find(xxhash_header HEADER xxhash.h)
tw_find(zstd HEADER zstd.h LIBRARY zstd)

if(TILEWRIGHT_COMPILER OR TILEWRIGHT_TESTS)
  find_package(Threads REQUIRED)
  tw_find(xxhash HEADER xxhash.h LIBRARY xxhash)
  tw_find(yaml HEADER yaml.h LIBRARY yaml)
  # Its header would take it for a DLL. One that is a DLL links all the same.
  target_compile_definitions(tw::yaml INTERFACE YAML_DECLARE_STATIC)
endif()
if(TILEWRIGHT_COMPILER)
  enable_language(CXX)
  tw_find_shader_tools()
  tw_find(spirv_cross HEADER spirv_cross_c.h LIBRARY spirv-cross-c-shared spirv-cross-c
          SUFFIX spirv_cross)
  # Optional. The shader tools spend much of their time allocating.
  if(NOT WIN32) # where linking it is not enough to replace malloc
    find_library(TW_mimalloc_LIBRARY mimalloc)
  endif()
  tw_find(jansson HEADER jansson.h LIBRARY jansson)
  tw_find(png HEADER png.h LIBRARY png libpng16)
  if(TW_png_LIBRARY MATCHES "\\.a$")
    find_library(TW_zlib_LIBRARY NAMES libz.a z REQUIRED)
    target_link_libraries(tw::png INTERFACE "${TW_zlib_LIBRARY}")
  endif()
  tw_find(vulkan HEADER vulkan/vulkan.h LIBRARY vulkan vulkan-1)
  if(MSVC) # a machine that only builds may have no loader
    target_link_libraries(tw::vulkan INTERFACE delayimp)
    target_link_options(tw::vulkan INTERFACE /DELAYLOAD:vulkan-1.dll)
  endif()
endif()
if(TILEWRIGHT_TESTS)
  tw_find(cmocka HEADER cmocka.h LIBRARY cmocka)
endif()
