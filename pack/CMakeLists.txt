# The reader ships inside games, so it uses nothing else of the project.
tw_library(tw_pack_reader
  SOURCES allocator.c convert.c decode.c lookup.c open.c settings.c table_types.c usage.c
          validate_fields.c validate_plans.c validate_settings.c validate_shaders.c
          join/attachments.c join/barriers.c join/copies.c join/dataflow.c join/dependencies.c join/find_plan.c
          join/gates.c join/in_place.c join/joiner.c join/merge.c join/output.c join/partition.c join/redirect.c
          join/schedule.c join/select.c join/subpasses.c
          join/full_scale.c join/fusions.c join/own_pixel.c join/rewrites.c join/slots.c join/trials.c join/widen.c
          join/overlap.c queues/order.c queues/submissions.c queues/transfers.c queues/waits.c
  LINK tw::zstd tw::vulkan_headers)
target_link_libraries(tw_pack_reader PRIVATE tw::xxhash_header)
set_target_properties(tw_pack_reader PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(TILEWRIGHT_COMPILER)
  tw_library(tw_pack_writer
    SOURCES needs/block_layout.c needs/capabilities.c needs/device.c needs/extensions.c
            needs/limits.c needs/module.c needs/registry.c
            write/bins.c write/forecast.c write/gates.c write/members.c write/modules.c write/notes.c write/passes.c
            write/plans.c write/settings.c write/shaders.c write/values.c
            write/sizes.c write/states.c write/summary.c write/tables.c write/writer.c
    LINK tw_pack_reader tw_compiler tw_variants tw::jansson)
endif()
