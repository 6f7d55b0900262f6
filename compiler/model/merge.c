// Decides whether a pass may join a render pass.
#include "compiler/model/merge.h"

#include "compiler/model/area.h"
#include "compiler/model/size.h"

#include <string.h>

static tw_refusal_kind refusal_of_pass(const tw_pass *pass) {
    if (pass->kind != TW_PASS_RASTER)
        return TW_REFUSED_NOT_RASTER;
    if (pass->leaves_gmem)
        return TW_REFUSED_TESSELLATES;
    return pass->never_merge ? TW_REFUSED_FORBIDDEN : TW_MERGES;
}

static tw_refusal_kind refusal_of_shapes(const tw_shape *a, const tw_shape *b) {
    if (!tw_same_size(a->size, b->size))
        return TW_REFUSED_SIZE;
    if (a->layers != b->layers)
        return TW_REFUSED_LAYERS;
    return a->samples != b->samples ? TW_REFUSED_SAMPLES : TW_MERGES;
}

static const tw_access *map_of(const tw_pass_node *node, tw_use_kind kind) {
    TW_EACH (const tw_access, access, node->accesses)
        if (access->use.kind == kind)
            return access;
    return NULL;
}

// A render pass has at most one map of each kind. Pipelines can ignore shading rates, but a density
// map applies to all that is drawn.
static tw_refusal refusal_of_maps(const tw_group *group, const tw_pass_node *node) {
    const tw_member_access own = {node, map_of(node, TW_USE_DENSITY_MAP)};
    const tw_member_access first = {group->first, map_of(group->first, TW_USE_DENSITY_MAP)};
    if (!own.access != !first.access)
        return (tw_refusal){TW_REFUSED_RATE_MAP, own.access ? own : first,
                            own.access ? first : own};
    TW_EACH (const tw_access, access, node->accesses) {
        if (!tw_use_is_rate_map(access->use.kind))
            continue;
        TW_EACH (const tw_member_access, member, group->accesses)
            if (member->access->use.kind == access->use.kind &&
                !tw_same_part(member->access->use.part, access->use.part))
                return (tw_refusal){TW_REFUSED_RATE_MAP, {node, access}, *member};
    }
    return (tw_refusal){TW_MERGES};
}

static bool attaches_depth(const tw_access *access) {
    return access->use.kind == TW_USE_DEPTH || access->use.kind == TW_USE_DEPTH_TEST;
}

static bool attaches(const tw_pass_node *node, tw_part part) {
    TW_EACH (const tw_access, access, node->accesses)
        if (tw_is_attachment(access->use.kind) && tw_same_part(access->use.part, part))
            return true;
    return false;
}

static tw_refusal_kind refusal_of_accesses(const tw_work *work, tw_member_access member,
                                           const tw_access *other) {
    const tw_access *user = member.access;
    if (!tw_parts_overlap(user->use.part, other->use.part))
        return attaches_depth(user) && attaches_depth(other) ? TW_REFUSED_TWO_DEPTHS : TW_MERGES;
    if (!user->on_tile && (user->writes || other->writes))
        return TW_REFUSED_OFF_TILE;
    if (user->use.kind == TW_USE_READ && other->writes && !work->platform->merge_reads)
        return TW_REFUSED_ACROSS_READ;
    if (user->sees_fallback && other->writes)
        return TW_REFUSED_FALLBACK;
    // The store op would race with the sampler on any device that lacks STORE_OP_NONE.
    if (!user->on_tile && tw_is_attachment(other->use.kind) &&
        !attaches(member.node, other->use.part))
        return TW_REFUSED_ATTACHED;
    return TW_MERGES;
}

static bool has_alike(const tw_group *group, const tw_access *access) {
    TW_EACH (const tw_member_access, member, group->accesses)
        if (member->access->use.kind == access->use.kind &&
            member->access->writes == access->writes &&
            member->access->on_tile == access->on_tile &&
            tw_same_part(member->access->use.part, access->use.part))
            return true;
    return false;
}

static tw_refusal refusal_of_uses(const tw_work *work, const tw_group *group,
                                  const tw_pass_node *node) {
    uint32_t colors = group->colors, bits = group->bits;
    tw_refusal found = {TW_MERGES};
    TW_EACH (const tw_access, access, node->accesses) {
        TW_EACH (const tw_member_access, member, group->accesses) {
            tw_member_access pair[2] = {{node, access}, *member};
            for (int i = 0; i < 2; i++) {
                tw_refusal_kind kind = refusal_of_accesses(work, pair[i], pair[!i].access);
                if (kind && (!found.kind || kind < found.kind))
                    found = (tw_refusal){kind, pair[i], pair[!i]};
            }
        }
        if (access->use.kind == TW_USE_COLOR && !has_alike(group, access)) {
            colors++;
            bits += tw_tile_bits(work, access);
        }
    }
    if (found.kind)
        return found;
    if (colors > work->platform->max_attachments)
        return (tw_refusal){TW_REFUSED_ATTACHMENTS, {node}, {group->first}, colors};
    uint32_t limit = tw_tile_bit_limit(work->platform, node->shape.samples);
    return limit && bits > limit ? (tw_refusal){TW_REFUSED_TILE_BITS, {node}, {group->first}, bits}
                                 : found;
}

// A pass that clears just the tile that another has cleared and drawn would undo that work, so the
// application must mean to move them apart, and a render area around both may be far larger.
static tw_refusal refusal_of_areas(const tw_work *work, const tw_group *group,
                                   const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        tw_role role = work->resources.items[access->use.part.resource].role;
        if (!access->replaces_area || (role != TW_ROLE_PERSISTENT && role != TW_ROLE_IMPORTED))
            continue;
        TW_EACH (const uint32_t, member, group->nodes) {
            const tw_pass_node *other = &work->nodes.items[*member];
            TW_EACH (const tw_access, shared, other->accesses)
                if (shared->replaces_area && tw_same_part(shared->use.part, access->use.part) &&
                    tw_same_area(other->pass, node->pass))
                    return (tw_refusal){TW_REFUSED_SAME_TILE, {node, access}, {other, shared}};
        }
    }
    return (tw_refusal){TW_MERGES};
}

// A lasting image that the node draws to, and that `other`, which may be NULL, has no use for. A
// render pass that ran without the node would load and store it for nothing.
static const tw_access *own_cache(const tw_work *work, const tw_pass_node *node,
                                  const tw_pass_node *other) {
    TW_EACH (const tw_access, access, node->accesses) {
        tw_role role = work->resources.items[access->use.part.resource].role;
        bool own = access->writes && tw_is_attachment(access->use.kind) &&
                   (role == TW_ROLE_PERSISTENT || role == TW_ROLE_IMPORTED);
        for (uint32_t i = 0; other && i < other->accesses.count; i++)
            own &= !tw_same_part(other->accesses.items[i].use.part, access->use.part);
        if (own)
            return access;
    }
    return NULL;
}

static bool has_mips_of(const tw_pass *pass, const tw_pass *other) {
    TW_EACH (const tw_gate, gate, other->gates)
        if (gate->kind == TW_GATE_MIP && !tw_opens_gate(&pass->gates, *gate))
            return false;
    return true;
}

static tw_refusal refusal_of_pair(const tw_work *work, const tw_pass_node *node,
                                  const tw_pass_node *other) {
    if (tw_opens_gates(&other->pass->gates, &node->pass->gates))
        return (tw_refusal){TW_MERGES};
    if (!has_mips_of(other->pass, node->pass))
        return (tw_refusal){TW_REFUSED_OTHER_MIPS, {node}, {other}};
    const tw_access *cache = own_cache(work, node, NULL);
    if (cache && node->pass->skippable && !other->pass->skippable)
        return (tw_refusal){TW_REFUSED_CACHE, {node, cache}, {other}};
    tw_member_access own = {node, own_cache(work, node, other)};
    tw_member_access others = {other, own_cache(work, other, node)};
    return (tw_refusal){own.access && others.access ? TW_REFUSED_TWO_CACHES : TW_MERGES, own,
                        others};
}

static tw_refusal refusal_of_gates(const tw_work *work, const tw_group *group,
                                   const tw_pass_node *node) {
    tw_refusal refusal = {TW_MERGES};
    bool has_gates = group->has_gates || node->pass->gates.count;
    for (uint32_t i = 0; has_gates && i < group->nodes.count && !refusal.kind; i++) {
        const tw_pass_node *member = &work->nodes.items[group->nodes.items[i]];
        refusal = refusal_of_pair(work, node, member);
        if (!refusal.kind)
            refusal = refusal_of_pair(work, member, node);
    }
    return refusal;
}

tw_refusal tw_group_refusal(const tw_work *work, const tw_group *group, const tw_pass_node *node) {
    if (refusal_of_pass(group->first->pass))
        return (tw_refusal){refusal_of_pass(group->first->pass), {group->first}, {node}};
    tw_refusal_kind kind = refusal_of_pass(node->pass);
    if (!kind)
        kind = refusal_of_shapes(&node->shape, &group->first->shape);
    if (kind)
        return (tw_refusal){kind, {node}, {group->first}};
    tw_refusal refusal = refusal_of_maps(group, node);
    if (!refusal.kind)
        refusal = refusal_of_uses(work, group, node);
    if (!refusal.kind)
        refusal = refusal_of_gates(work, group, node);
    return refusal.kind || !node->pass->has_area ? refusal : refusal_of_areas(work, group, node);
}

static void insert_in_order(tw_arena *arena, tw_indices *nodes, uint32_t node) {
    uint32_t *place = TW_PUSH(arena, nodes);
    for (; place > nodes->items && place[-1] > node; place--)
        *place = place[-1];
    *place = node;
}

tw_refusal tw_sized_refusal(const tw_work *work, const tw_sizing *sizing, const tw_group *group,
                            const tw_pass_node *node) {
    tw_refusal refusal = tw_group_refusal(work, group, node);
    if (refusal.kind || !work->platform->gmem.bytes)
        return refusal;
    tw_arena scratch = {0};
    tw_indices nodes = {TW_NEW(&scratch, uint32_t, group->nodes.count + 1), group->nodes.count,
                        group->nodes.count + 1};
    memcpy(nodes.items, group->nodes.items, nodes.count * sizeof *nodes.items);
    insert_in_order(&scratch, &nodes, (uint32_t)(node - work->nodes.items));
    tw_bins bins = tw_bins_of(work, sizing, nodes.items, nodes.count);
    tw_arena_free(&scratch);
    if (tw_tiling_of(&work->platform->gmem, bins) == TW_TILING_ON_TILE)
        return refusal;
    return (tw_refusal){
        TW_REFUSED_LEAVES_GMEM, {node}, {group->first}, (uint32_t)tw_bin_count(bins)};
}

void tw_group_add(tw_arena *arena, const tw_work *work, tw_group *group, const tw_pass_node *node) {
    if (!group->first)
        group->first = node;
    group->has_gates |= node->pass->gates.count != 0;
    insert_in_order(arena, &group->nodes, (uint32_t)(node - work->nodes.items));
    TW_EACH (const tw_access, access, node->accesses) {
        if (has_alike(group, access))
            continue;
        *TW_PUSH(arena, &group->accesses) = (tw_member_access){node, access};
        group->colors += access->use.kind == TW_USE_COLOR;
        group->bits += tw_tile_bits(work, access);
    }
}
