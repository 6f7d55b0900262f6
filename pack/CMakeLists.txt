# The reader ships inside games, so it uses nothing else of the project.
tw_library(tw_pack_reader
  SOURCES allocator.c convert.c decode.c lookup.c open.c settings.c table_types.c usage.c
          validate_fields.c validate_plans.c validate_settings.c validate_shaders.c
  LINK tw::zstd tw::vulkan_headers)
target_link_libraries(tw_pack_reader PRIVATE tw::xxhash_header)
set_target_properties(tw_pack_reader PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(TILEWRIGHT_COMPILER)
  tw_library(tw_pack_writer
    SOURCES needs/block_layout.c needs/capabilities.c needs/device.c needs/extensions.c
            needs/limits.c needs/module.c needs/registry.c
            write/bins.c write/clear_sources.c write/forecast.c write/gates.c write/modules.c write/notes.c
            write/plans.c write/shaders.c
            write/sizes.c write/states.c write/summary.c write/tables.c write/writer.c
    LINK tw_pack_reader tw_compiler tw_variants tw::jansson)
endif()
