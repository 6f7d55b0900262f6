#include "compiler/model/hints.h"

tw_resource_hint *tw_edit_hint(tw_arena *arena, tw_table *hints, const char *name) {
    tw_hash key = tw_hash_string(name);
    tw_resource_hint *hint = tw_table_find(hints, key);
    if (!hint)
        tw_table_add(arena, hints, key, hint = TW_NEW(arena, tw_resource_hint, 1));
    return hint;
}

tw_resource_hint tw_find_hint(const tw_table *hints, const char *name) {
    const tw_resource_hint *hint = hints ? tw_table_find(hints, tw_hash_string(name)) : NULL;
    return hint ? *hint : (tw_resource_hint){0};
}

void tw_add_demand(tw_format_demand *demand, tw_format_demand more) {
    demand->features |= more.features;
    demand->filtered |= more.filtered;
    demand->needs_filter |= more.needs_filter;
    demand->reduced |= more.reduced;
    demand->adds = demand->adds ? demand->adds : more.adds;
}
