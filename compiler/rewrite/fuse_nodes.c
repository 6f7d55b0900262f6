#include "compiler/rewrite/fuse_nodes.h"

#include "compiler/model/interface.h"
#include "support/text.h"

#include <string.h>

// One of the two nodes, and what becomes of its accesses.
typedef struct side {
    const tw_pass_node *node;
    const tw_fusion *fusion; // of one member, for a node that is not fused
    uint32_t *heirs;         // by access: the fused node's, or TW_NONE
} side;

static const tw_fusion *fusion_of(const tw_work *work, const tw_pass_node *node) {
    if (node->fusion)
        return node->fusion;
    tw_arena *arena = work->arena;
    const uint32_t count = node->accesses.count;
    tw_plan_pass *pass = TW_NEW(arena, tw_plan_pass, 1);
    *pass = (tw_plan_pass){&work->written->passes.items[node->index], node->index, node->covers,
                           .uses = {TW_NEW(arena, tw_plan_use, count), count, count},
                           .facts = node->facts};
    pass->interface = tw_describe_interface(arena, work, node, pass->uses.items);
    pass->interface.is_fused = true;
    TW_EACH (tw_plan_use, use, pass->uses)
        use->part.resource = TW_NONE;
    tw_fused_binding *bindings = TW_NEW(arena, tw_fused_binding, pass->interface.bindings.count);
    for (uint32_t i = 0; i < pass->interface.bindings.count; i++)
        bindings[i].binding = i;
    tw_fusion *alone = TW_NEW(arena, tw_fusion, 1);
    alone->passes = pass;
    tw_fusion_member *member = TW_PUSH(arena, &alone->recipe.members);
    *member = (tw_fusion_member){&pass->interface, bindings};
    for (uint32_t i = 0; i < pass->interface.outputs.count; i++)
        member->locations[i] = i;
    return alone;
}

// The second's attachments keep their numbers. Reads are fetched, since each member is compiled for
// an interface without input attachments.
static void gather_accesses(tw_work *work, tw_fusion_pair pair, side sides[2], tw_pass *pass,
                            tw_pass_node *fused) {
    pass->uses.capacity = pair.first->accesses.count + pair.second->accesses.count;
    pass->uses.items = TW_NEW(work->arena, tw_use, pass->uses.capacity);
    pass->uses.count = 0;
    for (tw_use_kind kind = 0; kind <= TW_LAST_USE_KIND; kind++) {
        for (int s = 1; s >= 0; s--) {
            TW_EACH (const tw_access, old, sides[s].node->accesses) {
                if (old->use.declared->kind != kind)
                    continue;
                const bool goes = s ? tw_forwarded_color(pair, old) != TW_NONE
                                    : kind == TW_USE_COLOR && tw_vanishes(pair, old);
                sides[s].heirs[tw_index_of(sides[s].node, old)] = goes ? TW_NONE : pass->uses.count;
                if (goes)
                    continue;
                tw_use *use = &pass->uses.items[pass->uses.count++];
                *use = *old->use.declared;
                // Uses with one identifier would share a binding.
                use->identifier = tw_format(work->arena, "%s %u", use->name, pass->uses.count);
                tw_access *access = TW_PUSH(work->arena, &fused->accesses);
                *access = *old;
                access->use.declared = use;
                access->on_tile = tw_is_attachment(kind);
            }
        }
    }
}

// Gives the number of bindings.
static uint32_t number_bindings(const tw_work *work, tw_pass_node *fused) {
    tw_plan_use *uses = TW_NEW(work->arena, tw_plan_use, fused->accesses.count);
    TW_EACH (tw_access, access, fused->accesses)
        access->use.binding = TW_NONE;
    const uint32_t count = tw_describe_interface(work->arena, work, fused, uses).bindings.count;
    for (uint32_t i = 0; i < fused->accesses.count; i++)
        fused->accesses.items[i].use.binding = uses[i].binding;
    return count;
}

static void join_facts(tw_arena *arena, const side sides[2], bool draws_over, tw_pass_node *fused) {
    const tw_fusion_facts *first = &sides[0].node->facts->fusion;
    tw_pass_facts *facts = tw_copy(arena, sides[1].node->facts, sizeof *facts);
    facts->bindings = TW_NEW(arena, tw_binding_facts, fused->accesses.count);
    for (int s = 0; s < 2; s++) {
        TW_EACH (const tw_access, old, sides[s].node->accesses) {
            const uint32_t heir = sides[s].heirs[tw_index_of(sides[s].node, old)];
            if (heir != TW_NONE && old->use.binding != TW_NONE)
                facts->bindings[fused->accesses.items[heir].use.binding] =
                    sides[s].node->facts->bindings[old->use.binding];
        }
    }
    facts->may_skip_pixels = draws_over;
    facts->outputs = draws_over ? facts->outputs : (1u << tw_color_count(fused->pass)) - 1;
    facts->own_by_texel |= sides[0].node->facts->own_by_texel;
    facts->fusion.instructions += first->instructions;
    if (first->registers > facts->fusion.registers)
        facts->fusion.registers = first->registers;
    facts->fusion.own_descriptors += first->own_descriptors;
    facts->fusion.claim = first->claim ? first->claim : facts->fusion.claim;
    fused->facts = facts;
}

// Which member puts out one of a fusion's colour attachments.
static tw_fused_binding source_of(const tw_fusion *fusion, uint32_t location) {
    for (uint32_t m = 0;; m++)
        for (uint32_t i = 0; i < fusion->passes[m].interface.outputs.count; i++)
            if (fusion->recipe.members.items[m].locations[i] == location)
                return (tw_fused_binding){TW_NONE, m, i};
}

static tw_fused_binding rebind(tw_fusion_pair pair, const side sides[2], int s,
                               const tw_pass_node *fused, tw_fused_binding old) {
    if (old.binding == TW_NONE) {
        old.member += s ? sides[0].fusion->recipe.members.count : 0;
        return old;
    }
    const tw_access *access = sides[s].node->accesses.items;
    while (access->use.binding != old.binding)
        access++;
    const uint32_t heir = sides[s].heirs[tw_index_of(sides[s].node, access)];
    return heir == TW_NONE ? source_of(sides[0].fusion, tw_forwarded_color(pair, access))
                           : (tw_fused_binding){fused->accesses.items[heir].use.binding};
}

static tw_fusion *join_members(tw_arena *arena, tw_fusion_pair pair, const side sides[2],
                               const tw_pass_node *fused) {
    const tw_fusion_recipe *first = &sides[0].fusion->recipe, *second = &sides[1].fusion->recipe;
    tw_fusion *fusion = TW_NEW(arena, tw_fusion, 1);
    fusion->passes = TW_NEW(arena, tw_plan_pass, first->members.count + second->members.count);
    fusion->recipe.carrier =
        pair.first->facts->fusion.claim ? first->carrier : first->members.count + second->carrier;
    uint32_t row = 0;
    for (int s = 0; s < 2; s++) {
        for (uint32_t m = 0; m < sides[s].fusion->recipe.members.count; m++) {
            const tw_fusion_member *old = &sides[s].fusion->recipe.members.items[m];
            const tw_pass_interface *interface = old->interface;
            tw_fused_binding *bindings = TW_NEW(arena, tw_fused_binding, interface->bindings.count);
            for (uint32_t i = 0; i < interface->bindings.count; i++)
                bindings[i] = rebind(pair, sides, s, fused, old->bindings[i]);
            fusion->passes[fusion->recipe.members.count] = sides[s].fusion->passes[m];
            tw_fusion_member *member = TW_PUSH(arena, &fusion->recipe.members);
            *member = (tw_fusion_member){interface, bindings, .first_row = row};
            for (uint32_t i = 0; i < interface->outputs.count; i++)
                member->locations[i] =
                    old->locations[i] == TW_NONE ? TW_NONE : sides[s].heirs[old->locations[i]];
            row += TW_ROWS_BEFORE_CLEARS + interface->outputs.count;
        }
    }
    return fusion;
}

// What must follow the first goes after the fused node, and the rest of what lay between before it.
static void take_their_place(tw_work *work, tw_fusion_pair pair, tw_pass_node fused) {
    const bool *follows = tw_find_followers(work->arena, pair);
    tw_pass_node *nodes = work->nodes.items;
    const tw_pass_node *old = tw_copy(work->arena, nodes, work->nodes.count * sizeof *nodes);
    const uint32_t first = (uint32_t)(pair.first - nodes), second = (uint32_t)(pair.second - nodes);
    uint32_t count = first;
    for (uint32_t n = first + 1; n < second; n++)
        if (!follows[n])
            nodes[count++] = old[n];
    nodes[count++] = fused;
    for (uint32_t n = first + 1; n < work->nodes.count; n++)
        if (n > second || (n < second && follows[n]))
            nodes[count++] = old[n];
    work->nodes.count = count;
}

void tw_fuse_nodes(tw_work *work, tw_fusion_pair pair) {
    tw_arena *arena = work->arena;
    const tw_pass_node *first = pair.first, *second = pair.second;
    side sides[2] = {
        {first, fusion_of(work, first), TW_NEW(arena, uint32_t, first->accesses.count)},
        {second, fusion_of(work, second), TW_NEW(arena, uint32_t, second->accesses.count)}};
    const bool draws_over = tw_draws_over(second);
    tw_pass pass = *second->pass;
    pass.covers = !draws_over;
    pass.covers_stated = pass.has_area = false;
    memset(pass.area, 0, sizeof pass.area);
    memset(pass.area_fractions, 0, sizeof pass.area_fractions);
    tw_pass_node fused = {&pass, second->index, .shape = second->shape, .covers = !draws_over};
    gather_accesses(work, pair, sides, &pass, &fused);
    const uint32_t bindings = number_bindings(work, &fused);
    join_facts(arena, sides, draws_over, &fused);
    tw_fusion *fusion = join_members(arena, pair, sides, &fused);
    fusion->recipe.block_binding = bindings;
    fusion->recipe.draws_over = draws_over;
    fusion->held_colors = tw_held_colors(pair);
    fused.fusion = fusion;
    for (uint32_t i = 0; !draws_over && i < tw_color_count(&pass); i++) {
        fused.accesses.items[i].replaces = true;
        fused.accesses.items[i].reads = fused.accesses.items[i].replaces_area = false;
    }
    work->frame->passes.items[first->index] = work->written->passes.items[first->index];
    work->frame->passes.items[second->index] = pass;
    fused.pass = &work->frame->passes.items[second->index];
    take_their_place(work, pair, fused);
}
