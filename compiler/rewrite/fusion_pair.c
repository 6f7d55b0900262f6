#include "compiler/rewrite/fusion_pair.h"

#include <string.h>

static uint32_t index_of(tw_fusion_pair pair, const tw_pass_node *node) {
    return (uint32_t)(node - pair.work->nodes.items);
}

static bool is_compute(const tw_pass_node *node) {
    return node->pass->kind == TW_PASS_COMPUTE;
}

static bool is_output(tw_fusion_pair pair, const tw_access *access) {
    return access->use.kind == (is_compute(pair.first) ? TW_USE_STORAGE_WRITE : TW_USE_COLOR) &&
           !pair.work->resources.items[access->use.part.resource].buffer_bytes;
}

static const tw_access *output_seen(tw_fusion_pair pair, const tw_access *access) {
    TW_EACH (const tw_access, output, pair.first->accesses)
        if (access->reads && is_output(pair, output) &&
            tw_same_part(output->use.part, access->use.part) &&
            !memcmp(output->left, access->seen, output->cells.count * sizeof *output->left))
            return output;
    return NULL;
}

const tw_access *tw_source_of(tw_fusion_pair pair, const tw_access *access) {
    const tw_use_kind kind = access->use.kind;
    const bool loads = is_compute(pair.second)
                           ? kind == TW_USE_SAMPLE || kind == TW_USE_STORAGE_READ
                           : kind == TW_USE_READ;
    return loads ? output_seen(pair, access) : NULL;
}

const tw_access *tw_color_under(tw_fusion_pair pair, const tw_access *access) {
    return access->use.kind == TW_USE_COLOR && !pair.second->fusion && !access->use.declared->clear
               ? output_seen(pair, access)
               : NULL;
}

static uint32_t writers_of(const tw_pass_node *node, const tw_access *output) {
    uint32_t count = !node->fusion;
    for (uint32_t m = 0; node->fusion && m < node->fusion->recipe.members.count; m++) {
        const tw_fusion_member *member = &node->fusion->recipe.members.items[m];
        for (uint32_t i = 0; i < tw_output_count(member->interface); i++)
            count += member->locations[i] == tw_index_of(node, output);
    }
    return count;
}

// Whether a texel of a storage image is just what one member stores, or else the `clear` value. If
// it is not, the members load and store the image itself.
static bool is_handed_on(tw_fusion_pair pair, const tw_access *output) {
    if (!is_compute(pair.first))
        return true;
    const tw_work *work = pair.work;
    const tw_role role = work->resources.items[output->use.part.resource].role;
    bool is_fresh = role == TW_ROLE_TEMPORARY || role == TW_ROLE_EXPORTED;
    for (uint32_t i = 0; i < output->cells.count; i++)
        is_fresh &= work->versions.items[output->seen[i]].writer == TW_NONE;
    bool is_alone = writers_of(pair.first, output) == 1;
    TW_EACH (const tw_access, other, pair.first->accesses)
        is_alone &= other == output || !tw_parts_overlap(other->use.part, output->use.part);
    TW_EACH (const tw_access, other, pair.second->accesses)
        is_alone &= !other->writes || !tw_parts_overlap(other->use.part, output->use.part);
    return is_alone && (is_fresh || output->replaces);
}

uint32_t tw_forwarded_from(tw_fusion_pair pair, const tw_access *access) {
    const tw_access *output = tw_source_of(pair, access);
    return output && is_handed_on(pair, output) ? tw_index_of(pair.first, output) : TW_NONE;
}

// A frame that leaves such a pass out keeps what it would have replaced.
static bool has_gated_writer_after(tw_fusion_pair pair, tw_part part) {
    const tw_pass_node *end = pair.work->nodes.items + pair.work->nodes.count;
    for (const tw_pass_node *node = pair.first + 1; node < end; node++)
        TW_EACH (const tw_access, access, node->accesses)
            if (node->pass->gates.count && access->writes &&
                tw_parts_overlap(access->use.part, part))
                return true;
    return false;
}

bool tw_vanishes(tw_fusion_pair pair, const tw_access *output) {
    const tw_work *work = pair.work;
    if (!is_output(pair, output) || !is_handed_on(pair, output))
        return false;
    bool unseen = work->resources.items[output->use.part.resource].role == TW_ROLE_TEMPORARY &&
                  !has_gated_writer_after(pair, output->use.part);
    TW_EACH (const tw_access, later, pair.second->accesses)
        unseen |= tw_color_under(pair, later) == output;
    for (uint32_t i = 0; i < output->cells.count; i++)
        TW_EACH (const uint32_t, reader, work->versions.items[output->left[i]].readers)
            unseen &= *reader == index_of(pair, pair.second);
    return unseen;
}

const tw_access *tw_twin_of(tw_fusion_pair pair, const tw_access *access) {
    if (!is_compute(pair.second) || tw_forwarded_from(pair, access) != TW_NONE ||
        (access->use.kind != TW_USE_STORAGE_READ && access->use.kind != TW_USE_STORAGE_WRITE) ||
        pair.work->resources.items[access->use.part.resource].buffer_bytes)
        return NULL;
    TW_EACH (const tw_access, twin, pair.first->accesses)
        if (twin->use.kind == access->use.kind && tw_same_part(twin->use.part, access->use.part))
            return twin;
    return NULL;
}

bool tw_stays(tw_fusion_pair pair, const tw_pass_node *node, const tw_access *access) {
    return node == pair.first
               ? !tw_vanishes(pair, access)
               : tw_forwarded_from(pair, access) == TW_NONE && !tw_twin_of(pair, access);
}

bool tw_has_screens_format(const tw_plan_resource *image) {
    return image->like_screen || image->role == TW_ROLE_PRESENT;
}

const char *tw_format_obstacle(const tw_plan_resource *image) {
    if (tw_has_screens_format(image))
        return "has the screen's format, which is known only at run time";
    if (image->format->format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 ||
        (image->format->encoding == TW_UNORM && image->format->bits[0] < 8))
        return "has a coarse format, which drivers round in different ways";
    return NULL;
}

// An image may have an alpha that its need lacks, which the runtime keeps out of its colours.
static bool can_blend_in_shader(tw_color_state state, const tw_format_info *format) {
    return !state.blends ||
           (format->encoding != TW_SNORM && state.color.source < VK_BLEND_FACTOR_DST_ALPHA &&
            state.color.destination < VK_BLEND_FACTOR_DST_ALPHA &&
            !tw_blend_has_factor(state, VK_BLEND_FACTOR_CONSTANT_COLOR, UINT8_MAX));
}

static const char *way_of_coloring(tw_fusion_pair pair, const tw_pass_node *node,
                                   const tw_access *color) {
    const uint32_t index = tw_index_of(node, color);
    const tw_color_state state = node->pass->state.colors[index];
    const tw_plan_resource *image = &pair.work->resources.items[color->use.part.resource];
    const bool continues = node == pair.second && tw_color_under(pair, color);
    if (!(node->facts->outputs >> index & 1))
        return "leaves channels unwritten";
    if (tw_needs_load(color) && !continues)
        return tw_color_replaces(state) ? "may leave pixels as an earlier pass drew them"
                                        : "blends or masks over what an earlier pass drew";
    if ((continues || !tw_color_replaces(state)) &&
        (tw_format_obstacle(image) || !can_blend_in_shader(state, image->format)))
        return "blends or masks in a way that a shader cannot repeat";
    return NULL;
}

const char *tw_way_of_drawing_over(tw_fusion_pair pair, const tw_pass_node *node) {
    if (node->fusion)
        return node->fusion->recipe.draws_over ? "draws over its attachments" : NULL;
    TW_EACH (const tw_access, access, node->accesses) {
        const char *way = access->use.kind == TW_USE_COLOR     ? way_of_coloring(pair, node, access)
                          : tw_is_attachment(access->use.kind) ? "has a depth attachment"
                                                               : NULL;
        if (way)
            return way;
    }
    return node->facts->writes_depth ? "writes gl_FragDepth" : NULL;
}

// The outputs of one that draws over its attachments are the pipeline's own.
const char *tw_claim_of(tw_fusion_pair pair, const tw_pass_node *node) {
    const tw_fusion_facts *facts = &node->facts->fusion;
    return !facts->claim && !node->fusion && facts->variants > 1 &&
                   tw_way_of_drawing_over(pair, node)
               ? "keywords while it draws over its attachments"
               : facts->claim;
}

const bool *tw_find_followers(tw_arena *arena, tw_fusion_pair pair) {
    bool *follows = TW_NEW(arena, bool, pair.work->nodes.count);
    for (const tw_pass_node *node = pair.first; node < pair.second; node++)
        TW_EACH (const uint32_t, later, node->successors)
            follows[*later] |= node == pair.first || follows[index_of(pair, node)];
    return follows;
}

uint32_t tw_outputs_of(const tw_pass_node *node) {
    uint32_t count = 0;
    TW_EACH (const tw_access, access, node->accesses)
        count += access->use.kind == TW_USE_COLOR || access->use.kind == TW_USE_STORAGE_WRITE;
    return count;
}

uint32_t tw_held_colors(tw_fusion_pair pair) {
    const uint32_t before = pair.first->fusion ? pair.first->fusion->held_colors : 0;
    const uint32_t after =
        tw_outputs_of(pair.first) + (pair.second->fusion ? pair.second->fusion->held_colors : 0);
    return before > after ? before : after;
}
