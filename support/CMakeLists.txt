file(GLOB_RECURSE builtin_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/tools/scene_file/built_in.yaml"
     "${PROJECT_SOURCE_DIR}/shaderlib/tw/*" "${PROJECT_SOURCE_DIR}/graph/platforms/*.yaml"
     "${PROJECT_SOURCE_DIR}/schema/*.json")
# What `init` writes, without whatever someone has built or drawn in those folders.
file(GLOB templates CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/examples/starter/*" "${PROJECT_SOURCE_DIR}/examples/hlsl/*"
     "${PROJECT_SOURCE_DIR}/examples/templates/*" "${PROJECT_SOURCE_DIR}/examples/templates/*/*")
list(FILTER templates INCLUDE REGEX "/(CMakeLists\\.txt|[^./]+\\.(c|yaml|vert|frag|hlsl))$")
list(APPEND builtin_files ${templates})
list(TRANSFORM builtin_files PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE builtin_paths)
add_custom_command(OUTPUT builtin_files.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${builtin_files}"
          -DOUTPUT=builtin_files.c -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${builtin_paths} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  VERBATIM)

set(system posix)
if(WIN32)
  set(system windows)
endif()

tw_library(tw_support
  SOURCES
    any_case.c
    arena.c
    diagnostics.c
    diagram.c
    expression.c
    files.c
    folders.c
    hash.c
    journal.c
    names.c
    order.c
    paths.c
    raw_files.c
    process.c
    sort.c
    spill.c
    suggest.c
    system/${system}.c
    table.c
    text.c
    threads.c
    yaml.c
    yaml_tree.c
    yaml_values.c
    "${CMAKE_CURRENT_BINARY_DIR}/builtin_files.c"
  LINK tw::xxhash tw::yaml m)

# On Windows a program's first thread has only the stack that it is linked with: TW_STACK_BYTES.
if(MSVC)
  target_link_options(tw_support INTERFACE /STACK:16777216)
elseif(WIN32)
  target_link_options(tw_support INTERFACE -Wl,--stack,16777216)
else()
  target_link_libraries(tw_support PUBLIC Threads::Threads)
endif()
