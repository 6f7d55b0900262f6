// Finds who would see what a pass with gates leaves, in a frame that leaves the pass out. They are
// the pass's watchers. A pass that runs only when the other does is none, so what a group or a turn
// keeps to itself costs nothing more for having gates.
#include "compiler/prepare/prepare.h"

// Past this many, one of them is taken to run in every frame, which errs on the safe side.
#define MOST_WATCHERS 64

static void add_watcher(tw_work *work, tw_watchers *watchers, uint32_t node) {
    TW_EACH (const uint32_t, other, watchers->nodes)
        if (*other == node)
            return;
    watchers->always |=
        !work->nodes.items[node].pass->gates.count || watchers->nodes.count == MOST_WATCHERS;
    if (!watchers->always)
        *TW_PUSH(work->arena, &watchers->nodes) = node;
}

static void add_all(tw_work *work, tw_watchers *watchers, const tw_watchers *more) {
    watchers->always |= more->always;
    TW_EACH (const uint32_t, node, more->nodes)
        add_watcher(work, watchers, *node);
}

// Whether the writer runs whenever `gates` are open and the cell exists.
static bool runs_with(const tw_work *work, const tw_pass *writer, const tw_gates *gates,
                      tw_part cell) {
    TW_EACH (const tw_gate, gate, writer->gates) {
        bool exists = gate->kind == TW_GATE_MIP && gate->number <= cell.mip &&
                      gate->index == work->resources.items[cell.resource].declared;
        if (!exists && !tw_opens_gate(gates, *gate))
            return false;
    }
    return true;
}

static tw_watchers without_writer(tw_work *work, const tw_pass *writer, const tw_watchers *seers,
                                  uint32_t cell) {
    tw_part part = work->cells.items[cell].part;
    tw_watchers found = {.always = seers->always && !runs_with(work, writer, &(tw_gates){0}, part)};
    for (uint32_t i = 0; i < seers->nodes.count && !found.always; i++)
        if (!runs_with(work, writer, &work->nodes.items[seers->nodes.items[i]].pass->gates, part))
            add_watcher(work, &found, seers->nodes.items[i]);
    return found;
}

// A persistent resolved image still matches its samples, unless an earlier pass has drawn to them.
static tw_watchers earlier_writers(tw_work *work, const tw_access *samples, uint32_t i) {
    tw_watchers found = {0};
    for (uint32_t version = samples->seen[i]; work->versions.items[version].writer != TW_NONE;
         version = work->versions.items[version].replaced)
        add_watcher(work, &found, work->versions.items[version].writer);
    return found;
}

// A resolve that is left out is made anyway if it is watched, so those who see it see the samples.
static void watch_resolve(tw_work *work, tw_pass_node *node, tw_access *resolve,
                          tw_watchers *seers) {
    const tw_access *samples = &node->accesses.items[resolve->resolves];
    tw_watchers all = {0};
    resolve->keeps = work->resources.items[resolve->use.part.resource].role == TW_ROLE_PERSISTENT;
    for (uint32_t i = 0; i < resolve->cells.count; i++)
        add_all(work, &all, &seers[resolve->left[i]]);
    for (uint32_t i = 0; i < samples->cells.count; i++)
        add_all(work, &seers[samples->left[i]], &all);
    if (resolve->keeps) {
        all = (tw_watchers){0};
        for (uint32_t i = 0; i < samples->cells.count; i++) {
            tw_watchers writers = earlier_writers(work, samples, i);
            add_all(work, &all, &writers);
        }
    }
    resolve->watchers[0] = without_writer(work, node->pass, &all, resolve->cells.items[0]);
}

static void watch_write(tw_work *work, uint32_t n, tw_access *access, tw_watchers *seers) {
    for (uint32_t i = 0; i < access->cells.count; i++) {
        tw_watchers *watchers = &access->watchers[i];
        *watchers = without_writer(work, work->nodes.items[n].pass, &seers[access->left[i]],
                                   access->cells.items[i]);
        tw_version *old = &work->versions.items[access->seen[i]];
        if (!tw_is_watched(watchers) || !old->has_contents)
            continue;
        access->keeps = true;
        add_all(work, &seers[access->seen[i]], watchers);
        if (!old->readers.count || old->readers.items[old->readers.count - 1] != n)
            *TW_PUSH(work->arena, &old->readers) = n;
    }
}

static void watch_node(tw_work *work, uint32_t n, tw_watchers *seers) {
    tw_pass_node *node = &work->nodes.items[n];
    // Resolves come last among the accesses, and must be seen to first.
    for (uint32_t i = node->accesses.count; i--;) {
        tw_access *access = &node->accesses.items[i];
        access->keeps = false;
        if (!access->writes)
            continue;
        access->watchers = TW_NEW(work->arena, tw_watchers, access->cells.count);
        if (access->use.kind == TW_USE_RESOLVE)
            watch_resolve(work, node, access, seers);
        else
            watch_write(work, n, access, seers);
    }
}

void tw_find_watchers(tw_work *work) {
    tw_watchers *seers = NULL; // for each version: all who may see it
    for (uint32_t n = work->nodes.count; n--;) {
        if (!work->nodes.items[n].pass->gates.count)
            continue;
        if (!seers) {
            seers = TW_NEW(work->arena, tw_watchers, work->versions.count);
            for (uint32_t v = 0; v < work->versions.count; v++) {
                seers[v].always = work->versions.items[v].is_result;
                TW_EACH (const uint32_t, reader, work->versions.items[v].readers)
                    add_watcher(work, &seers[v], *reader);
            }
        }
        watch_node(work, n, seers);
    }
}
