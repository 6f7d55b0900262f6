// Packs the summary, and what the shaders and plans need of a device.
#include "pack/needs/device.h"
#include "pack/write/tables.h"

static tw_packed_range put_requirements(tw_tables *tables, tw_packed_table table,
                                        tw_device_requirements list) {
    tw_packed_requirement *records = TW_NEW(tables->arena, tw_packed_requirement, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_device_requirement *needed = &list.items[i];
        records[i] = (tw_packed_requirement){
            0, 0, needed->core_version, needed->structure, needed->member, needed->member_count};
        records[i].name = tw_put_string(tables, needed->name);
        records[i].extension = tw_put_string(tables, needed->extension);
    }
    return tw_put_shared(tables, table, records, list.count);
}

static tw_packed_range put_demands(tw_tables *tables, tw_packed_table table,
                                   tw_limit_demands list) {
    tw_packed_demand *records = TW_NEW(tables->arena, tw_packed_demand, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_limit_demand *demand = &list.items[i];
        records[i] = (tw_packed_demand){demand->limit, demand->amount,
                                        tw_put_string(tables, demand->name), demand->bindless};
    }
    return tw_put_shared(tables, table, records, list.count);
}

static tw_packed_range put_needs(tw_tables *tables, const tw_device_needs *needs) {
    tw_packed_needs record = {.subgroup_operations = needs->subgroup_operations,
                              .subgroup_stages = needs->subgroup_stages,
                              .quad_stages = needs->quad_stages,
                              .portable_features = needs->portable_features};
    record.requirements =
        put_requirements(tables, TW_PACKED_PLAN_REQUIREMENTS, needs->requirements);
    record.demands = put_demands(tables, TW_PACKED_PLAN_DEMANDS, needs->demands);
    return tw_put_shared(tables, TW_PACKED_NEEDS, &record, 1);
}

const tw_packed_range *tw_put_summary(tw_tables *tables, const tw_program *program,
                                      const tw_built_passes *requests) {
    const tw_description *description = program->description;
    const tw_pack_needs found = tw_find_device_needs(tables->arena, tables->diagnostics, program,
                                                     requests, tables->threads);
    const tw_device_needs needs = found.all;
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
    put_requirements(tables, TW_PACKED_REQUIREMENTS, needs.requirements);
    put_demands(tables, TW_PACKED_DEMANDS, needs.demands);
    uint32_t plans = program->plan_count;
    tw_packed_range *of_plan = TW_NEW(tables->arena, tw_packed_range, plans);
    for (uint32_t i = 0; i < plans && plans > 1; i++)
        of_plan[i] = put_needs(tables, &found.of_plan[i]);
    return of_plan;
}
