// Packs the summary, and what the shaders and plans need of a device.
#include "pack/needs/device.h"
#include "pack/write/tables.h"

static void put_requirement(tw_tables *tables, const tw_device_requirement *needed) {
    tw_packed_requirement record = {
        0, 0, needed->core_version, needed->structure, needed->member, needed->member_count};
    record.name = tw_put_string(tables, needed->name);
    record.extension = tw_put_string(tables, needed->extension);
    tw_put(tables, TW_PACKED_REQUIREMENTS, &record);
}

static void put_demand(tw_tables *tables, const tw_limit_demand *demand) {
    tw_packed_demand record = {demand->limit, demand->amount, tw_put_string(tables, demand->name),
                               demand->bindless};
    tw_put(tables, TW_PACKED_DEMANDS, &record);
}

void tw_put_summary(tw_tables *tables, const tw_program *program, const tw_built_passes *requests) {
    const tw_description *description = program->description;
    const tw_device_needs needs = tw_find_device_needs(tables->arena, tables->diagnostics, program,
                                                       requests, tables->threads);
    tw_packed_summary record = {
        .platform = tw_put_string(tables, description->platform->name),
        .tiler = tw_platform_has_tag(description->platform, "tiler"),
        .vulkan_version = description->platform->vulkan_version,
        .extent = {program->extent[0], program->extent[1]},
        .share_memory = program->schedule != TW_SCHEDULE_NAIVE,
        .object_count = program->object_count,
        .pass_set = description->frames.items[0].pass_set,
        .subgroup_operations = needs.subgroup_operations,
        .subgroup_stages = needs.subgroup_stages,
        .quad_stages = needs.quad_stages,
        .portable_features = needs.portable_features,
    };
    tw_put(tables, TW_PACKED_SUMMARY, &record);
    for (uint32_t i = 0; i < needs.requirements.count; i++)
        put_requirement(tables, &needs.requirements.items[i]);
    for (uint32_t i = 0; i < needs.demands.count; i++)
        put_demand(tables, &needs.demands.items[i]);
}
