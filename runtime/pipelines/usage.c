// Recording the variants that were asked for, and writing them as a usage file.
#include "runtime/pipelines/usage.h"

#include "pack/usage.h"
#include "runtime/state/graph.h"

#include <stdio.h>
#include <string.h>

// A key, as far as the shader's last keyword.
typedef struct variant_key {
    uint32_t shader, pass_name;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
} variant_key;

typedef struct tw_rt_used_variant {
    struct tw_rt_used_variant *next;
    const tw_packed_program *program;
    const char *pass;
} used_variant;

static tw_result record(tw_rt_build *build, const variant_key *key, size_t size,
                        used_variant used) {
    if (tw_rt_table_find(&build->usage, key, size))
        return TW_RESULT_OK;
    used_variant *kept =
        tw_rt_table_insert(&build->usage, build->arena, key, size, &used, sizeof used);
    if (!kept)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    *(build->last_used ? &build->last_used->next : &build->first_used) = kept;
    build->last_used = kept;
    return TW_RESULT_OK;
}

tw_result tw_rt_record_usage(tw_rt_build *build, const tw_rt_selection *selection) {
    const tw_rt_pass *pass = selection->pass;
    variant_key key = {selection->program->shader, pass ? pass->packed->name : TW_PACKED_NONE};
    const size_t size = build->pack->shaders.items[key.shader].keywords.count * sizeof *key.values;
    memcpy(key.values, selection->values, size);
    const used_variant used = {NULL, selection->program, pass ? pass->info.name : NULL};
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result = record(build, &key, offsetof(variant_key, values) + size, used);
    tw_rt_release(&build->graph->pipeline_lock);
    return result;
}

size_t tw_graph_write_usage(tw_graph *graph, char *text, size_t capacity) {
    size_t length = (size_t)snprintf(text, capacity, "%s", graph ? TW_USAGE_HEADER : "");
    if (!graph)
        return length;
    tw_rt_acquire(&graph->pipeline_lock);
    for (const used_variant *used = graph->build->first_used; used; used = used->next) {
        const variant_key *key = tw_rt_table_key(used);
        const size_t left = length < capacity ? capacity - length : 0;
        length += tw_usage_write_line(graph->build->pack, used->program, used->pass, key->values,
                                      left ? text + length : NULL, left);
    }
    tw_rt_release(&graph->pipeline_lock);
    return length;
}
