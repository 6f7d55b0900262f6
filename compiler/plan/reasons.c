// Says in words why the plan is as it is.
#include "compiler/model/size.h"
#include "compiler/plan/queues.h"
#include "support/text.h"

static const char *tile_bits_text(const tw_draft *draft, const tw_pass_node *node, uint32_t bits) {
    const tw_platform *platform = draft->work->platform;
    uint32_t limit = tw_tile_bit_limit(platform, node->shape.samples);
    return tw_format(draft->arena,
                     "with '%s' it would hold %u colour bits a pixel, and the tile has %u%s",
                     node->pass->name, bits, limit,
                     limit == tw_tile_bit_limit(platform, 1)
                         ? ""
                         : tw_format(draft->arena, " at %u samples", node->shape.samples));
}

static const char *past_the_inputs(tw_arena *arena, const tw_work *work, tw_member_access user) {
    uint32_t inputs = 0, limit = work->platform->max_input_attachments;
    TW_EACH (const tw_access, access, user.node->accesses)
        inputs += access->use.kind == TW_USE_READ && access->on_tile;
    return user.access->use.kind == TW_USE_READ && inputs >= limit
               ? tw_format(arena, ", and only its first %u `read`s can be input attachments", limit)
               : "";
}

static const char *refusal_text(const tw_draft *draft, tw_refusal refusal) {
    tw_arena *arena = draft->arena;
    const tw_work *work = draft->work;
    const tw_pass_node *node = refusal.user.node, *other = refusal.other.node;
    const char *name = node->pass->name, *other_name = other->pass->name;
    switch (refusal.kind) {
    case TW_REFUSED_NOT_RASTER:
        return tw_format(arena, "'%s' is a %s pass", name,
                         node->pass->kind == TW_PASS_COPY       ? "copy"
                         : node->pass->kind == TW_PASS_TRANSFER ? "transfer"
                                                                : "compute");
    case TW_REFUSED_FORBIDDEN:
        return tw_format(arena, "'%s' has `merge: false`", name);
    case TW_REFUSED_TESSELLATES:
        return tw_format(arena, "'%s' tessellates, so Adreno draws its render pass in main memory",
                         name);
    case TW_REFUSED_CACHE:
        return tw_format(arena,
                         "'%s' is skippable and '%s' is not, and skipping it should spare '%s' a "
                         "load and a store",
                         name, other_name, refusal.user.access->name);
    case TW_REFUSED_TWO_CACHES:
        return tw_format(
            arena,
            "a frame may run '%s' without '%s', and should then spare '%s' a load and a store",
            other_name, name, refusal.user.access->name);
    case TW_REFUSED_OTHER_MIPS:
        return tw_format(arena, "a small window may run '%s' and lack a mip for '%s'", other_name,
                         name);
    case TW_REFUSED_SIZE:
        return tw_format(
            arena, "'%s' draws '%s' at %s, and '%s' draws '%s' at %s", other_name,
            other->accesses.items[0].name, tw_size_text(arena, work->frame, other->shape.size),
            name, node->accesses.items[0].name, tw_size_text(arena, work->frame, node->shape.size));
    case TW_REFUSED_LAYERS:
        return tw_format(arena, "'%s' draws to %u layers and '%s' to %u", other_name,
                         other->shape.layers, name, node->shape.layers);
    case TW_REFUSED_SAMPLES:
        return tw_format(arena, "'%s' has %u samples a pixel and '%s' has %u", other_name,
                         other->shape.samples, name, node->shape.samples);
    case TW_REFUSED_RATE_MAP:
        return tw_format(
            arena, "'%s' %s '%s' and '%s' %s", name, tw_use_verb(refusal.user.access->use.kind),
            refusal.user.access->name, other_name,
            refusal.other.access ? tw_format(arena, "from '%s'", refusal.other.access->name)
                                 : "does not, and a density map applies to a whole render pass");
    case TW_REFUSED_OFF_TILE:
    case TW_REFUSED_ACROSS_READ:
        return tw_format(
            arena, "'%s' %s '%s', which '%s' %s%s", name,
            tw_use_verb(refusal.user.access->use.kind), refusal.user.access->name, other_name,
            refusal.other.access->writes ? "writes" : tw_use_verb(refusal.other.access->use.kind),
            refusal.kind == TW_REFUSED_OFF_TILE
                ? past_the_inputs(arena, work, refusal.user)
                : ", and this platform never merges across a `read`");
    case TW_REFUSED_ATTACHED:
        return tw_format(arena, "'%s' %s '%s', which '%s' has on the tile", name,
                         tw_use_verb(refusal.user.access->use.kind), refusal.user.access->name,
                         other_name);
    case TW_REFUSED_FALLBACK:
        return tw_format(arena, "'%s' sees the `fallback` of '%s' where '%s' starts from `clear`",
                         name, refusal.user.access->name, other_name);
    case TW_REFUSED_TWO_DEPTHS:
        return tw_format(arena, "'%s' has depth '%s' and '%s' has depth '%s'", other_name,
                         refusal.other.access->name, name, refusal.user.access->name);
    case TW_REFUSED_SAME_TILE:
        return tw_format(arena,
                         "'%s' and '%s' replace the same area of '%s', so the application is "
                         "expected to move them apart",
                         other_name, name, refusal.user.access->name);
    case TW_REFUSED_ATTACHMENTS:
        return tw_format(arena,
                         "with '%s' it would have %u colour attachments, and the limit is %u", name,
                         refusal.amount, work->platform->max_attachments);
    case TW_REFUSED_LEAVES_GMEM:
        return tw_format(
            arena, "with '%s' Adreno would draw it in main memory, as %s", name,
            refusal.amount
                ? tw_format(arena, "%u bins are too many to sort triangles into", refusal.amount)
                : "not even the smallest bin would fit in tile memory");
    default:
        return tile_bits_text(draft, node, refusal.amount);
    }
}

// What merging steps `s` and `s + 1` into `merged` would save and cost; NULL if it isn't a trade.
static const char *trade_text(const tw_draft *draft, uint32_t s, tw_indices merged) {
    const tw_step *steps = &draft->plan.steps.items[s];
    uint64_t price = tw_price_of_merging(draft->work, draft->sizing, &merged);
    if (price <= steps[0].bin_price + steps[1].bin_price)
        return NULL;
    tw_arena scratch = {0};
    tw_partition partition = {0};
    for (uint32_t i = 0; i < draft->partition.count; i++)
        if (i != s + 1)
            *TW_PUSH(&scratch, &partition) = i == s ? merged : draft->partition.items[i];
    tw_plan other =
        tw_draft_schedule((tw_draft){&scratch, draft->work, draft->sizing}, partition).plan;
    unsigned long long bins[] = {
        tw_bin_count(tw_bins_of(draft->work, draft->sizing, merged.items, merged.count)),
        tw_bin_count(steps[0].bins), tw_bin_count(steps[1].bins)};
    tw_arena_free(&scratch);
    if (other.traffic_bytes >= draft->plan.traffic_bytes)
        return NULL;
    return tw_format(draft->arena,
                     "merging with '%s' would save %s, but take %llu bins for each pass, not %llu "
                     "and %llu, at a price of %s",
                     steps[1].passes.items[0].declared->name,
                     tw_format_bytes(draft->arena, draft->plan.traffic_bytes - other.traffic_bytes),
                     bins[0], bins[1], bins[2],
                     tw_format_bytes(draft->arena, other.bin_price - draft->plan.bin_price));
}

// Names the first attachment that takes more of the tile than its format's size.
static const char *widened_text(const tw_draft *draft, tw_indices nodes) {
    const tw_work *work = draft->work;
    TW_EACH (const uint32_t, node, nodes) {
        TW_EACH (const tw_access, access, work->nodes.items[*node].accesses) {
            const tw_format_info *format = work->resources.items[access->use.part.resource].format;
            if (format && tw_tile_bits(work, access) > 8u * format->bytes)
                return tw_format(draft->arena, "; a narrow format such as that of '%s' takes %u",
                                 access->name, tw_tile_bits(work, access));
        }
    }
    return "";
}

static const char *end_reason(const tw_draft *draft, uint32_t s) {
    const tw_work *work = draft->work;
    if (s + 1 == draft->partition.count)
        return "the frame ends";
    tw_group group = {0};
    TW_EACH (const uint32_t, node, draft->partition.items[s])
        tw_group_add(draft->arena, work, &group, &work->nodes.items[*node]);
    TW_EACH (const uint32_t, node, draft->partition.items[s + 1]) {
        tw_refusal refusal =
            tw_sized_refusal(work, draft->sizing, &group, &work->nodes.items[*node]);
        tw_group_add(draft->arena, work, &group, &work->nodes.items[*node]);
        if (refusal.kind)
            return tw_format(draft->arena, "%s%s", refusal_text(draft, refusal),
                             refusal.kind == TW_REFUSED_TILE_BITS ? widened_text(draft, group.nodes)
                                                                  : "");
    }
    if (draft->naive)
        return "the naive schedule merges nothing";
    if (draft->plan.steps.items[s].area_reason || draft->plan.steps.items[s + 1].area_reason)
        return tw_format(draft->arena,
                         "a render area that also held '%s' would cost as much or more",
                         tw_node_at(draft, s + 1, 0)->pass->name);
    const char *trade = trade_text(draft, s, group.nodes);
    return trade ? trade
                 : tw_format(draft->arena, "merging with '%s' would save no traffic",
                             tw_node_at(draft, s + 1, 0)->pass->name);
}

static const char *origin_text(const tw_draft *draft, const tw_access *access) {
    const tw_work *work = draft->work;
    for (uint32_t i = 0; i < access->cells.count; i++) {
        uint32_t writer = work->versions.items[access->seen[i]].writer;
        if (writer != TW_NONE)
            return tw_format(draft->arena, "what '%s' wrote", work->nodes.items[writer].pass->name);
    }
    switch (work->resources.items[access->use.part.resource].role) {
    case TW_ROLE_IMPORTED:
        return "what the application left there";
    case TW_ROLE_PERSISTENT:
        return "last frame's contents";
    default:
        return "the starting value that it was filled with";
    }
}

static const char *load_reason(const tw_draft *draft, tw_load load, tw_member_access first) {
    const char *name = first.node->pass->name;
    const tw_use *declared = first.access->use.declared;
    if (load == TW_LOAD_LOAD && declared && declared->cleared_aspect)
        return tw_format(draft->arena, "'%s' clears its %s of %s", name,
                         declared->cleared_aspect == VK_IMAGE_ASPECT_DEPTH_BIT
                             ? "depth, and keeps the stencil"
                             : "stencil, and keeps the depth",
                         origin_text(draft, first.access));
    if (load == TW_LOAD_LOAD)
        return tw_format(draft->arena, "'%s' %s %s", name,
                         first.access->use.kind == TW_USE_COLOR  ? "draws over"
                         : first.access->use.kind == TW_USE_READ ? "reads"
                                                                 : "tests against",
                         origin_text(draft, first.access));
    if (first.access->replaces_area && first.access->has_contents)
        return tw_format(draft->arena, "'%s' %s all of the render area", name,
                         load == TW_LOAD_CLEAR ? "clears" : "overwrites");
    if (load == TW_LOAD_DONT_CARE)
        return tw_format(draft->arena, "'%s' overwrites every pixel", name);
    if (first.access->restarts)
        return tw_format(draft->arena, "'%s' starts it afresh", name);
    return tw_format(draft->arena, "'%s' is the first to use it, and might not cover it", name);
}

static const char *result_text(const tw_plan_resource *resource) {
    switch (resource->role) {
    case TW_ROLE_PRESENT:
        return "it is presented";
    case TW_ROLE_IMPORTED:
        return "it goes back to the application";
    case TW_ROLE_EXPORTED:
        return "it is exported";
    default:
        return "the next frame uses it";
    }
}

static const char *demand_text(const tw_draft *draft, uint32_t s, const tw_access *last) {
    const tw_work *work = draft->work;
    uint32_t reader = tw_next_reader(draft, s, last);
    if (reader == TW_NONE)
        return tw_leaves_result(work, last)
                   ? result_text(&work->resources.items[last->use.part.resource])
                   : NULL;
    const tw_pass_node *node = &work->nodes.items[reader];
    const tw_access *access = node->accesses.items;
    while (!tw_parts_overlap(access->use.part, last->use.part))
        access++;
    if (access->keeps && !access->reads)
        return tw_format(
            draft->arena,
            "a frame may leave out '%s', which replaces it in step %u, and still use it",
            node->pass->name, draft->step_of[reader] + 1);
    return tw_format(draft->arena, "'%s' %s it in step %u", node->pass->name,
                     tw_use_verb(access->use.kind), draft->step_of[reader] + 1);
}

static const char *store_reason(const tw_draft *draft, uint32_t s, uint32_t a, tw_store store) {
    const char *demand = demand_text(draft, s, tw_last_access(draft, s, a).access);
    if (store == TW_STORE_DONT_CARE)
        return "nothing needs it afterwards";
    if (store == TW_STORE_NONE)
        return tw_format(draft->arena, "it is unchanged, and %s", demand ? demand : "sampled here");
    if (!demand)
        return "the naive schedule stores everything";
    if (draft->naive || tw_step_writes(draft, s, a))
        return demand;
    return tw_format(draft->arena, "%s, and this platform lacks STORE_OP_NONE", demand);
}

// Why `early` runs before `late`, which is written first.
static const char *move_reason(const tw_draft *draft, uint32_t early, uint32_t late) {
    const tw_pass_node *nodes = draft->work->nodes.items;
    const tw_indices *own = &draft->partition.items[draft->step_of[early]];
    const tw_indices *passed = &draft->partition.items[draft->step_of[late]];
    const char *text = tw_format(draft->arena, "it runs before '%s'", nodes[late].pass->name);
    if (own->items[0] < late)
        return tw_format(draft->arena, "%s, to share a render pass with '%s'", text,
                         nodes[own->items[0]].pass->name);
    TW_EACH (const uint32_t, member, *passed)
        if (*member > early)
            return tw_format(draft->arena, "%s, so that '%s' and '%s' can share a render pass",
                             text, nodes[late].pass->name, nodes[*member].pass->name);
    if (tw_asks_for_async(&draft->plan))
        return tw_format(draft->arena, "%s, so that async work overlaps more", text);
    return tw_format(draft->arena, "%s, which shortens how long images must be kept", text);
}

static void explain_moves(tw_draft *draft) {
    uint32_t earliest_waiting = 0;
    for (uint32_t s = 0; s < draft->partition.count; s++) {
        while (draft->step_of[earliest_waiting] <= s &&
               earliest_waiting + 1 < draft->work->nodes.count)
            earliest_waiting++;
        for (uint32_t p = 0; p < draft->partition.items[s].count; p++) {
            uint32_t node = draft->partition.items[s].items[p];
            if (node > earliest_waiting)
                draft->plan.steps.items[s].passes.items[p].move_reason =
                    move_reason(draft, node, earliest_waiting);
        }
    }
}

void tw_give_reasons(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        step->end_reason = end_reason(draft, s);
        for (uint32_t a = 0; a < step->attachments.count; a++) {
            tw_attachment *attachment = &step->attachments.items[a];
            attachment->load_reason =
                load_reason(draft, attachment->load, tw_first_access(draft, s, a));
            attachment->store_reason = store_reason(draft, s, a, attachment->store);
        }
    }
    explain_moves(draft);
}
