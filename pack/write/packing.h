// What the files that pack one plan share.
#ifndef TW_PACK_WRITE_PACKING_H
#define TW_PACK_WRITE_PACKING_H

#include "pack/write/sizes.h"
#include "pack/write/tables.h"
#include "pack/write/values.h"

typedef struct tw_packing {
    tw_tables *tables;
    tw_strings pass_names, resource_names, shader_names,
        repeat_names; // each in the order of its table
    const tw_build *build;
    const tw_plan *plan;
    const tw_indices *programs_of_pass; // for that plan
    uint32_t *clear_sources;            // likewise, by resource name
    tw_table skip_groups;
} tw_packing;

static inline tw_packed_scope tw_pack_scope(tw_scope scope) {
    return (tw_packed_scope){scope.stages, scope.access};
}

static inline tw_packed_size tw_pack_size(const tw_packing *state, tw_size size) {
    return tw_put_size(state->tables, state->resource_names, size);
}

static inline tw_packed_clear tw_pack_clear(const tw_packing *state, uint32_t resource,
                                            tw_value value) {
    return resource == TW_NONE
               ? (tw_packed_clear){0}
               : tw_pack_value(state->plan->resources.items[resource].format, value);
}

static inline uint32_t tw_clear_source(const tw_packing *state, tw_value value) {
    return value.owner ? state->clear_sources[tw_index_by_id(state->resource_names, value.owner)]
                       : 0;
}

#endif
