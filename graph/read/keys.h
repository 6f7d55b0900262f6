// The keys and fixed words of descriptions. NULL ends each table. A test keeps the schemas in
// schema/ and the manual in step with them.
#ifndef TW_GRAPH_READ_KEYS_H
#define TW_GRAPH_READ_KEYS_H

#include "graph/frame.h"
#include "support/yaml_values.h"

extern const char *const tw_description_keys[],
    *const tw_override_keys[], *const tw_option_keys[], *const tw_budget_keys[];
extern const char *const tw_inclusion_keys[], *const tw_group_keys[];
extern const char *const tw_resource_keys[], *const tw_sampler_keys[];
extern const char *const tw_pass_keys[], *const tw_use_keys[], *const tw_stage_file_keys[],
                                                                   *const tw_copy_keys[];
extern const char *const tw_draw_keys[], *const tw_sweep_keys[];
extern const char *const tw_sweep_color_keys[], *const tw_blend_keys[];
extern const char *const tw_state_keys[], *const tw_stencil_keys[];
extern const char *const tw_shader_keys[], *const tw_keyword_keys[], *const tw_shader_budget_keys[];

// A word's index is its value in the enumeration.
extern const char *const tw_encoding_words[], *const tw_type_words[], *const tw_import_words[];
extern const char *const tw_filter_words[], *const tw_wrap_words[], *const tw_compare_words[];
extern const char *const tw_blend_words[], *const tw_cull_words[], *const tw_front_face_words[];
extern const char *const tw_stencil_op_words[], *const tw_sort_words[], *const tw_kind_words[];
extern const char *const tw_blend_factor_words[], *const tw_blend_op_words[];
extern const char *const tw_reduction_words[], *const tw_level_words[], *const tw_queue_words[];
extern const char *const tw_rate_map_words[];
extern const char *const tw_stage_words[];

// Pairs: another spelling of a sampler or state word, then ours.
extern const char *const tw_synonyms[];

// The key that a use of this kind is under: a pass's, or one of `copy`. NULL for a resolve.
const char *tw_use_key(tw_use_kind kind, bool in_copy);

// Reports the first of `keys`, which NULL ends, that the map has, unless as an empty list.
// `other` is what rules them out.
bool tw_forbid_keys(const tw_reader *reader, const tw_node *map, const char *const *keys,
                    const char *other);
#define TW_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
