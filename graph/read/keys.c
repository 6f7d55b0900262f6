// The keys and fixed words of descriptions.
#include "graph/read/keys.h"

#include "graph/read/messages.h"

#include <stddef.h>

const char *const tw_description_keys[] = {
    "tilewright", "options", "rules",     "scales", "budget", "pass_set", "tags",      "parameters",
    "inputs",     "use",     "resources", "passes", "extend", "shaders",  "overrides", NULL};
const char *const tw_override_keys[] = {"options",  "rules",      "scales",  "budget",
                                        "pass_set", "parameters", "use",     "resources",
                                        "passes",   "extend",     "shaders", NULL};
const char *const tw_option_keys[] = {"values", "default", NULL};
const char *const tw_budget_keys[] = {"traffic", "memory", "keywords",         "variants",
                                      "bytes",   "vgprs",  TW_GPU_BUDGET_KEYS, NULL};
const char *const tw_inclusion_keys[] = {
    "file",  "use",  "name",    "view",     "with",   "without", "size",      "before",
    "after", "when", "defines", "keywords", "repeat", "turns",   "skippable", NULL};
const char *const tw_group_keys[] = {"repeat", "turns",  "when", "skippable",
                                     "name",   "passes", NULL};

const char *const tw_resource_keys[] = {"format",     "channels",
                                        "encoding",   "bits",
                                        "alpha_bits", "depth",
                                        "stencil",    "size",
                                        "sampler",    "type",
                                        "samples",    "mips",
                                        "layers",     "clear",
                                        "bytes",      "import",
                                        "export",     "persistent",
                                        "fallback",   "shared",
                                        "repeat",     "dismiss",
                                        "round",      "resizable",
                                        "per",        "header_bytes",
                                        "traffic",    "acceleration_structure",
                                        "rate_map",   NULL};
const char *const tw_sampler_keys[] = {"filter", "wrap", "compare", "reduction", NULL};

const char *const tw_pass_keys[] = {"name",      "color",        "depth",         "depth_test",
                                    "read",      "sample",       "storage_read",  "storage_write",
                                    "indirect",  "vertices",     "indices",       "uniforms",
                                    "covers",    "clear",        "area",          "blend",
                                    "state",     "when",         "keep",          "merge",
                                    "skippable", "shaders",      "fullscreen",    "compute",
                                    "copy",      "draw",         "dispatch",      "shared",
                                    "kind",      "defines",      "keywords",      "before",
                                    "after",     "repeat",       "view",          "dismiss",
                                    "turns",     "write_mask",   "transfer_read", "transfer_write",
                                    "build",     "build_from",   "scratch",       "trace",
                                    "queue",     "shading_rate", "density_map",   "secondary",
                                    NULL};
const char *const tw_use_keys[] = {"resource", "as",         "sampler", "stages", "traffic",
                                   "blend",    "write_mask", "address", "binds",  NULL};
const char *const tw_stage_file_keys[] = {"file", "entry", NULL};
const char *const tw_copy_keys[] = {"from", "to", NULL};
const char *const tw_draw_keys[] = {"layers",   "view",       "sort",  "shader",
                                    "keywords", "state",      "blend", "depth_write",
                                    "sweeps",   "write_mask", "color", NULL};
const char *const tw_sweep_keys[] = {"shader",      "keywords",   "state", "blend",
                                     "depth_write", "write_mask", "color", NULL};
const char *const tw_sweep_color_keys[] = {"resource", "blend", "write_mask", NULL};
const char *const tw_blend_keys[] = {"color", "alpha", NULL};
const char *const tw_state_keys[] = {
    "depth_compare", "depth",   "compare",     "depth_bias",      "cull",
    "front_face",    "stencil", "depth_clamp", "blend_constants", NULL};
const char *const tw_stencil_keys[] = {"compare",    "reference",    "pass",       "fail",
                                       "depth_fail", "compare_mask", "write_mask", NULL};

const char *const tw_shader_keys[] = {
    TW_STAGES(TW_STAGE_KEY) "defines", "keywords", "rules", "budget", "unroll", NULL};
const char *const tw_keyword_keys[] = {"values", "default", "specialization", "fallback", NULL};
const char *const tw_shader_budget_keys[] = {"keywords", "variants",         "bytes",
                                             "vgprs",    TW_GPU_BUDGET_KEYS, NULL};

const char *const tw_encoding_words[] = {
    [TW_UNORM] = "unorm", [TW_SRGB] = "srgb", [TW_SNORM] = "snorm", [TW_UFLOAT] = "ufloat",
    [TW_FLOAT] = "float", [TW_UINT] = "uint", [TW_SINT] = "sint",   NULL,
};
const char *const tw_type_words[] = {
    [TW_IMAGE_2D] = "2d",
    [TW_IMAGE_CUBE] = "cube",
    [TW_IMAGE_3D] = "3d",
    NULL,
};
const char *const tw_import_words[] = {
    [TW_IMPORT_NONE] = "",
    [TW_IMPORT_PRESENT] = "present",
    [TW_IMPORT_KEEP] = "keep",
    NULL,
};
const char *const tw_level_words[] = {
    [TW_LEVEL_NONE] = "",
    [TW_LEVEL_TOP] = "top",
    [TW_LEVEL_BOTTOM] = "bottom",
    NULL,
};
const char *const tw_rate_map_words[] = {
    [TW_RATE_MAP_NONE] = "",
    [TW_SHADING_RATE] = "shading_rate",
    [TW_DENSITY_MAP] = "density_map",
    NULL,
};
const char *const tw_filter_words[] = {
    [TW_FILTER_DEFAULT] = "",
    [TW_FILTER_NEAREST] = "nearest",
    [TW_FILTER_LINEAR] = "linear",
    NULL,
};
const char *const tw_wrap_words[] = {
    [VK_SAMPLER_ADDRESS_MODE_REPEAT] = "repeat",
    [VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT] = "mirror",
    [VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE] = "clamp",
    [VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER] = "border",
    NULL,
};
const char *const tw_compare_words[] = {
    [VK_COMPARE_OP_NEVER] = "never",
    [VK_COMPARE_OP_LESS] = "less",
    [VK_COMPARE_OP_EQUAL] = "equal",
    [VK_COMPARE_OP_LESS_OR_EQUAL] = "less_or_equal",
    [VK_COMPARE_OP_GREATER] = "greater",
    [VK_COMPARE_OP_NOT_EQUAL] = "not_equal",
    [VK_COMPARE_OP_GREATER_OR_EQUAL] = "greater_or_equal",
    [VK_COMPARE_OP_ALWAYS] = "always",
    NULL,
};
const char *const tw_blend_words[] = {
    [TW_BLEND_NONE] = "none",         [TW_BLEND_ADD] = "add",
    [TW_BLEND_ALPHA] = "alpha",       [TW_BLEND_PREMULTIPLIED] = "premultiplied",
    [TW_BLEND_MULTIPLY] = "multiply", NULL,
};
const char *const tw_blend_factor_words[] = {
    [VK_BLEND_FACTOR_ZERO] = "zero",
    [VK_BLEND_FACTOR_ONE] = "one",
    [VK_BLEND_FACTOR_SRC_COLOR] = "src_color",
    [VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR] = "one_minus_src_color",
    [VK_BLEND_FACTOR_DST_COLOR] = "dst_color",
    [VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR] = "one_minus_dst_color",
    [VK_BLEND_FACTOR_SRC_ALPHA] = "src_alpha",
    [VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA] = "one_minus_src_alpha",
    [VK_BLEND_FACTOR_DST_ALPHA] = "dst_alpha",
    [VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA] = "one_minus_dst_alpha",
    [VK_BLEND_FACTOR_CONSTANT_COLOR] = "constant_color",
    [VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR] = "one_minus_constant_color",
    [VK_BLEND_FACTOR_CONSTANT_ALPHA] = "constant_alpha",
    [VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA] = "one_minus_constant_alpha",
    [VK_BLEND_FACTOR_SRC_ALPHA_SATURATE] = "src_alpha_saturate",
    [VK_BLEND_FACTOR_SRC1_COLOR] = "src1_color",
    [VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR] = "one_minus_src1_color",
    [VK_BLEND_FACTOR_SRC1_ALPHA] = "src1_alpha",
    [VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA] = "one_minus_src1_alpha",
    NULL,
};
const char *const tw_blend_op_words[] = {
    [VK_BLEND_OP_ADD] = "add",
    [VK_BLEND_OP_SUBTRACT] = "subtract",
    [VK_BLEND_OP_REVERSE_SUBTRACT] = "reverse_subtract",
    [VK_BLEND_OP_MIN] = "min",
    [VK_BLEND_OP_MAX] = "max",
    NULL,
};
const char *const tw_reduction_words[] = {
    [VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE] = "average",
    [VK_SAMPLER_REDUCTION_MODE_MIN] = "min",
    [VK_SAMPLER_REDUCTION_MODE_MAX] = "max",
    NULL,
};
const char *const tw_cull_words[] = {
    [VK_CULL_MODE_NONE] = "none",
    [VK_CULL_MODE_FRONT_BIT] = "front",
    [VK_CULL_MODE_BACK_BIT] = "back",
    NULL,
};
const char *const tw_front_face_words[] = {
    [VK_FRONT_FACE_COUNTER_CLOCKWISE] = "counter_clockwise",
    [VK_FRONT_FACE_CLOCKWISE] = "clockwise",
    NULL,
};
const char *const tw_stencil_op_words[] = {
    [VK_STENCIL_OP_KEEP] = "keep",
    [VK_STENCIL_OP_ZERO] = "zero",
    [VK_STENCIL_OP_REPLACE] = "replace",
    [VK_STENCIL_OP_INCREMENT_AND_CLAMP] = "increment",
    [VK_STENCIL_OP_DECREMENT_AND_CLAMP] = "decrement",
    [VK_STENCIL_OP_INVERT] = "invert",
    [VK_STENCIL_OP_INCREMENT_AND_WRAP] = "increment_wrap",
    [VK_STENCIL_OP_DECREMENT_AND_WRAP] = "decrement_wrap",
    NULL,
};
const char *const tw_sort_words[] = {
    [TW_SORT_STATE] = "state",
    [TW_SORT_FRONT_TO_BACK] = "front_to_back",
    [TW_SORT_BACK_TO_FRONT] = "back_to_front",
    NULL,
};
const char *const tw_queue_words[] = {"main", "async", NULL};
const char *const tw_kind_words[] = {
    [TW_PASS_RASTER] = "raster",
    [TW_PASS_COMPUTE] = "compute",
    [TW_PASS_COPY] = "",
    [TW_PASS_TRANSFER] = "transfer",
    NULL,
};
const char *const tw_stage_words[] = {TW_STAGES(TW_STAGE_KEY) NULL};
static const char *const use_kind_keys[] = {
    [TW_USE_COLOR] = "color",
    [TW_USE_DEPTH] = "depth",
    [TW_USE_DEPTH_TEST] = "depth_test",
    [TW_USE_READ] = "read",
    [TW_USE_SAMPLE] = "sample",
    [TW_USE_STORAGE_READ] = "storage_read",
    [TW_USE_STORAGE_WRITE] = "storage_write",
    [TW_USE_INDIRECT] = "indirect",
    [TW_USE_VERTICES] = "vertices",
    [TW_USE_INDICES] = "indices",
    [TW_USE_UNIFORMS] = "uniforms",
    [TW_USE_COPY_FROM] = "transfer_read",
    [TW_USE_COPY_TO] = "transfer_write",
    [TW_USE_BUILD_FROM] = "build_from",
    [TW_USE_SCRATCH] = "scratch",
    [TW_USE_BUILD] = "build",
    [TW_USE_TRACE] = "trace",
    [TW_USE_SHADING_RATE] = "shading_rate",
    [TW_USE_DENSITY_MAP] = "density_map",
};

const char *const tw_synonyms[] = {"lequal",
                                   "less_or_equal",
                                   "less_equal",
                                   "less_or_equal",
                                   "gequal",
                                   "greater_or_equal",
                                   "greater_equal",
                                   "greater_or_equal",
                                   "clamp_to_edge",
                                   "clamp",
                                   "clamp_to_border",
                                   "border",
                                   "mirrored_repeat",
                                   "mirror",
                                   "increment_and_clamp",
                                   "increment",
                                   "decrement_and_clamp",
                                   "decrement",
                                   "increment_and_wrap",
                                   "increment_wrap",
                                   "decrement_and_wrap",
                                   "decrement_wrap",
                                   "ccw",
                                   "counter_clockwise",
                                   "cw",
                                   "clockwise",
                                   NULL};

const char *tw_use_key(tw_use_kind kind, bool in_copy) {
    if (in_copy && (kind == TW_USE_COPY_FROM || kind == TW_USE_COPY_TO))
        return kind == TW_USE_COPY_FROM ? "from" : "to";
    return use_kind_keys[kind];
}

bool tw_forbid_keys(const tw_reader *reader, const tw_node *map, const char *const *keys,
                    const char *other) {
    for (; *keys; keys++) {
        if (tw_node_count(tw_node_get(map, *keys))) {
            tw_report(reader->diagnostics, tw_node_find(map, *keys)->key->at,
                      TW_MESSAGE_KEY_CONFLICT, *keys, other);
            return false;
        }
    }
    return true;
}
