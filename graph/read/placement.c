// Puts the passes in order, following `before` and `after`, and finds which are switched on.
#include "graph/read/placement.h"

#include "graph/read/conditions.h"
#include "graph/read/declarations.h"
#include "graph/read/keys.h"
#include "graph/read/messages.h"

typedef struct neighbours {
    tw_indices before, after;
    bool anchored, opened, placed;
} neighbours;

// What may follow a pass's own place in a path.
enum { BEFORE_IT, ITSELF, AFTER_IT };

static void anchor(tw_frame_builder *builder, uint32_t index, neighbours *around) {
    tw_declared_entry *entries = builder->tables[TW_PASSES].entries.items;
    const tw_node *placement = entries[index].node;
    if (!tw_node_get(placement, "before") && !tw_node_get(placement, "after"))
        placement = entries[index].scope->placement;
    const tw_node *before = tw_node_get(placement, "before");
    const tw_node *name = before ? before : tw_node_get(placement, "after");
    if (before)
        tw_forbid_keys(&builder->reader, placement, TW_KEYS("after"), "'before'");
    if (!tw_read_text(&builder->reader, name, NULL))
        return;
    const tw_declared_entry *target =
        tw_find_declaration(builder, TW_PASSES, name->scope, name->text);
    if (!target) {
        tw_report_hint(builder->reader.diagnostics, name->at,
                       tw_declaration_hint(builder, TW_PASSES, name), TW_MESSAGE_UNKNOWN_PASS,
                       name->text);
        return;
    }
    // A view cannot hang on its own copy of a shared pass.
    while (target->next_copy != TW_NONE && target->scope->placement == placement)
        target = &entries[target->next_copy];
    neighbours *beside = &around[target - entries];
    tw_indices *side = before ? &beside->before : &beside->after;
    *TW_PUSH(&builder->scratch, side) = index;
    around[index].anchored = true;
}

static void push_reversed(tw_arena *arena, tw_indices *stack, tw_indices items) {
    for (uint32_t i = items.count; i-- > 0;)
        *TW_PUSH(arena, stack) = items.items[i];
}

static void hang(tw_frame_builder *builder, const tw_declared_entry *target, tw_indices passes,
                 uint32_t side) {
    tw_arena *arena = &builder->scratch;
    TW_EACH (const uint32_t, index, passes) {
        tw_declared_entry *pass = &builder->tables[TW_PASSES].entries.items[*index];
        pass->place = tw_append_position(
            builder->reader.arena, tw_position_within(builder->reader.arena, target->place, side),
            pass->place);
        pass->moves = tw_unite(arena, pass->moves, target->moves);
        pass->influence = tw_unite(arena, pass->influence, pass->moves);
    }
}

// A pass with all that hangs on it. Chains can be long, so the stack is our own.
static void place(tw_frame_builder *builder, uint32_t first, neighbours *around) {
    tw_indices stack = {0};
    tw_declared_entry *entries = builder->tables[TW_PASSES].entries.items;
    entries[first].place = tw_append_position(builder->reader.arena, NULL, entries[first].place);
    *TW_PUSH(&builder->scratch, &stack) = first;
    while (stack.count) {
        uint32_t index = stack.items[stack.count - 1];
        neighbours *beside = &around[index];
        hang(builder, &entries[index], beside->opened ? beside->after : beside->before,
             beside->opened ? AFTER_IT : BEFORE_IT);
        if (beside->opened) {
            entries[index].place =
                tw_position_within(builder->reader.arena, entries[index].place, ITSELF);
            stack.count--;
            beside->placed = true;
            *TW_PUSH(&builder->scratch, &builder->pass_order) = index;
        }
        push_reversed(&builder->scratch, &stack, beside->opened ? beside->after : beside->before);
        beside->opened = true;
    }
}

static void decide(tw_frame_builder *builder, tw_declared_entry *pass) {
    const tw_node *when = tw_node_get(pass->node, "when");
    pass->off = pass->off ? pass->off : pass->scope->off;
    builder->influence = pass->influence;
    if (!pass->off && !tw_is_on(builder, when))
        pass->off = when->text;
    pass->influence = builder->influence;
}

// Of a shared pass's copies, the first that is on stays; if none is, one stands for them all.
static void drop_spare_copies(tw_frame_builder *builder) {
    tw_declared_entry *entries = builder->tables[TW_PASSES].entries.items;
    tw_names chosen = {0};
    for (uint32_t i = 0; i < builder->pass_order.count; i++) {
        uint32_t index = builder->pass_order.items[i];
        uint32_t earlier = tw_names_find(&chosen, entries[index].name);
        if (entries[index].shared && (earlier == TW_NONE || entries[earlier].off))
            tw_names_set(&builder->scratch, &chosen, entries[index].name, index);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < builder->pass_order.count; i++) {
        uint32_t index = builder->pass_order.items[i];
        if (!entries[index].shared || tw_names_find(&chosen, entries[index].name) == index)
            builder->pass_order.items[kept++] = index;
    }
    builder->pass_order.count = kept;
}

void tw_place_passes(tw_frame_builder *builder) {
    tw_declared_entry *entries = builder->tables[TW_PASSES].entries.items;
    uint32_t count = builder->tables[TW_PASSES].entries.count;
    neighbours *around = TW_NEW(&builder->scratch, neighbours, count);
    for (uint32_t i = 0; i < count; i++) {
        anchor(builder, i, around);
        decide(builder, &entries[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!around[i].anchored)
            place(builder, i, around);
    for (uint32_t i = 0; i < count; i++)
        if (!around[i].placed)
            tw_report(builder->reader.diagnostics, entries[i].at, TW_MESSAGE_PLACEMENT_CYCLE,
                      entries[i].name);
    drop_spare_copies(builder);
}
