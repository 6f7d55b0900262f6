// A store op writes its attachment even where no pass has, and so races with a sampler that reads
// the same image. Where the platform lacks STORE_OP_NONE, the sampler gets a copy.
#include "compiler/prepare/prepare.h"

#include <string.h>

// A copy whose source hasn't been written since.
typedef struct snapshot {
    tw_part source;
    uint32_t resource;
} snapshot;

typedef struct rewrite {
    tw_work *work;
    TW_LIST(tw_node) nodes;
    TW_LIST(snapshot) fresh;
    uint32_t made;
    tw_frame *frame; // with room for the passes that are added, which go last
} rewrite;

static bool races_with_store(const tw_node *node, const tw_access *access) {
    TW_EACH (const tw_access, other, node->accesses)
        if (!access->on_tile && !access->writes && tw_is_attachment(other->use.kind) &&
            tw_parts_overlap(other->use.part, access->use.part))
            return true;
    return false;
}

static uint32_t count_races(const tw_work *work) {
    uint32_t count = 0;
    TW_EACH (const tw_node, node, work->nodes)
        TW_EACH (const tw_access, access, node->accesses)
            count += races_with_store(node, access);
    return count;
}

static tw_frame *copy_frame(tw_work *work, uint32_t more_passes) {
    const tw_frame *old = work->frame;
    tw_frame *frame = tw_copy(work->arena, old, sizeof *old);
    frame->passes.capacity = old->passes.count + more_passes;
    frame->passes.items = TW_NEW(work->arena, tw_pass, frame->passes.capacity);
    memcpy(frame->passes.items, old->passes.items, old->passes.count * sizeof(tw_pass));
    TW_EACH (tw_node, node, work->nodes)
        node->pass = frame->passes.items + (node->pass - old->passes.items);
    work->frame = frame;
    return frame;
}

// In the frame it copies a part to itself, which means nothing. No written name has brackets.
static const tw_pass *add_pass(rewrite *state, const tw_pass *reader, const tw_use *sampled) {
    tw_arena *arena = state->work->arena;
    tw_pass *pass = &state->frame->passes.items[state->frame->passes.count++];
    *pass = (tw_pass){.name = tw_format(arena, "%s (copy of %s)", reader->name, sampled->name),
                      .at = reader->at,
                      .kind = TW_PASS_COPY,
                      .action = TW_ACTION_COPY,
                      .dispatch = {.resource = TW_NONE, .mip = TW_NONE}};
    for (tw_use_kind kind = TW_USE_COPY_FROM; kind <= TW_USE_COPY_TO; kind++) {
        tw_use *use = TW_PUSH(arena, &pass->uses);
        *use = *sampled;
        use->kind = kind;
        use->stages = 0;
    }
    return pass;
}

static void add_node(rewrite *state, const tw_pass *pass, tw_part source, uint32_t target) {
    tw_work *work = state->work;
    tw_node *node = TW_PUSH(work->arena, &state->nodes);
    *node = (tw_node){pass};
    TW_EACH (const tw_use, use, pass->uses) {
        bool writes = use->kind == TW_USE_COPY_TO;
        tw_part part = source;
        part.resource = writes ? target : source.resource;
        *TW_PUSH(work->arena, &node->accesses) = (tw_access){
            .use = {use, use->kind, part, .binding = TW_NONE, .attachment = TW_NONE},
            .name = tw_part_name(work->arena, work->resources.items, part),
            .at = use->at,
            .reads = !writes,
            .writes = writes,
            .replaces = writes,
        };
    }
}

static uint32_t snapshot_for(rewrite *state, const tw_node *reader, const tw_access *access) {
    tw_work *work = state->work;
    tw_part source = access->use.part;
    TW_EACH (const snapshot, each, state->fresh)
        if (tw_same_part(each->source, source))
            return each->resource;
    const char *suffix =
        ++state->made == 1 ? "copy" : tw_format(work->arena, "copy%u", state->made);
    uint32_t copy = tw_derive_resource(work, source.resource, suffix, TW_ROLE_TEMPORARY);
    work->resources.items[copy].format_reason = "that of its source";
    work->resources.items[copy].size_reason = "that of its source, which can't be sampled while it "
                                              "is attached, as this platform lacks STORE_OP_NONE";
    add_node(state, add_pass(state, reader->pass, access->use.declared), source, copy);
    *TW_PUSH(work->arena, &state->fresh) = (snapshot){source, copy};
    return copy;
}

static void forget_overwritten(rewrite *state, const tw_node *node) {
    TW_EACH (const tw_access, access, node->accesses)
        for (uint32_t i = state->fresh.count; access->writes && i--;)
            if (tw_parts_overlap(state->fresh.items[i].source, access->use.part))
                state->fresh.items[i] = state->fresh.items[--state->fresh.count];
}

void tw_add_snapshots(tw_work *work) {
    uint32_t races = work->platform->store_op_none ? 0 : count_races(work);
    if (!races)
        return;
    rewrite state = {work, .frame = copy_frame(work, races)};
    TW_EACH (tw_node, node, work->nodes) {
        TW_EACH (tw_access, access, node->accesses)
            if (races_with_store(node, access))
                access->use.part.resource = snapshot_for(&state, node, access);
        forget_overwritten(&state, node);
        *TW_PUSH(work->arena, &state.nodes) = *node;
    }
    work->nodes.items = state.nodes.items;
    work->nodes.count = work->nodes.capacity = state.nodes.count;
}
