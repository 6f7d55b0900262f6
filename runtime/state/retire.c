// Keeping arenas until the frames that use them have finished.
#include "runtime/state/retire.h"

#include "runtime/state/graph.h"

void tw_rt_retire(tw_graph *graph, tw_rt_arena *arena) {
    if (!arena)
        return;
    if (arena->created == graph->submitted || graph->finished == graph->submitted) {
        tw_rt_arena_destroy(arena);
        return;
    }
    arena->retired = graph->submitted;
    arena->next_retired = graph->retired;
    graph->retired = arena;
}

void tw_rt_destroy_finished(tw_graph *graph) {
    for (tw_rt_arena **link = &graph->retired; *link;) {
        tw_rt_arena *arena = *link;
        if (arena->retired > graph->finished) {
            link = &arena->next_retired;
            continue;
        }
        *link = arena->next_retired;
        tw_rt_arena_destroy(arena);
    }
}
