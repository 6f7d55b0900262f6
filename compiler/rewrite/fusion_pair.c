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

const tw_access *tw_source_of(tw_fusion_pair pair, const tw_access *access) {
    const tw_use_kind kind = access->use.kind;
    if (is_compute(pair.second) ? kind != TW_USE_SAMPLE && kind != TW_USE_STORAGE_READ
                                : kind != TW_USE_READ)
        return NULL;
    TW_EACH (const tw_access, output, pair.first->accesses)
        if (is_output(pair, output) && tw_same_part(output->use.part, access->use.part) &&
            !memcmp(output->left, access->seen, output->cells.count * sizeof *output->left))
            return output;
    return NULL;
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
    bool unseen = work->resources.items[output->use.part.resource].role == TW_ROLE_TEMPORARY;
    for (uint32_t i = 0; i < output->cells.count; i++)
        TW_EACH (const uint32_t, reader, work->versions.items[output->left[i]].readers)
            unseen &= *reader == index_of(pair, pair.second);
    return unseen && !has_gated_writer_after(pair, output->use.part);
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

const char *tw_way_of_drawing_over(const tw_pass_node *node) {
    if (node->fusion)
        return node->fusion->recipe.draws_over ? "draws over its attachments" : NULL;
    TW_EACH (const tw_access, access, node->accesses) {
        const uint32_t index = tw_index_of(node, access);
        if (!tw_is_attachment(access->use.kind))
            continue;
        if (access->use.kind != TW_USE_COLOR)
            return "has a depth attachment";
        if (!tw_color_replaces(node->pass->state.colors[index]))
            return "blends, or masks channels";
        if (!(node->facts->outputs >> index & 1))
            return "leaves channels unwritten";
        if (tw_needs_load(access))
            return "may leave pixels as an earlier pass drew them";
    }
    return node->facts->writes_depth ? "writes gl_FragDepth" : NULL;
}

// The outputs of one that draws over its attachments are the pipeline's own.
const char *tw_claim_of(const tw_pass_node *node) {
    const tw_fusion_facts *facts = &node->facts->fusion;
    return !facts->claim && !node->fusion && facts->variants > 1 && tw_way_of_drawing_over(node)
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
    const uint32_t after = tw_outputs_of(pair.first) +
                           (pair.second->fusion ? pair.second->fusion->held_colors : 0);
    return before > after ? before : after;
}
