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
    for (uint32_t i = 0; i < pass->interface.outputs.count; i++) {
        member->locations[i] = i;
        member->colors[i] = (tw_fused_color){TW_NONE, 0, node->pass->state.colors[i]};
    }
    TW_EACH (const tw_access, access, node->accesses)
        if (access->use.kind == TW_USE_STORAGE_WRITE)
            member->locations[tw_outputs_before(&pass->interface, access->use.binding)] =
                tw_index_of(node, access);
    return alone;
}

// Uses with one identifier share a binding, as the loads and stores of one image must.
static const char *identify(const tw_work *work, const tw_access *access, uint32_t number) {
    const tw_part part = access->use.part;
    const tw_use_kind kind = access->use.kind;
    if ((kind == TW_USE_STORAGE_READ || kind == TW_USE_STORAGE_WRITE) &&
        !work->resources.items[part.resource].buffer_bytes)
        return tw_format(work->arena, "%u %u %u %u", part.resource, part.mip, part.layer,
                         part.layer_count);
    return tw_format(work->arena, "%s %u", access->name, number);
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
                const bool goes = !tw_stays(pair, sides[s].node, old);
                sides[s].heirs[tw_index_of(sides[s].node, old)] = goes ? TW_NONE : pass->uses.count;
                if (goes)
                    continue;
                tw_use *use = &pass->uses.items[pass->uses.count++];
                *use = *old->use.declared;
                use->identifier = identify(work, old, pass->uses.count);
                tw_access *access = TW_PUSH(work->arena, &fused->accesses);
                *access = *old;
                access->use.declared = use;
                access->on_tile = tw_is_attachment(kind);
            }
        }
    }
}

// Where both load or store one image, the first's use says what it must start with.
static void share_storage(tw_fusion_pair pair, side sides[2], tw_pass_node *fused) {
    TW_EACH (const tw_access, later, pair.second->accesses) {
        const tw_access *twin = tw_twin_of(pair, later);
        uint32_t *heir = &sides[1].heirs[tw_index_of(pair.second, later)];
        if (twin)
            *heir = sides[0].heirs[tw_index_of(pair.first, twin)];
        if (twin || *heir == TW_NONE || pair.first->pass->kind != TW_PASS_COMPUTE)
            continue;
        tw_access *access = &fused->accesses.items[*heir];
        TW_EACH (const tw_access, earlier, pair.first->accesses) {
            if (earlier->writes == later->writes ||
                !tw_same_part(earlier->use.part, later->use.part))
                continue;
            access->replaces = false;
            access->reads = !earlier->replaces;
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

// The carrier's variants are all that a fused shader needs, and its constants need no capture.
static int need_to_carry(tw_fusion_pair pair, const tw_pass_node *node) {
    const tw_fusion_facts *facts = &node->facts->fusion;
    return 4 * (tw_claim_of(pair, node) != NULL) + 2 * facts->takes_constants +
           (facts->variants > 1);
}

static bool first_carries(tw_fusion_pair pair) {
    return need_to_carry(pair, pair.first) > need_to_carry(pair, pair.second);
}

static void join_binding_facts(tw_binding_facts *joined, tw_binding_facts more) {
    more.strays |= joined->strays;
    more.stages |= joined->stages;
    more.own_stages |= joined->own_stages;
    *joined = more;
}

static void join_facts(tw_arena *arena, tw_fusion_pair pair, const side sides[2], bool draws_over,
                       tw_pass_node *fused) {
    const tw_fusion_facts *first = &sides[0].node->facts->fusion;
    tw_pass_facts *facts = tw_copy(arena, sides[1].node->facts, sizeof *facts);
    facts->bindings = TW_NEW(arena, tw_binding_facts, fused->accesses.count);
    for (int s = 0; s < 2; s++) {
        TW_EACH (const tw_access, old, sides[s].node->accesses) {
            const uint32_t heir = sides[s].heirs[tw_index_of(sides[s].node, old)];
            if (heir != TW_NONE && old->use.binding != TW_NONE)
                join_binding_facts(&facts->bindings[fused->accesses.items[heir].use.binding],
                                   sides[s].node->facts->bindings[old->use.binding]);
        }
    }
    facts->may_skip_pixels = draws_over;
    facts->outputs = draws_over ? facts->outputs : (1u << tw_color_count(fused->pass)) - 1;
    facts->own_by_texel |= sides[0].node->facts->own_by_texel;
    facts->fusion.instructions += first->instructions;
    if (first->registers > facts->fusion.registers)
        facts->fusion.registers = first->registers;
    facts->fusion.own_descriptors += first->own_descriptors;
    const tw_pass_node *carrier = first_carries(pair) ? pair.first : pair.second;
    facts->fusion.claim = tw_claim_of(pair, carrier);
    facts->fusion.variants = carrier->facts->fusion.variants;
    facts->fusion.takes_constants |= first->takes_constants;
    fused->facts = facts;
}

// Which member puts out one of a fusion's outputs.
static tw_fused_binding source_of(const tw_fusion *fusion, uint32_t location) {
    for (uint32_t m = 0;; m++)
        for (uint32_t i = 0; i < tw_output_count(&fusion->passes[m].interface); i++)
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
    if (heir != TW_NONE)
        return (tw_fused_binding){fused->accesses.items[heir].use.binding};
    return source_of(sides[0].fusion,
                     s ? tw_forwarded_from(pair, access) : tw_index_of(pair.first, access));
}

static tw_fused_color lay_again(tw_fusion_pair pair, const side sides[2], int s, uint32_t index,
                                tw_fused_color old) {
    const tw_access *under = s && !pair.second->fusion
                                 ? tw_color_under(pair, &pair.second->accesses.items[index])
                                 : NULL;
    if (under) {
        const tw_fused_binding source = source_of(sides[0].fusion, tw_index_of(pair.first, under));
        return (tw_fused_color){source.member, source.color, old.state};
    }
    if (s && old.member != TW_NONE)
        old.member += sides[0].fusion->recipe.members.count;
    return old;
}

static tw_fusion *join_members(tw_arena *arena, tw_fusion_pair pair, const side sides[2],
                               const tw_pass_node *fused) {
    const tw_fusion_recipe *first = &sides[0].fusion->recipe, *second = &sides[1].fusion->recipe;
    tw_fusion *fusion = TW_NEW(arena, tw_fusion, 1);
    fusion->passes = TW_NEW(arena, tw_plan_pass, first->members.count + second->members.count);
    fusion->recipe.carrier =
        first_carries(pair) ? first->carrier : first->members.count + second->carrier;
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
            member->is_captured = fusion->recipe.members.count - 1 != fusion->recipe.carrier &&
                                  sides[s].fusion->passes[m].facts->fusion.takes_constants;
            for (uint32_t i = 0; i < tw_output_count(interface); i++)
                member->locations[i] =
                    old->locations[i] == TW_NONE ? TW_NONE : sides[s].heirs[old->locations[i]];
            for (uint32_t i = 0; i < interface->outputs.count; i++)
                member->colors[i] = lay_again(pair, sides, s, i, old->colors[i]);
            row += TW_ROWS_BEFORE_CLEARS + tw_output_count(interface);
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
    const bool draws_over = tw_way_of_drawing_over(pair, second) != NULL;
    const bool is_compute = second->pass->kind == TW_PASS_COMPUTE;
    tw_pass pass = *second->pass;
    pass.covers = !draws_over && !is_compute;
    if (!draws_over)
        memset(pass.state.colors, 0, sizeof pass.state.colors);
    pass.covers_stated = pass.has_area = false;
    memset(pass.area, 0, sizeof pass.area);
    memset(pass.area_fractions, 0, sizeof pass.area_fractions);
    tw_pass_node fused = {&pass, second->index, .shape = second->shape, .covers = pass.covers,
                          .dispatch_size = second->dispatch_size};
    gather_accesses(work, pair, sides, &pass, &fused);
    share_storage(pair, sides, &fused);
    const uint32_t bindings = number_bindings(work, &fused);
    join_facts(arena, pair, sides, draws_over, &fused);
    tw_fusion *fusion = join_members(arena, pair, sides, &fused);
    fusion->recipe.block_binding = bindings;
    fusion->recipe.draws_over = draws_over;
    fusion->recipe.is_compute = is_compute;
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
