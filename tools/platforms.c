// tilewright platforms: lists the built-in profiles, or shows one with all that it extends.
#include "graph/platform.h"
#include "graph/platform_keys.h"
#include "support/names.h"
#include "support/text.h"
#include "tools/common/command.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *feature_list(uint32_t features) {
    json_t *list = json_array();
    for (uint32_t bit = 0; tw_feature_words[bit]; bit++)
        if (features >> bit & 1)
            json_array_append_new(list, json_string(tw_feature_words[bit]));
    return list;
}

static json_t *stage_list(VkShaderStageFlags stages) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < TW_STAGE_FAMILY_COUNT; i++)
        if (stages & tw_stage_families[i].stages)
            json_array_append_new(list, json_string(tw_stage_families[i].word));
    return list;
}

static json_t *bins_json(const tw_platform *platform) {
    const tw_gmem *gmem = &platform->gmem;
    return json_pack("{s:i, s:i, s:[ii], s:[ii], s:i, s:i}", "reserved", (int)gmem->reserved,
                     "reserved_to_resolve", (int)gmem->reserved_to_resolve, "alignment",
                     (int)gmem->alignment[0], (int)gmem->alignment[1], "max_extent",
                     (int)gmem->max_extent[0], (int)gmem->max_extent[1], "pipes", (int)gmem->pipes,
                     "price", (int)platform->bin_price);
}

// It has a profile's own keys, and every format, so it reads back as the same platform.
static json_t *to_json(tw_arena *arena, tw_platform platform) {
    json_t *tags = json_array(), *limits = json_object(), *formats = json_object();
    for (uint32_t i = 0; i < platform.tags.count; i++)
        json_array_append_new(tags, json_string(platform.tags.items[i]));
    for (uint32_t i = 0; tw_limit_keys[i]; i++)
        json_object_set_new(limits, tw_limit_keys[i],
                            json_integer(*tw_platform_limit(&platform, i)));
    for (uint32_t i = 0; i < tw_format_count; i++)
        json_object_set_new(formats, tw_formats[i].name, feature_list(platform.format_features[i]));
    return json_pack(
        "{s:o*, s:s*, s:o, s:s*, s:i, s:i, s:i, s:i, s:o, s:i, s:b, s:b, s:b, s:b, s:[ii], s:s, "
        "s:s, s:o, s:b, s:b, s:b, s:o, s:o}",
        "name", json_string(platform.name), "summary", *platform.summary ? platform.summary : NULL,
        "tags", tags, "gpu", platform.gpu, "tile_bits", (int)platform.tile_bits, "tile_slot_bits",
        (int)platform.tile_slot_bits, "tile_buffer_bytes", (int)platform.tile_buffer_bytes,
        "tile_bytes", (int)platform.gmem.bytes, "bins", bins_json(&platform), "max_attachments",
        (int)platform.max_attachments, "merge_reads", platform.merge_reads, "store_op_none",
        platform.store_op_none, "lrz", platform.lrz, "afbc", platform.afbc, "extent",
        (int)platform.extent[0], (int)platform.extent[1], "present_format",
        tw_format_find(platform.present_format)->name, "vulkan",
        tw_format(arena, "1.%u", VK_API_VERSION_MINOR(platform.vulkan_version)), "stages",
        stage_list(platform.stages), "float16", platform.float16, "subgroups", platform.subgroups,
        "scalar_loads", platform.scalar_loads, "limits", limits, "formats", formats);
}

static void append_json(tw_text *out, const json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | JSON_ENCODE_ANY);
    tw_append(out, "%s\n", text);
    free(text);
}

// JSON's values are YAML too, so only maps need laying out.
static void append_yaml(tw_text *out, json_t *map, int indent) {
    const char *key;
    json_t *value;
    json_object_foreach(map, key, value) {
        tw_append(out, "%*s%s:%s", indent, "", key, json_is_object(value) ? "\n" : " ");
        if (json_is_object(value))
            append_yaml(out, value, indent + 2);
        else
            append_json(out, value, 0);
    }
}

static void append_row(tw_text *out, const tw_platform *platform) {
    tw_arena *arena = out->arena;
    tw_append(out, "%-12s%-15s%-11s%-12s%-11s%s\n", platform->name,
              platform->tags.count ? tw_strings_join(arena, platform->tags) : "-",
              platform->tile_bits ? tw_format(arena, "%u", platform->tile_bits) : "-",
              platform->gmem.bytes ? tw_format_bytes(arena, platform->gmem.bytes) : "-",
              tw_format(arena, "%ux%u", platform->extent[0], platform->extent[1]),
              platform->summary);
}

static void list(tw_invocation *call, bool as_json, tw_text *out) {
    tw_strings names = tw_platform_names(call->arena);
    json_t *all = json_object();
    if (!as_json)
        tw_append(out, "%-12s%-15s%-11s%-12s%s\n", "name", "tags", "tile bits", "tile bytes",
                  "extent");
    for (uint32_t i = 0; i < names.count; i++) {
        const tw_platform *platform =
            tw_platform_load(call->arena, call->diagnostics, names.items[i]);
        if (as_json)
            json_object_set_new(all, platform->name, to_json(call->arena, *platform));
        else
            append_row(out, platform);
    }
    if (as_json)
        append_json(out, all, JSON_INDENT(2));
    json_decref(all);
}

static bool show(tw_invocation *call, bool as_json, tw_text *out) {
    const tw_platform *platform = tw_platform_load(call->arena, call->diagnostics, call->operand);
    if (!platform)
        return false;
    json_t *profile = to_json(call->arena, *platform);
    if (as_json)
        append_json(out, profile, JSON_INDENT(2));
    else
        append_yaml(out, profile, 0);
    json_decref(profile);
    return true;
}

static tw_exit platforms(tw_invocation *call) {
    bool as_json = tw_choice_argument(call, "--format");
    tw_text out = {call->arena};
    if (!call->operand)
        list(call, as_json, &out);
    else if (!show(call, as_json, &out))
        return TW_EXIT_FAILED;
    return tw_write_result(call, out.data, out.size);
}

static const tw_flag flags[] = {
    {"--format", NULL, "text|json", "one profile's text is YAML that -p reads"},
    {"--output", "-o", "FILE", "where to write it (default: standard output)"},
    {0},
};

const tw_subcommand tw_platforms_subcommand = {
    "platforms",
    "Lists the built-in platform profiles, or shows one in full.",
    "[PLATFORM]",
    flags,
    "tilewright platforms\n"
    "tilewright platforms mali-g76 -o my-phone.yaml\n",
    platforms,
};
