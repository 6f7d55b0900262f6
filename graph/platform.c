// Reads a profile, over the one that it extends.
#include "graph/platform.h"

#include "graph/messages.h"
#include "graph/platform_keys.h"
#include "graph/values.h"
#include "support/any_case.h"
#include "support/builtin.h"
#include "support/files.h"
#include "support/names.h"
#include "support/suggest.h"

#include <string.h>

#define MAX_TAGS 64
#define MAX_TILE_BYTES (1 << 28)
#define FOLDER "<platforms/"
// What a profile extends unless it says otherwise. It has no name of its own.
#define BASELINE FOLDER "common/vulkan.yaml>"

typedef struct loader {
    tw_reader reader;
    tw_platform *platform;
    tw_strings open; // the chain of files that `extends` has followed
    bool merge_reads_stated;
} loader;

static const char *file_stem(tw_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return tw_copy(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

tw_strings tw_platform_names(tw_arena *arena) {
    tw_strings names = {0};
    for (const tw_source *file = tw_builtin_files; file->path; file++)
        if (!strncmp(file->path, FOLDER, strlen(FOLDER)) &&
            !strchr(file->path + strlen(FOLDER), '/'))
            *TW_PUSH(arena, &names) = file_stem(arena, file->path);
    return names;
}

bool tw_platform_has_tag(const tw_platform *platform, const char *tag) {
    return tw_strings_find(platform->tags, tag) != TW_NONE;
}

static const tw_source *find_profile(const tw_reader *reader, tw_location at, const char *name) {
    tw_arena *arena = reader->arena;
    tw_strings names = tw_platform_names(arena);
    tw_suggestion nearest = {name};
    for (uint32_t i = 0; i < names.count; i++) {
        if (!tw_compare_any_case(names.items[i], name))
            return tw_try_source(arena, tw_format(arena, FOLDER "%s.yaml>", names.items[i]));
        tw_suggest(&nearest, names.items[i]);
    }
    const char *path = at.source ? tw_path_beside(arena, at.source->path, name) : name;
    if (strpbrk(name, "./"))
        return tw_load_source(arena, reader->diagnostics, at, path);
    const tw_source *source = tw_try_source(arena, path);
    if (!source) {
        const char *hint = tw_format(arena, "%s%sname a YAML file, or one of: %s",
                                     nearest.best ? tw_suggestion_hint(arena, &nearest) : "",
                                     nearest.best ? " Or " : "", tw_strings_join(arena, names));
        tw_report_hint(reader->diagnostics, at, hint, TW_MESSAGE_UNKNOWN_PLATFORM, name);
    }
    return source;
}

static void read_formats(const tw_reader *reader, const tw_node *formats, tw_platform *platform) {
    for (uint32_t i = 0, count = tw_read_map(reader, formats); i < count; i++) {
        tw_node_entry entry = formats->entries.items[i];
        const tw_format_info *format = tw_read_format(reader, entry.key);
        uint32_t features = 0;
        for (uint32_t j = 0; j < tw_node_count(entry.value); j++)
            features |=
                1U << tw_read_word(reader, tw_node_item(entry.value, j), tw_feature_words, 0);
        if (format)
            platform->format_features[format - tw_formats] = features;
    }
}

uint32_t *tw_platform_limit(tw_platform *platform, uint32_t index) {
    uint32_t *const limits[] = {
        &platform->max_extent,
        &platform->max_samples,
        &platform->max_views,
        &platform->max_descriptor_sets,
        &platform->max_push_constant_bytes,
        &platform->max_storage_buffers,
        &platform->max_storage_images,
        &platform->max_sampled_images,
        &platform->max_uniform_buffers,
        &platform->max_input_attachments,
        &platform->max_samplers,
        &platform->max_color_attachments,
        &platform->max_layers,
        &platform->max_extent_3d,
        &platform->max_uniform_bytes,
        &platform->max_storage_bytes,
        &platform->max_vertex_inputs,
        &platform->max_varyings,
        &platform->max_group_invocations,
        &platform->max_shared_bytes,
    };
    return limits[index];
}

static void read_limits(const tw_reader *reader, const tw_node *limits, tw_platform *platform) {
    tw_check_keys(reader, limits, tw_limit_keys, "'limits'");
    for (uint32_t i = 0; tw_limit_keys[i]; i++) {
        uint32_t *limit = tw_platform_limit(platform, i);
        *limit =
            tw_read_integer(reader, tw_node_get(limits, tw_limit_keys[i]), 1, UINT32_MAX, *limit);
    }
    if (tw_node_get(limits, "sampled_images") && !tw_node_get(limits, "samplers"))
        platform->max_samplers = platform->max_sampled_images;
}

static void read_extent(const tw_reader *reader, const tw_node *node, uint32_t extent[2]) {
    if (node && tw_node_count(node) != 2)
        tw_report_expected(reader, node, "[width, height]");
    else if (node)
        for (uint32_t i = 0; i < 2; i++)
            extent[i] = tw_read_integer(reader, tw_node_item(node, i), 1, TW_MAX_IMAGE_SIZE, 1);
}

static void read_tile_bytes(const tw_reader *reader, const tw_node *map, const char *key,
                            uint32_t *field) {
    const tw_node *node = tw_node_get(map, key);
    if (!node)
        return;
    uint64_t bytes = !strcmp(node->text, "0") ? 0 : tw_read_bytes(reader, node, *field);
    if (bytes > MAX_TILE_BYTES)
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_OVER_LIMIT, MAX_TILE_BYTES, "bytes");
    else
        *field = (uint32_t)bytes;
}

static void read_tile(const tw_reader *reader, const tw_node *root, tw_platform *platform) {
    platform->tile_bits =
        tw_read_integer(reader, tw_node_get(root, "tile_bits"), 0, 1U << 20, platform->tile_bits);
    platform->tile_slot_bits = tw_read_integer(reader, tw_node_get(root, "tile_slot_bits"), 0, 1024,
                                               platform->tile_slot_bits);
    read_tile_bytes(reader, root, "tile_buffer_bytes", &platform->tile_buffer_bytes);

    tw_gmem *gmem = &platform->gmem;
    const tw_node *bins = tw_node_get(root, "bins"), *size = tw_node_get(root, "tile_bytes");
    read_tile_bytes(reader, root, "tile_bytes", &gmem->bytes);
    tw_check_keys(reader, bins, tw_bin_keys, "'bins'");
    read_tile_bytes(reader, bins, "reserved", &gmem->reserved);
    read_tile_bytes(reader, bins, "reserved_to_resolve", &gmem->reserved_to_resolve);
    read_tile_bytes(reader, bins, "price", &platform->bin_price);
    read_extent(reader, tw_node_get(bins, "alignment"), gmem->alignment);
    read_extent(reader, tw_node_get(bins, "max_extent"), gmem->max_extent);
    gmem->pipes = tw_read_integer(reader, tw_node_get(bins, "pipes"), 1, 1024, gmem->pipes);
    if ((size || bins) && gmem->bytes &&
        (gmem->reserved >= gmem->bytes || gmem->reserved_to_resolve >= gmem->bytes))
        tw_report_hint(
            reader->diagnostics, (size ? size : bins)->at,
            "raise `tile_bytes`, or lower `reserved` and `reserved_to_resolve` in `bins`",
            TW_MESSAGE_NO_TILE_MEMORY, gmem->bytes);
}

static void read_switches(const tw_reader *reader, const tw_node *root, tw_platform *platform) {
    const struct {
        const char *key;
        bool *field;
    } switches[] = {
        {"merge_reads", &platform->merge_reads},
        {"store_op_none", &platform->store_op_none},
        {"lrz", &platform->lrz},
        {"afbc", &platform->afbc},
        {"float16", &platform->float16},
        {"subgroups", &platform->subgroups},
        {"scalar_loads", &platform->scalar_loads},
    };
    for (size_t i = 0; i < TW_COUNT(switches); i++)
        *switches[i].field =
            tw_read_bool(reader, tw_node_get(root, switches[i].key), *switches[i].field);
}

static tw_strings read_tags(const tw_reader *reader, const tw_node *list) {
    tw_strings tags = {0};
    if (tw_node_count(list) > MAX_TAGS)
        tw_report(reader->diagnostics, list->at, TW_MESSAGE_OVER_LIMIT, MAX_TAGS, "tags");
    for (uint32_t i = 0; i < tw_node_count(list) && i < MAX_TAGS; i++)
        if (tw_check_name(reader, tw_node_item(list, i), "a tag"))
            *TW_PUSH(reader->arena, &tags) = tw_node_item(list, i)->text;
    return tags;
}

static VkShaderStageFlags read_stages(const tw_reader *reader, const tw_node *list) {
    const char *words[TW_STAGE_FAMILY_COUNT + 1] = {0};
    for (uint32_t i = 0; i < TW_STAGE_FAMILY_COUNT; i++)
        words[i] = tw_stage_families[i].word;
    VkShaderStageFlags stages = TW_BASIC_STAGES;
    for (uint32_t i = 0; i < tw_node_count(list); i++)
        stages |= tw_stage_families[tw_read_word(reader, tw_node_item(list, i), words, 0)].stages;
    return stages;
}

static void read_fields(const tw_reader *reader, const tw_node *root, tw_platform *platform) {
    static const char *const versions[] = {"", "1.1", "1.2", "1.3", "1.4", NULL};
    platform->name = tw_read_text(reader, tw_node_get(root, "name"),
                                  file_stem(reader->arena, root->at.source->path));
    platform->summary = tw_read_text(reader, tw_node_get(root, "summary"), "");
    if (tw_node_find(root, "tags"))
        platform->tags = read_tags(reader, tw_node_get(root, "tags"));
    const tw_node *gpu = tw_node_get(root, "gpu");
    if (tw_node_find(root, "gpu")) {
        platform->gpu = tw_read_text(reader, gpu, NULL);
        platform->gpu_at = gpu ? gpu->at : root->at;
    }
    read_tile(reader, root, platform);
    platform->max_attachments = tw_read_integer(reader, tw_node_get(root, "max_attachments"), 1,
                                                1024, platform->max_attachments);
    uint32_t minor = tw_read_word(reader, tw_node_get(root, "vulkan"), versions,
                                  VK_API_VERSION_MINOR(platform->vulkan_version));
    platform->vulkan_version = VK_MAKE_API_VERSION(0, 1, minor, 0);
    const tw_format_info *present = tw_read_format(reader, tw_node_get(root, "present_format"));
    if (present && !present->channels)
        tw_report_expected(reader, tw_node_get(root, "present_format"), "a colour format");
    else if (present)
        platform->present_format = present->format;
    if (tw_node_find(root, "stages"))
        platform->stages = read_stages(reader, tw_node_get(root, "stages"));
    read_switches(reader, root, platform);
    read_extent(reader, tw_node_get(root, "extent"), platform->extent);
    read_limits(reader, tw_node_get(root, "limits"), platform);
    read_formats(reader, tw_node_get(root, "formats"), platform);
}

static void load(loader *l, tw_location named_at, const char *name) {
    const tw_reader *reader = &l->reader;
    const tw_source *source = find_profile(reader, named_at, name);
    if (!source)
        return;
    const char *resolved = tw_path_resolved(reader->arena, source->path);
    if (tw_strings_find(l->open, resolved) != TW_NONE) {
        tw_report(reader->diagnostics, named_at, TW_MESSAGE_FILE_CYCLE, source->path);
        return;
    }
    if (l->open.count > TW_MAX_FILE_DEPTH) {
        tw_report(reader->diagnostics, named_at, TW_MESSAGE_OVER_LIMIT, TW_MAX_FILE_DEPTH,
                  "profiles that extend one another");
        return;
    }
    *TW_PUSH(reader->arena, &l->open) = resolved;

    const tw_node *root = tw_yaml_parse(reader->arena, reader->diagnostics, source);
    if (!root || !tw_check_version(reader, root) ||
        !tw_check_keys(reader, root, tw_profile_keys, "a platform profile"))
        return;
    if (root->kind == TW_NODE_NULL)
        tw_report_expected(reader, root, "a profile, such as 'extends: android'");
    const tw_node *base = tw_node_get(root, "extends");
    if (strcmp(source->path, BASELINE) != 0)
        load(l, base ? base->at : root->at, tw_read_text(reader, base, BASELINE));
    read_fields(reader, root, l->platform);
    l->merge_reads_stated |= tw_node_get(root, "merge_reads") != NULL;
}

const tw_platform *tw_platform_load(tw_arena *arena, tw_diagnostics *diagnostics,
                                    const char *name) {
    uint32_t errors = diagnostics->errors, listed = diagnostics->list.count;
    tw_platform *platform = TW_NEW(arena, tw_platform, 1);
    platform->format_features = TW_NEW(arena, uint32_t, tw_format_count);
    loader l = {{arena, diagnostics}, platform};
    load(&l, (tw_location){0}, name);
    platform->stages &= tw_stages_of_version(platform->vulkan_version);
    if (!l.merge_reads_stated)
        platform->merge_reads = platform->tile_bits || platform->tile_buffer_bytes ||
                                platform->gmem.bytes || tw_platform_has_tag(platform, "tiler");
    tw_diagnostics_sort(diagnostics, listed);
    return diagnostics->errors == errors ? platform : NULL;
}
