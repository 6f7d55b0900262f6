# The libraries that Tilewright uses, for Windows, from Debian's sources in SOURCES. They are the
# versions that the host has, so the host's headers serve. scripts/windows-libraries builds this.
cmake_minimum_required(VERSION 3.21)
project(WindowsLibraries LANGUAGES C)

set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_compile_options(-w)
add_compile_definitions(NDEBUG)

# library(NAME FOLDER pattern...)
function(library name folder)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${folder}/")
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "test\\.cc?$|example\\.c$|spirv_tools_wrapper")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE "${SOURCES}/${folder}/include")
endfunction()

library(zstd libzstd lib/common/*.c lib/compress/*.c lib/decompress/*.c lib/dictBuilder/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
library(xxhash xxhash xxhash.c)
library(yaml libyaml src/*.c)
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC YAML_VERSION_STRING=""
                           YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0)
library(cmocka cmocka src/cmocka.c)
target_compile_definitions(cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_IO_H
                           HAVE_STRINGS_H HAVE_GCC_THREAD_LOCAL_STORAGE)
if(NOT FOR_COMMAND)
  return()
endif()

enable_language(CXX)
library(jansson jansson src/*.c)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT
     "#define HAVE_STDINT_H 1\n#define HAVE_ATOMIC_BUILTINS 1\n#define USE_WINDOWS_CRYPTOAPI 1\n")
target_include_directories(jansson PRIVATE "${HEADERS}" "${PROJECT_BINARY_DIR}/jansson")
target_compile_definitions(jansson PRIVATE HAVE_CONFIG_H)
library(png libpng1.6 *.c)
target_include_directories(png PRIVATE "${HEADERS}")

library(meshoptimizer meshoptimizer src/*.cpp)
library(glfw glfw3 src/context.c src/egl_context.c src/init.c src/input.c src/monitor.c
        src/osmesa_context.c src/vulkan.c src/wgl_context.c src/win32_*.c src/window.c)
target_include_directories(glfw PRIVATE "${HEADERS}")
target_compile_definitions(glfw PRIVATE _GLFW_WIN32 UNICODE _UNICODE)
file(CONFIGURE OUTPUT lib/cmake/glfw3/glfw3Config.cmake CONTENT [[
add_library(glfw STATIC IMPORTED)
set_target_properties(glfw PROPERTIES IMPORTED_LOCATION "@PROJECT_BINARY_DIR@/lib/libglfw.a")
]] @ONLY)
file(CONFIGURE OUTPUT lib/cmake/glfw3/glfw3ConfigVersion.cmake
     CONTENT "set(PACKAGE_VERSION 3.3)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")

# Vulkan's loader is loaded at the first call, since a machine that only builds may have none.
file(READ "${HEADERS}/vulkan/vulkan_core.h" header)
string(REGEX MATCHALL "VKAPI_CALL vk[A-Za-z0-9]+" functions "${header}")
list(TRANSFORM functions REPLACE "VKAPI_CALL " "\n")
string(CONCAT functions ${functions})
file(CONFIGURE OUTPUT vulkan-1.def CONTENT "LIBRARY vulkan-1.dll\nEXPORTS${functions}\n")
add_custom_command(OUTPUT lib/libvulkan-1.a DEPENDS "${PROJECT_BINARY_DIR}/vulkan-1.def"
                   COMMAND "${CMAKE_DLLTOOL}" -d vulkan-1.def -y lib/libvulkan-1.a)
add_custom_target(vulkan ALL DEPENDS lib/libvulkan-1.a)

set(ENABLE_OPT OFF CACHE BOOL "")
set(ENABLE_CTEST OFF CACHE BOOL "")
set(ENABLE_PCH ON CACHE BOOL "")
set(BUILD_EXTERNAL OFF CACHE BOOL "")
set(SKIP_GLSLANG_INSTALL ON CACHE BOOL "")
add_subdirectory("${SOURCES}/glslang" glslang EXCLUDE_FROM_ALL)

library(shaderc_combined shaderc libshaderc/src/*.cc libshaderc_util/src/*.cc)
target_sources(shaderc_combined PRIVATE no_optimiser.cpp)
target_include_directories(shaderc_combined PRIVATE "${SOURCES}/glslang" "${HEADERS}"
                           "${SOURCES}/shaderc/libshaderc/include"
                           "${SOURCES}/shaderc/libshaderc_util/include")
target_compile_definitions(shaderc_combined PRIVATE ENABLE_HLSL)
target_compile_options(shaderc_combined PRIVATE -fno-rtti)

set(SPIRV-Headers_SOURCE_DIR "${HEADERS}/..")
set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(SPIRV_SKIP_TESTS ON CACHE BOOL "")
set(SKIP_SPIRV_TOOLS_INSTALL ON CACHE BOOL "")
add_subdirectory("${SOURCES}/spirv-tools" spirv-tools EXCLUDE_FROM_ALL)
target_precompile_headers(SPIRV-Tools-static PRIVATE
                          "${SOURCES}/spirv-tools/source/val/validation_state.h")

library(spirv-cross-c spirv-cross spirv_cfg.cpp spirv_cross.cpp spirv_cross_c.cpp
        spirv_cross_parsed_ir.cpp spirv_glsl.cpp spirv_hlsl.cpp spirv_msl.cpp spirv_parser.cpp)
target_compile_definitions(spirv-cross-c PRIVATE SPIRV_CROSS_C_API_GLSL=1 SPIRV_CROSS_C_API_HLSL=1
                           SPIRV_CROSS_C_API_MSL=1)

add_dependencies(shaderc_combined glslang SPIRV glslang-default-resource-limits SPIRV-Tools-static)
# For trying --compiler.
set_target_properties(glslangValidator PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_custom_target(validator ALL DEPENDS glslangValidator)

# For trying depfiles. Its manifest has it read paths as UTF-8.
enable_language(RC)
file(CONFIGURE OUTPUT ninja.rc CONTENT "1 24 \"${SOURCES}/ninja-build/windows/ninja.manifest\"\n")
file(GLOB sources "${SOURCES}/ninja-build/src/*.cc" "${SOURCES}/ninja-build/src/getopt.c")
list(FILTER sources EXCLUDE REGEX "(test|bench|-posix|\\.in|/browse)\\.cc$")
add_executable(ninja ${sources} "${PROJECT_BINARY_DIR}/ninja.rc")
target_compile_definitions(ninja PRIVATE NOMINMAX __USE_MINGW_ANSI_STDIO=1)
target_compile_options(ninja PRIVATE -O0)
