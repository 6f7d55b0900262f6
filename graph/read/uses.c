// Reads the lists in which a pass names resources.
#include "graph/read/uses.h"

#include "graph/read/declarations.h"
#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/size_rule.h"
#include "graph/read/state.h"
#include "support/any_case.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// For each tw_use_kind, as in "pass 'lighting' reads 'albedo'".
static const char *const verbs[] = {
    [TW_USE_COLOR] = "draws to",
    [TW_USE_DEPTH] = "attaches",
    [TW_USE_DEPTH_TEST] = "tests against",
    [TW_USE_READ] = "reads",
    [TW_USE_SAMPLE] = "samples",
    [TW_USE_STORAGE_READ] = "reads",
    [TW_USE_STORAGE_WRITE] = "writes",
    [TW_USE_INDIRECT] = "reads",
    [TW_USE_VERTICES] = "reads",
    [TW_USE_INDICES] = "reads",
    [TW_USE_UNIFORMS] = "reads",
    [TW_USE_COPY_FROM] = "copies from",
    [TW_USE_COPY_TO] = "copies to",
    [TW_USE_BUILD_FROM] = "builds from",
    [TW_USE_SCRATCH] = "writes",
    [TW_USE_BUILD] = "builds",
    [TW_USE_TRACE] = "traces",
    [TW_USE_SHADING_RATE] = "takes shading rates from",
    [TW_USE_DENSITY_MAP] = "takes densities from",
};

// What a pass lists for a kind of use.
static const tw_node *listed(const tw_node *pass, tw_use_kind kind) {
    bool is_copied = kind == TW_USE_COPY_FROM || kind == TW_USE_COPY_TO;
    const tw_node *copy = is_copied ? tw_node_get(pass, "copy") : NULL;
    const char *key = tw_use_key(kind, copy);
    return key ? tw_node_get(copy ? copy : pass, key) : NULL;
}

static const tw_node *resource_name(const tw_node *use) {
    return use->kind == TW_NODE_MAP ? tw_node_get(use, "resource") : use;
}

// Reads "mip2" into `*index`. Gives a fault, or NULL.
static const char *read_index(tw_arena *arena, const char *digits, uint32_t count, const char *noun,
                              uint32_t *index) {
    char *end = NULL;
    uint64_t number = strtoull(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || *end)
        return tw_format(arena, "a number must follow '%s'", noun);
    if (*index != TW_NONE)
        return tw_format(arena, "it has '%s' twice", noun);
    if (number >= count)
        return tw_format(arena, "the image has %u %s%s, counted from 0", count, noun,
                         count == 1 ? "" : "s");
    *index = (uint32_t)number;
    return NULL;
}

static const char *read_part(tw_arena *arena, const char *part, const tw_resource *resource,
                             tw_use *use) {
    if (!tw_compare_any_case(part, "previous")) {
        const char *fault = use->previous ? "it has 'previous' twice" : NULL;
        use->previous = true;
        return resource->imported     ? "an imported resource has no history"
               : resource->persistent ? "a persistent resource has no history: drop 'persistent'"
                                      : fault;
    }
    if (resource->bytes)
        return "a buffer has only '.previous'";
    if (!tw_compare_start_any_case(part, "mip", 3))
        return read_index(arena, part + 3, resource->mips, "mip", &use->mip);
    if (!tw_compare_start_any_case(part, "layer", 5) && resource->type == TW_IMAGE_3D)
        return "a 3D image is used whole, or by the mip";
    if (!tw_compare_start_any_case(part, "layer", 5))
        return read_index(arena, part + 5, resource->layers, "layer", &use->layer);
    return "the parts are '.mipN', '.layerN' and '.previous'";
}

static const char *to_identifier(tw_arena *arena, const char *name) {
    char *identifier = tw_format(arena, "%s", name);
    for (char *c = identifier; *c; c++)
        if (!isalnum((unsigned char)*c))
            *c = '_';
    return identifier;
}

bool tw_read_use(tw_frame_builder *builder, const tw_pass *pass, const char *verb,
                 const tw_node *node, tw_use *use) {
    const tw_reader *reader = &builder->reader;
    if (!tw_read_text(reader, node, NULL))
        return false;
    tw_resource_reference found = tw_find_resource(builder, node->scope, node->text);
    if (!found.entry && !found.absent)
        tw_report_hint(reader->diagnostics, node->at,
                       tw_declaration_hint(builder, TW_RESOURCES, node),
                       TW_MESSAGE_UNKNOWN_RESOURCE,
                       tw_format(&builder->scratch, "pass '%s' %s", pass->name, verb), node->text);
    if (!found.entry)
        return false;
    found.entry->used = true;
    *use = (tw_use){
        .name = *found.parts ? tw_format(reader->arena, "%s%s", found.entry->name, found.parts)
                             : found.entry->name,
        .identifier = to_identifier(reader->arena, node->text),
        .at = node->at,
        .resource = found.entry->index,
        .mip = TW_NONE,
        .layer = TW_NONE,
    };
    const tw_resource *resource = &builder->frame->resources.items[use->resource];
    for (const char *dot = found.parts; *dot;) {
        size_t length = strcspn(dot + 1, ".");
        const char *part = tw_copy(&builder->scratch, dot + 1, length);
        const char *fault = read_part(&builder->scratch, part, resource, use);
        if (fault) {
            tw_report(reader->diagnostics, node->at, TW_MESSAGE_BAD_PART, use->name, fault);
            return false;
        }
        dot += 1 + length;
    }
    return true;
}

// A copy moves all of a buffer, whatever the resource says.
static void read_traffic(tw_frame_builder *builder, const tw_pass *pass, const tw_node *node,
                         tw_use *use) {
    const tw_reader *reader = &builder->reader;
    const tw_node *traffic = tw_node_get(node, "traffic");
    if (!builder->frame->resources.items[use->resource].bytes || pass->kind == TW_PASS_COPY) {
        tw_forbid_keys(reader, node, TW_KEYS("traffic"), "an image or a copy");
        return;
    }
    if (!traffic)
        traffic = tw_node_get(builder->resource_entries.items[use->resource]->node, "traffic");
    use->has_traffic = traffic;
    use->traffic = traffic ? tw_read_amount(reader, traffic) : 0;
}

static void read_details(tw_frame_builder *builder, const tw_node *node, tw_use *use) {
    const tw_reader *reader = &builder->reader;
    const tw_node *resource = builder->resource_entries.items[use->resource]->node;
    tw_sampler sampler = {.wrap = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                          .compare_op = VK_COMPARE_OP_LESS_OR_EQUAL};
    tw_spend(builder, node->at, resource->entries.count / 8);
    if (tw_pay_for(builder, node->at, tw_node_get(resource, "sampler")))
        sampler = tw_read_sampler(reader, tw_node_get(resource, "sampler"), sampler);
    use->sampler = tw_read_sampler(reader, tw_node_get(node, "sampler"), sampler);
    if (use->kind != TW_USE_SAMPLE)
        tw_forbid_keys(reader, node, TW_KEYS("sampler"), "a use that is not under 'sample'");
    if (use->kind != TW_USE_COLOR)
        tw_forbid_keys(reader, node, TW_KEYS("blend", "write_mask"),
                       "a use that is not under 'color'");
    use->by_address = tw_read_bool(reader, tw_node_get(node, "address"), false);
    const tw_node *alias = tw_node_get(node, "as"), *stages = tw_node_get(node, "stages");
    if (alias && tw_check_identifier(reader, alias, "a resource in a shader"))
        use->identifier = alias->text;
    const tw_node *binds = tw_node_get(node, "binds");
    use->binds = tw_read_text(reader, binds, NULL);
    use->binds_at = binds ? binds->at : use->at;
    for (uint32_t i = 0; i < tw_node_count(stages); i++) {
        uint32_t stage = tw_read_word(reader, tw_node_item(stages, i), tw_stage_words, TW_NONE);
        use->stages |= stage == TW_NONE ? 0 : tw_stages[stage].shader_bit;
    }
}

static void add_use(tw_frame_builder *builder, tw_pass *pass, tw_use_kind kind,
                    const tw_node *node) {
    const tw_reader *reader = &builder->reader;
    if (node->kind == TW_NODE_MAP && !tw_node_find(node, "resource"))
        tw_report_hint(reader->diagnostics, node->at,
                       "write it as in {resource: hdr, sampler: {filter: nearest}}",
                       TW_MESSAGE_MISSING_KEY, "a use", "resource");
    else if (node->kind == TW_NODE_MAP)
        tw_check_keys(reader, node, tw_use_keys, "a use of a resource");
    tw_use use;
    if (!tw_read_use(builder, pass, verbs[kind], resource_name(node), &use))
        return;
    use.kind = kind;
    read_details(builder, node, &use);
    read_traffic(builder, pass, node, &use);
    if (pass->uses.count == TW_MAX_USES)
        tw_report(reader->diagnostics, pass->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_USES,
                  "uses of resources in a pass");
    else
        *TW_PUSH(reader->arena, &pass->uses) = use;
}

void tw_read_uses(tw_frame_builder *builder, const tw_node *node, tw_pass *pass) {
    for (tw_use_kind kind = 0; kind <= TW_LAST_USE_KIND; kind++) {
        const tw_node *list = listed(node, kind);
        bool single = kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST ||
                      tw_use_is_rate_map(kind) || pass->kind == TW_PASS_COPY;
        if (single && tw_node_count(list) > 1)
            tw_report_expected(&builder->reader, list, "one resource");
        for (uint32_t i = 0; i < tw_node_count(list); i++)
            add_use(builder, pass, kind, tw_node_item(list, i));
    }
}

// A pass that is off may name what this platform lacks, so nothing is reported.
void tw_note_disabled_uses(tw_frame_builder *builder, const tw_declared_entry *pass) {
    for (tw_use_kind kind = 0; kind <= TW_LAST_USE_KIND; kind++) {
        const tw_node *list = listed(pass->node, kind);
        for (uint32_t i = 0; i < tw_node_count(list); i++) {
            const tw_node *name = resource_name(tw_node_item(list, i));
            tw_declared_entry *entry =
                name ? tw_find_resource(builder, name->scope, name->text).entry : NULL;
            if (!entry)
                continue;
            entry->used_when_off = true;
            tw_resource *resource = &builder->frame->resources.items[entry->index];
            if (tw_use_is_written(kind) && !resource->disabled_writer)
                resource->disabled_writer = pass->name;
        }
    }
}
