# tilewright_add_pack(TARGET SOURCE file PLATFORM name [NAME name] [OUTPUT file] [EMBED]
#                     [INCLUDE_DIRECTORIES folder...] [USAGE file...] [SHARDS count]
#                     [FLAGS flag...])
#
# Compiles a description into a pack, again whenever it, a file that it includes or the command
# changes. docs/building.md has the details.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# The command of this build or package; in a cross build, or one without it, the host's.
function(_tilewright_command result)
  if(NOT TILEWRIGHT_EXECUTABLE AND TARGET Tilewright::tilewright AND NOT CMAKE_CROSSCOMPILING)
    set(${result} "$<TARGET_FILE:Tilewright::tilewright>" PARENT_SCOPE)
    return()
  endif()
  find_program(TILEWRIGHT_EXECUTABLE tilewright NO_CMAKE_FIND_ROOT_PATH
               DOC "The tilewright command, built for the machine that runs the build")
  if(NOT TILEWRIGHT_EXECUTABLE)
    message(FATAL_ERROR "tilewright_add_pack needs the tilewright command for this machine. "
                        "Put it on the PATH, or set TILEWRIGHT_EXECUTABLE.")
  endif()
  set(${result} "${TILEWRIGHT_EXECUTABLE}" PARENT_SCOPE)
endfunction()

function(_tilewright_embed target pack folder name)
  set(source "${folder}/${name}_pack.cpp")
  if(CMAKE_C_COMPILER_LOADED) # in the caller's folder, not only in a fetched Tilewright's
    set(source "${folder}/${name}_pack.c")
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedPack.cmake")
  file(CONFIGURE OUTPUT "${folder}/${name}_pack.h" CONTENT [[
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif
extern const unsigned char @name@_pack[];
extern const size_t @name@_pack_size;
#ifdef __cplusplus
}
#endif
]] @ONLY)
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DPACK=${pack}" -DNAME=${name} "-DOUTPUT=${source}" -P "${script}"
    DEPENDS "${pack}" "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Adds a job for each shard, and sets `stamps` to their outputs and `caches` to the flags that read
# what they built. The arguments after `count` are the command that they share.
function(_tilewright_shards stamps caches stem count)
  if(NOT count MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "tilewright_add_pack: SHARDS takes a number from 1 up, not '${count}'.")
  endif()
  list(GET ARGN 0 command)
  get_filename_component(name "${stem}" NAME)
  foreach(number RANGE 1 ${count})
    set(shard "${stem}.shard${number}")
    set(arguments ${ARGN})
    list(INSERT arguments 2 --cache "${shard}")
    add_custom_command(OUTPUT "${shard}.done"
      COMMAND ${arguments} --shard ${number}/${count} -j 1 -o "${shard}.done" --depfile "${shard}.d"
      COMMAND "${CMAKE_COMMAND}" -E touch "${shard}.done"
      DEPENDS "${command}"
      DEPFILE "${shard}.d"
      COMMENT "Compiling shard ${number} of ${count} of ${name}"
      VERBATIM)
    list(APPEND all_stamps "${shard}.done")
    list(APPEND all_caches --cache "${shard}")
  endforeach()
  set(${stamps} "${all_stamps}" PARENT_SCOPE)
  set(${caches} "${all_caches}" PARENT_SCOPE)
endfunction()

function(tilewright_add_pack)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "EMBED" "TARGET;SOURCE;PLATFORM;NAME;OUTPUT;SHARDS"
                        "INCLUDE_DIRECTORIES;USAGE;FLAGS")
  set(target ${ARG_TARGET} ${ARG_UNPARSED_ARGUMENTS})
  list(LENGTH target count)
  if(NOT count EQUAL 1 OR NOT ARG_SOURCE OR NOT ARG_PLATFORM)
    message(FATAL_ERROR "Usage: tilewright_add_pack(<target> SOURCE <file> PLATFORM <name> ...)")
  endif()
  _tilewright_command(command)

  get_filename_component(source "${ARG_SOURCE}" ABSOLUTE)
  if(NOT ARG_NAME)
    get_filename_component(ARG_NAME "${source}" NAME_WE)
  endif()
  string(MAKE_C_IDENTIFIER "${ARG_NAME}" name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.packs")
  if(NOT ARG_OUTPUT)
    set(ARG_OUTPUT "${folder}/${name}.pack")
  endif()
  get_filename_component(pack "${ARG_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(pack_folder "${pack}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}" "${pack_folder}")

  # The depfile's paths must not depend on where the command runs.
  if(ARG_PLATFORM MATCHES "[./\\]")
    get_filename_component(ARG_PLATFORM "${ARG_PLATFORM}" ABSOLUTE)
  endif()
  foreach(include IN LISTS ARG_INCLUDE_DIRECTORIES)
    get_filename_component(include "${include}" ABSOLUTE)
    list(APPEND ARG_FLAGS -I "${include}")
  endforeach()
  foreach(usage IN LISTS ARG_USAGE)
    get_filename_component(usage "${usage}" ABSOLUTE)
    list(APPEND ARG_FLAGS --usage "${usage}")
  endforeach()

  set(stamps "")
  set(caches "")
  if(DEFINED ARG_SHARDS)
    _tilewright_shards(stamps caches "${folder}/${name}" "${ARG_SHARDS}"
                       "${command}" compile "${source}" -p "${ARG_PLATFORM}" ${ARG_FLAGS})
    list(PREPEND caches --cache "${folder}/${name}.cache")
  endif()

  # As an OUTPUT, the header would be touched by Makefiles even where it comes out the same.
  add_custom_command(OUTPUT "${pack}"
    BYPRODUCTS "${folder}/${name}.h"
    COMMAND "${command}" compile "${source}" -p "${ARG_PLATFORM}" -o "${pack}"
            --header "${folder}/${name}.h" --depfile "${folder}/${name}.d" ${caches} ${ARG_FLAGS}
    DEPENDS "${source}" "${command}" ${stamps}
    DEPFILE "${folder}/${name}.d"
    COMMENT "Compiling ${ARG_SOURCE} for ${ARG_PLATFORM}"
    VERBATIM)

  set(scope PUBLIC)
  if(NOT TARGET ${target} AND ARG_EMBED)
    add_library(${target} STATIC)
  elseif(NOT TARGET ${target})
    add_library(${target} INTERFACE)
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  endif()
  # A target of its own, so that TARGET may be of any kind and from any folder.
  add_custom_target(${target}_${name}_pack ALL DEPENDS "${pack}")
  add_dependencies(${target} ${target}_${name}_pack)
  if(NOT type STREQUAL "UTILITY")
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}>")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY TILEWRIGHT_PACKS "${pack}")
  if(ARG_EMBED)
    _tilewright_embed(${target} "${pack}" "${folder}" ${name})
  endif()
endfunction()

cmake_policy(POP)
