#include "graph/position.h"

const tw_position *tw_position_within(tw_arena *arena, const tw_position *parent, uint32_t number) {
    tw_position place = parent ? *parent : (tw_position){0};
    place.parent = parent;
    place.number = number;
    place.length++;
    tw_mix_number(&place.key, number);
    return tw_copy(arena, &place, sizeof place);
}

const tw_position *tw_append_position(tw_arena *arena, const tw_position *parent,
                                      const tw_position *rest) {
    return rest ? tw_position_within(arena, tw_append_position(arena, parent, rest->parent),
                                     rest->number)
                : parent;
}

int tw_compare_positions(const tw_position *a, const tw_position *b) {
    int order = (a->length > b->length) - (a->length < b->length);
    while (a && b && !tw_same_hash(a->key, b->key)) {
        uint32_t a_length = a->length, b_length = b->length;
        if (a_length == b_length && a->number != b->number)
            order = a->number > b->number ? 1 : -1;
        a = a_length >= b_length ? a->parent : a;
        b = b_length >= a_length ? b->parent : b;
    }
    return order;
}
