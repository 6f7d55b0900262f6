#include "graph/keys.h"

#include "graph/stage.h"

#include <stddef.h>

const char *const tw_description_keys[] = {
    "tilewright", "options",   "scales", "budget", "pass_set", "tags",      "parameters", "inputs",
    "use",        "resources", "passes", "extend", "shaders",  "overrides", NULL};
const char *const tw_override_keys[] = {"options",    "scales",  "budget",    "pass_set",
                                        "parameters", "use",     "resources", "passes",
                                        "extend",     "shaders", NULL};
const char *const tw_option_keys[] = {"values", "default", NULL};
const char *const tw_budget_keys[] = {"traffic", "memory", "keywords", "variants",
                                      "bytes",   "vgprs",  NULL};
const char *const tw_inclusion_keys[] = {"file",    "use",      "name",   "view",  "with",
                                         "without", "size",     "before", "after", "when",
                                         "defines", "keywords", "repeat", NULL};
const char *const tw_group_keys[] = {"repeat", "when", "passes", NULL};

const char *const tw_resource_keys[] = {
    "format",  "channels",   "encoding", "bits",   "alpha_bits", "depth", "stencil", "size",
    "sampler", "type",       "samples",  "mips",   "layers",     "clear", "bytes",   "import",
    "export",  "persistent", "fallback", "shared", "repeat",     NULL};
const char *const tw_sampler_keys[] = {"filter", "wrap", "compare", NULL};

const char *const tw_pass_keys[] = {
    "name",         "color",         "depth",     "depth_test", "read",       "sample",
    "storage_read", "storage_write", "indirect",  "vertices",   "indices",    "uniforms",
    "covers",       "clear",         "area",      "blend",      "state",      "when",
    "keep",         "merge",         "skippable", "shaders",    "fullscreen", "compute",
    "copy",         "draw",          "dispatch",  "shared",     "kind",       "defines",
    "keywords",     "before",        "after",     "repeat",     "view",       NULL};
const char *const tw_use_keys[] = {"resource", "as", "sampler", "stages", NULL};
const char *const tw_copy_keys[] = {"from", "to", NULL};
const char *const tw_draw_keys[] = {"layers", "view",  "sort",        "shader", "keywords",
                                    "state",  "blend", "depth_write", "sweeps", NULL};
const char *const tw_sweep_keys[] = {"shader", "keywords", "state", "blend", "depth_write", NULL};
const char *const tw_state_keys[] = {"depth_compare", "depth",      "compare", "depth_bias",
                                     "cull",          "front_face", "stencil", NULL};
const char *const tw_stencil_keys[] = {"compare",    "reference",    "pass",       "fail",
                                       "depth_fail", "compare_mask", "write_mask", NULL};

const char *const tw_shader_keys[] = {
    TW_STAGES(TW_STAGE_KEY) "defines", "keywords", "rules", "budget", "unroll", NULL};
const char *const tw_keyword_keys[] = {"values", "default", "specialization", "fallback", NULL};
const char *const tw_shader_budget_keys[] = {"keywords", "variants", "bytes", "vgprs", NULL};

const char *const tw_encoding_words[] = {"unorm", "srgb", "snorm", "ufloat",
                                         "float", "uint", "sint",  NULL};
const char *const tw_type_words[] = {"2d", "cube", "3d", NULL};
const char *const tw_import_words[] = {"", "present", "keep", NULL};
const char *const tw_filter_words[] = {"", "nearest", "linear", NULL};
const char *const tw_wrap_words[] = {"repeat", "mirror", "clamp", "border", NULL};
const char *const tw_compare_words[] = {
    "never",  "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal",
    "always", NULL};
const char *const tw_blend_words[] = {"none", "add", "alpha", "premultiplied", "multiply", NULL};
const char *const tw_cull_words[] = {"none", "front", "back", NULL};
const char *const tw_front_face_words[] = {"counter_clockwise", "clockwise", NULL};
const char *const tw_stencil_op_words[] = {"keep",           "zero",           "replace",
                                           "increment",      "decrement",      "invert",
                                           "increment_wrap", "decrement_wrap", NULL};
const char *const tw_sort_words[] = {"state", "front_to_back", "back_to_front", NULL};
const char *const tw_kind_words[] = {"raster", "compute", NULL};
const char *const tw_stage_words[] = {TW_STAGES(TW_STAGE_KEY) NULL};
const char *const tw_use_kind_words[] = {"color",    "depth",        "depth_test",    "read",
                                         "sample",   "storage_read", "storage_write", "indirect",
                                         "vertices", "indices",      "uniforms",      NULL};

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
