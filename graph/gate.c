// Which gates follow from which.
#include "graph/gate.h"

static tw_gate *find_like(const tw_gates *gates, tw_gate gate) {
    for (uint32_t i = 0; i < gates->count; i++)
        if (gates->items[i].kind == gate.kind && gates->items[i].index == gate.index)
            return &gates->items[i];
    return NULL;
}

void tw_add_gate(tw_arena *arena, tw_gates *gates, tw_gate gate) {
    tw_gate *like = find_like(gates, gate);
    if (!like)
        *TW_PUSH(arena, gates) = gate;
    else if (like->number < gate.number)
        like->number = gate.number;
}

bool tw_opens_gate(const tw_gates *gates, tw_gate gate) {
    const tw_gate *like = find_like(gates, gate);
    return like && like->number >= gate.number;
}

bool tw_opens_gates(const tw_gates *gates, const tw_gates *others) {
    for (uint32_t i = 0; i < others->count; i++)
        if (!tw_opens_gate(gates, others->items[i]))
            return false;
    return true;
}
