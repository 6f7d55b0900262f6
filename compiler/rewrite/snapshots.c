// A sampler races with a pass's own writes to the image, and with a store op, which writes its
// attachment even where no pass has. In both cases the sampler gets a copy.
#include "compiler/model/edit.h"
#include "compiler/rewrite/rewrite.h"

// A copy whose source hasn't been written since.
typedef struct snapshot {
    tw_part source;
    uint32_t resource;
    tw_gates gates; // of the pass that it is made for, and left out with
} snapshot;

typedef struct rewrite {
    tw_work *work;
    TW_LIST(snapshot) fresh;
    uint32_t made;
} rewrite;

static bool races_with_store(const tw_pass_node *node, const tw_access *access) {
    TW_EACH (const tw_access, other, node->accesses)
        if (!access->on_tile && !access->writes && tw_is_attachment(other->use.kind) &&
            tw_parts_overlap(other->use.part, access->use.part))
            return true;
    return false;
}

// Both uses name what is sampled, so the pass copies a part to itself, which changes no result.
static void add_copy(tw_work *work, uint32_t reader, const tw_access *sampled, uint32_t target) {
    const tw_pass *origin = work->nodes.items[reader].pass;
    tw_new_use from = {*sampled->use.declared, sampled->use.part};
    from.use.kind = TW_USE_COPY_FROM;
    from.use.stages = 0;
    tw_new_use to = from;
    to.use.kind = TW_USE_COPY_TO;
    to.part.resource = target;
    tw_new_pass copy = {{.name = tw_snapshot_name(work->arena, origin, &from.use),
                         .kind = TW_PASS_COPY,
                         .action = TW_ACTION_COPY,
                         .skippable = origin->skippable,
                         .gates = origin->gates,
                         .dispatch = {.resource = TW_NONE, .mip = TW_NONE}}};
    *TW_PUSH(work->arena, &copy.uses) = from;
    *TW_PUSH(work->arena, &copy.uses) = to;
    tw_add_pass(work, reader, origin, &copy);
}

// Why the access needs a copy, or NULL.
static const char *reason_to_copy(const tw_work *work, const tw_pass_node *node,
                                  const tw_access *access) {
    const tw_access *writer = tw_overwriter(node, access);
    if (writer)
        return tw_format(
            work->arena, "that of its source, which '%s' samples while it %s", node->pass->name,
            writer->reads ? "writes it, and may leave some of it as it was" : "replaces it");
    if (work->platform->store_op_none || !races_with_store(node, access))
        return NULL;
    return "that of its source, which can't be sampled while it is attached, as this platform "
           "lacks STORE_OP_NONE";
}

static uint32_t snapshot_for(rewrite *state, uint32_t reader, const tw_access *access,
                             const char *reason) {
    tw_work *work = state->work;
    tw_part source = access->use.part;
    tw_gates gates = work->nodes.items[reader].pass->gates;
    TW_EACH (const snapshot, each, state->fresh)
        if (tw_same_part(each->source, source) && tw_opens_gates(&gates, &each->gates))
            return each->resource;
    const char *suffix =
        ++state->made == 1 ? "copy" : tw_format(work->arena, "copy%u", state->made);
    uint32_t copy = tw_add_resource(work, source.resource, suffix, TW_ROLE_TEMPORARY);
    work->resources.items[copy].format_reason = "that of its source";
    work->resources.items[copy].size_reason = reason;
    add_copy(work, reader, access, copy);
    *TW_PUSH(work->arena, &state->fresh) = (snapshot){source, copy, gates};
    return copy;
}

static void forget_overwritten(rewrite *state, const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses)
        for (uint32_t i = state->fresh.count; access->writes && i--;)
            if (tw_parts_overlap(state->fresh.items[i].source, access->use.part))
                state->fresh.items[i] = state->fresh.items[--state->fresh.count];
}

void tw_add_snapshots(tw_work *work) {
    rewrite state = {work};
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (tw_access, access, node->accesses) {
            const char *reason = reason_to_copy(work, node, access);
            if (reason)
                access->use.part.resource = snapshot_for(&state, n, access, reason);
        }
        forget_overwritten(&state, node);
    }
    tw_apply_pass_edits(work);
}
