// The keys and fixed words of profiles.
#include "graph/platform_keys.h"

#include "graph/platform.h"

#include <stddef.h>

const char *const tw_profile_keys[] = {"tilewright",
                                       "name",
                                       "summary",
                                       "extends",
                                       "tags",
                                       "gpu",
                                       "tile_bits",
                                       "tile_slot_bits",
                                       "tile_buffer_bytes",
                                       "tile_bytes",
                                       "bins",
                                       "max_attachments",
                                       "merge_reads",
                                       "store_op_none",
                                       "lrz",
                                       "afbc",
                                       "extent",
                                       "present_format",
                                       "vulkan",
                                       "stages",
                                       "float16",
                                       "subgroups",
                                       "scalar_loads",
                                       "limits",
                                       "formats",
                                       NULL};
const char *const tw_bin_keys[] = {
    "reserved", "reserved_to_resolve", "alignment", "max_extent", "pipes", "price", NULL};
const char *const tw_limit_keys[] = {"extent",
                                     "samples",
                                     "views",
                                     "descriptor_sets",
                                     "push_constant_bytes",
                                     "storage_buffers",
                                     "storage_images",
                                     "sampled_images",
                                     "uniform_buffers",
                                     "input_attachments",
                                     "samplers",
                                     "color_attachments",
                                     "layers",
                                     "extent_3d",
                                     "uniform_bytes",
                                     "storage_bytes",
                                     "vertex_inputs",
                                     "varyings",
                                     "group_invocations",
                                     "shared_bytes",
                                     NULL};
const char *const tw_feature_words[] = {"sample",  "filter",      "attach", "blend",
                                        "storage", "multisample", NULL};
_Static_assert(TW_CAN_SAMPLE == 1 << 0 && TW_CAN_FILTER == 1 << 1 && TW_CAN_ATTACH == 1 << 2 &&
                   TW_CAN_BLEND == 1 << 3 && TW_CAN_STORE == 1 << 4 && TW_CAN_MULTISAMPLE == 1 << 5,
               "a feature's bit is its word's index");
