#include "tools/joining/follow.h"

#include "compiler/model/work.h"

static bool reads_constant(const tw_plan *plan, const tw_plan_use *use) {
    return use->part.resource != TW_NONE &&
           plan->resources.items[use->part.resource].role == TW_ROLE_CONSTANT;
}

static void add_own_pixels(tw_arena *arena, const tw_plan *plan, const tw_plan_pass *pass,
                           tw_rewrites *all) {
    tw_rewrite made = {TW_OWN_PIXEL};
    for (uint32_t u = 0; u < pass->declared->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (use->kind != use->declared->kind && !reads_constant(plan, use))
            *TW_PUSH(arena, &made.subjects) = u;
    }
    *TW_PUSH(arena, &made.passes) = pass->index;
    if (made.subjects.count)
        *TW_PUSH(arena, all) = made;
}

static void add_widening(tw_arena *arena, const tw_step *step, tw_rewrites *all) {
    tw_rewrite made = {TW_RESOLVE_ON_TILE};
    TW_EACH (const tw_plan_pass, pass, step->passes)
        *TW_PUSH(arena, pass->interface.is_widened ? &made.passes : &made.subjects) = pass->index;
    if (made.passes.count)
        *TW_PUSH(arena, all) = made;
}

static void add_host(tw_arena *arena, const tw_plan *plan, uint32_t image, tw_rewrite *rewrite) {
    TW_EACH (const tw_step, step, plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            TW_EACH (const tw_plan_use, use, pass->uses) {
                if (use->part.resource != image || use->guest_format ||
                    !tw_is_attachment(use->kind))
                    continue;
                *TW_PUSH(arena, &rewrite->passes) = pass->index;
                *TW_PUSH(arena, &rewrite->subjects) = (uint32_t)(use - pass->uses.items);
                return;
            }
        }
    }
}

// All but the first for one guest find that it has moved already, and are dropped.
static void add_guests(tw_arena *arena, const tw_plan *plan, const tw_plan_pass *pass,
                       tw_rewrites *all) {
    TW_EACH (const tw_plan_use, use, pass->uses) {
        if (!use->guest_format || !tw_is_attachment(use->kind))
            continue;
        tw_rewrite made = {TW_SHARED_SLOT};
        *TW_PUSH(arena, &made.passes) = pass->index;
        *TW_PUSH(arena, &made.subjects) = (uint32_t)(use - pass->uses.items);
        add_host(arena, plan, use->part.resource, &made);
        if (made.passes.count == 2)
            *TW_PUSH(arena, all) = made;
    }
}

tw_as_joined tw_describe_joining(tw_arena *arena, const tw_plan *lifted) {
    tw_as_joined joined = {0};
    TW_EACH (const tw_step, step, lifted->steps) {
        tw_strings *names = TW_PUSH(arena, &joined.steps);
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            *TW_PUSH(arena, names) = pass->declared->name;
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                add_own_pixels(arena, lifted, &tw_members_of(pass).items[m], &joined.rewrites);
        }
        add_widening(arena, step, &joined.rewrites);
    }
    TW_EACH (const tw_step, step, lifted->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            add_guests(arena, lifted, pass, &joined.rewrites);
    TW_EACH (const tw_rewrite, link, lifted->rewrites)
        *TW_PUSH(arena, &joined.rewrites) = *link;
    return joined;
}
