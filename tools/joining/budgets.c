#include "tools/joining/budgets.h"

#include "compiler/budget.h"
#include "support/sort.h"
#include "tools/joining/lift.h"

#define CLIMBS 3 // for each limit
// A budget never counts on the application's flag.
#define BUDGETED (TW_PACKED_ON_SCREEN | TW_PACKED_ON_SCALES)

typedef struct candidate {
    tw_setting setting;
    uint64_t cost, other_cost; // the second leads off a plateau of the first
    uint32_t number;
} candidate;

typedef struct climber {
    const tw_pieces_view *view;
    const tw_description *description;
    tw_diagram class; // the settings that have this budget
    bool for_memory;
    tw_diagram_list moves;
} climber;

static candidate price(const climber *c, const tw_setting *setting) {
    candidate priced = {*setting};
    tw_packed_found_plan found;
    char message[TW_PACKED_MESSAGE_SIZE];
    if (!tw_join_setting(c->view, setting->values, BUDGETED, &found, message))
        return priced;
    uint64_t traffic = tw_packed_number(found.plan->traffic_bytes);
    uint64_t memory = tw_packed_number(found.plan->memory_bytes);
    priced.cost = c->for_memory ? memory : traffic;
    priced.other_cost = c->for_memory ? traffic : memory;
    tw_packed_found_plan_free(&found);
    return priced;
}

static bool is_dearer(const candidate *a, const candidate *b) {
    return a->cost != b->cost ? a->cost > b->cost : a->other_cost > b->other_cost;
}

static int dearest_first(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    return is_dearer(first, second)                                     ? -1
           : is_dearer(second, first) || first->number > second->number ? 1
                                                                        : -1;
}

// Each value of each option, and each form that takes several options at once.
static tw_diagram_list list_moves(tw_arena *arena, const tw_pieces *pieces) {
    tw_diagrams *all = pieces->description->diagrams;
    tw_diagram_list moves = {0};
    for (uint32_t option = 0; option < all->variable_count; option++) {
        for (uint32_t value = 0; value < all->value_counts[option]; value++) {
            bool *accepts = TW_NEW(arena, bool, all->value_counts[option]);
            accepts[value] = true;
            tw_add_condition(arena, &moves, tw_test_variable(all, option, accepts));
        }
    }
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; f < subject->forms.count; f++)
            tw_add_condition(arena, &moves, subject->forms.items[f]->where);
    }
    return moves;
}

static candidate climb(const climber *c, candidate at) {
    tw_diagrams *all = c->description->diagrams;
    for (uint32_t i = 0, failures = 0; failures < c->moves.count; i = (i + 1) % c->moves.count) {
        tw_setting next = at.setting;
        failures++;
        if (tw_diagram_at(all, c->moves.items[i], next.values) ||
            !tw_move_setting(c->description, tw_both(all, c->moves.items[i], c->class), &next))
            continue;
        candidate priced = price(c, &next);
        if (!is_dearer(&priced, &at))
            continue;
        at = priced;
        failures = 0;
    }
    return at;
}

static void search(tw_arena *arena, const climber *c, tw_setting_list starts,
                   tw_setting_list *found) {
    candidate *all = TW_NEW(arena, candidate, starts.count);
    for (uint32_t i = 0; i < starts.count; i++) {
        tw_setting start = starts.items[i];
        tw_move_setting(c->description, c->class, &start);
        all[i] = price(c, &start);
        all[i].number = i;
    }
    tw_stable_sort(all, starts.count, sizeof *all, dearest_first);
    for (uint32_t i = 0; i < starts.count && i < CLIMBS; i++)
        *TW_PUSH(arena, found) = climb(c, all[i]).setting;
}

tw_setting_list tw_find_dearest_settings(tw_arena *arena, const tw_pieces_view *view,
                                         tw_setting_list more) {
    const tw_pieces *pieces = view->pieces;
    const tw_description *description = pieces->description;
    tw_setting_list starts = {0}, found = {0};
    TW_EACH (const tw_witness, witness, pieces->witnesses)
        *TW_PUSH(arena, &starts) = tw_setting_of(description, witness->values);
    TW_EACH (const tw_setting, setting, more)
        *TW_PUSH(arena, &starts) = *setting;
    climber c = {view, description, .moves = list_moves(arena, pieces)};
    const tw_diagram_list classes =
        tw_split_settings(arena, description, description->budget_conditions, TW_MAX_FORMS);
    TW_EACH (const tw_diagram, class, classes) {
        const tw_frame *frame = description->frames.items;
        TW_EACH (const tw_frame, each, description->frames)
            frame = tw_diagram_at(description->diagrams, *class, each->values) ? each : frame;
        c.class = *class;
        for (int memory = 0; memory < 2; memory++) {
            c.for_memory = memory;
            if ((memory ? frame->memory_budget : frame->traffic_budget).value)
                search(arena, &c, starts, &found);
        }
    }
    return found;
}

// NULL if it can't be joined.
static tw_plan *join(tw_arena *arena, const tw_pieces_view *view, const tw_frame *frame,
                     const uint32_t *setting, uint32_t granted) {
    tw_packed_found_plan found = {0};
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_plan *plan = tw_join_setting(view, setting, granted, &found, message)
                        ? tw_lift_plan(arena, view, &found, frame)
                        : NULL;
    tw_packed_found_plan_free(&found);
    return plan;
}

const tw_plan *tw_budgeted_plan(tw_arena *arena, const tw_pieces_view *view, const tw_frame *frame,
                                const uint32_t *setting) {
    tw_plan *plan = join(arena, view, frame, setting, BUDGETED);
    const tw_plan *lowered =
        plan && plan->full_scales ? join(arena, view, frame, setting, TW_PACKED_ON_SCREEN) : NULL;
    if (lowered && lowered->memory_bytes > plan->memory_bytes)
        plan->memory_bytes = lowered->memory_bytes;
    return plan;
}

bool tw_joined_within_budget(const tw_pieces_view *view, const uint32_t *setting) {
    tw_arena scratch = {0};
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    const tw_frame *frame = tw_frame_for(&scratch, &unheard, view->pieces->description, setting);
    const tw_plan *plan = frame ? tw_budgeted_plan(&scratch, view, frame, setting) : NULL;
    bool within = !plan || tw_is_within_budget(NULL, plan);
    tw_diagnostics_free(&unheard);
    tw_arena_free(&scratch);
    return within;
}
