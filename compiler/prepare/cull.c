// Removes the passes that feed no result, and the resources that no pass uses.
#include "compiler/model/edit.h"
#include "compiler/prepare/prepare.h"

static bool is_needed(const tw_work *work, const tw_access *access, const bool *culled) {
    for (uint32_t i = 0; i < access->cells.count; i++) {
        const tw_version *version = &work->versions.items[access->left[i]];
        if (version->is_result)
            return true;
        TW_EACH (const uint32_t, reader, version->readers)
            if (!culled[*reader])
                return true;
    }
    return false;
}

static void mark(const tw_work *work, bool *culled) {
    for (uint32_t n = work->nodes.count; n--;) {
        const tw_pass_node *node = &work->nodes.items[n];
        culled[n] = !node->pass->keep;
        TW_EACH (const tw_access, access, node->accesses)
            if (access->writes && is_needed(work, access, culled))
                culled[n] = false;
    }
}

// History is a result only while a pass that is left looks at it.
static bool forget_unread_history(tw_work *work, const bool *culled) {
    bool *read = TW_NEW(work->arena, bool, work->resources.count);
    for (uint32_t n = 0; n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            read[access->use.part.resource] |= !culled[n];
    bool changed = false;
    TW_EACH (tw_plan_resource, resource, work->resources) {
        if (resource->role != TW_ROLE_HISTORY || read[resource->partner])
            continue;
        tw_plan_resource *previous = &work->resources.items[resource->partner];
        resource->role = resource->exported ? TW_ROLE_EXPORTED : TW_ROLE_TEMPORARY;
        previous->role = TW_ROLE_CONSTANT;
        resource->partner = previous->partner = TW_NONE;
        changed = true;
    }
    return changed;
}

static uint32_t next_writer(const tw_work *work, const tw_pass_node *node, tw_part part) {
    TW_EACH (const uint32_t, later, node->successors)
        TW_EACH (const tw_access, access, work->nodes.items[*later].accesses)
            if (access->writes && tw_parts_overlap(access->use.part, part))
                return *later;
    return TW_NONE;
}

static const char *reason_for(const tw_work *work, const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        if (!access->writes)
            continue;
        const tw_indices *readers = &work->versions.items[access->left[0]].readers;
        if (readers->count)
            return tw_format(work->arena, "'%s' goes only to culled passes, such as '%s'",
                             access->name, work->nodes.items[readers->items[0]].pass->name);
        uint32_t writer = next_writer(work, node, access->use.part);
        if (writer != TW_NONE)
            return tw_format(work->arena, "'%s' overwrites '%s' before anything reads it",
                             work->nodes.items[writer].pass->name, access->name);
        return tw_format(work->arena,
                         "nothing reads '%s'; if the application does, give it `export: true`",
                         access->name);
    }
    return "it writes nothing; if it has other effects, give it `keep: true`";
}

static void drop_unread_resolves(const tw_work *work, tw_pass_node *node, const bool *culled) {
    uint32_t kept = node->pass->uses.count;
    for (uint32_t i = kept; i < node->accesses.count; i++)
        if (is_needed(work, &node->accesses.items[i], culled))
            node->accesses.items[kept++] = node->accesses.items[i];
    node->accesses.count = kept;
}

void tw_cull(tw_work *work) {
    bool *culled = TW_NEW(work->arena, bool, work->nodes.count);
    tw_trace_dataflow(work);
    mark(work, culled);
    tw_report_unwritten(work, culled);
    while (forget_unread_history(work, culled)) {
        tw_trace_dataflow(work);
        mark(work, culled);
    }
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        tw_pass_node *node = &work->nodes.items[n];
        if (culled[n])
            tw_remove_pass(work, n, false, reason_for(work, node));
        else
            drop_unread_resolves(work, node, culled);
    }
    tw_apply_pass_edits(work);
}

// The runtime counts the mips of a gate's image, so some resource must stand for it.
static void keep_counted_images(const tw_work *work, bool *used) {
    bool *uncounted = TW_NEW(work->arena, bool, work->frame->resources.count);
    TW_EACH (const tw_pass_node, node, work->nodes)
        TW_EACH (const tw_gate, gate, node->pass->gates)
            if (gate->kind == TW_GATE_MIP)
                uncounted[gate->index] = true;
    for (uint32_t r = work->resources.count; r--;) {
        const tw_plan_resource *resource = &work->resources.items[r];
        if (used[r] && resource->least_mips)
            uncounted[resource->declared] = false;
    }
    for (uint32_t r = 0; r < work->resources.count; r++) {
        used[r] |= uncounted[work->resources.items[r].declared];
        uncounted[work->resources.items[r].declared] = false;
    }
}

void tw_drop_unused_resources(tw_work *work) {
    bool *used = TW_NEW(work->arena, bool, work->resources.count);
    TW_EACH (const tw_pass_node, node, work->nodes)
        TW_EACH (const tw_access, access, node->accesses)
            used[access->use.part.resource] = true;
    keep_counted_images(work, used);
    uint32_t *moved_to = TW_NEW(work->arena, uint32_t, work->resources.count);
    uint32_t kept = 0;
    for (uint32_t r = 0; r < work->resources.count; r++) {
        const tw_plan_resource *resource = &work->resources.items[r];
        bool optional = resource->role == TW_ROLE_TEMPORARY || resource->role == TW_ROLE_CONSTANT;
        moved_to[r] = kept;
        if (used[r] || !optional)
            work->resources.items[kept++] = *resource;
    }
    work->resources.count = kept;
    TW_EACH (tw_plan_resource, resource, work->resources)
        if (resource->partner != TW_NONE)
            resource->partner = moved_to[resource->partner];
    TW_EACH (tw_pass_node, node, work->nodes)
        TW_EACH (tw_access, access, node->accesses)
            access->use.part.resource = moved_to[access->use.part.resource];
}
