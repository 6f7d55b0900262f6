// Each pass is shaded at the rates that it asks for, and at no others. Where one fragment may stand
// for several pixels, no rewrite's proof holds.
#include "compiler/check/proofs.h"

#include <string.h>

static const tw_plan_use *map_of(const tw_plan_pass *pass, tw_use_kind kind) {
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (use->kind == kind)
            return use;
    return NULL;
}

// The runtime attaches one map to all of a render pass, in one layout.
static void check_sharing(tw_plan_checker *checker, const tw_step *step, tw_use_kind kind) {
    const tw_plan_use *attached = NULL;
    TW_EACH (const tw_plan_pass, pass, step->passes)
        attached = attached ? attached : map_of(pass, kind);
    for (uint32_t p = 0; attached && p < step->passes.count; p++) {
        const tw_plan_use *own = map_of(&step->passes.items[p], kind);
        const bool agrees = own ? !memcmp(&own->part, &attached->part, sizeof own->part) &&
                                      own->layout == attached->layout
                                : kind == TW_USE_SHADING_RATE;
        checker->pass = step->passes.items[p].declared;
        if (!agrees)
            TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING,
                     "its render pass has the map '%s', which it does not list",
                     attached->declared->name);
    }
}

// At the program's extent, where the size is not the application's to give.
static void check_coverage(tw_plan_checker *checker, const tw_step *step, const tw_plan_use *use) {
    const tw_part target = step->attachments.items[0].part;
    const tw_plan_resource *map = tw_resource_of(checker, use->part);
    const tw_size_rule *rule = map->size.rule;
    bool covers = rule && (use->part.layer_count == 1 || use->part.layer_count == step->views);
    for (int axis = 0; covers && rule->rate_map && axis < 2; axis++)
        covers = (uint64_t)map->extent[axis] * rule->tile[axis] >=
                 tw_resource_of(checker, target)->extent[axis] >> target.mip;
    if (!covers || use->attachment != TW_NONE)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "the map '%s' does not suit its render pass",
                 map->name);
}

static bool is_rewritten(const tw_plan_pass *pass) {
    bool rewritten = pass->fusion || pass->interface.is_widened;
    TW_EACH (const tw_plan_use, use, pass->uses)
        rewritten |= use->declared && use->kind != use->declared->kind;
    return rewritten;
}

static void check_pass(tw_plan_checker *checker, const tw_step *step, const tw_plan_pass *pass) {
    checker->pass = pass->declared;
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (tw_use_is_rate_map(use->kind))
            check_coverage(checker, step, use);
    TW_EACH (const tw_plan_pass, member, tw_members_of(pass))
        if (tw_may_be_coarse(member->declared) && is_rewritten(pass))
            TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                     "'%s' has a rate map, and does not run as it is written",
                     member->declared->name);
}

void tw_check_rate_maps(tw_plan_checker *checker) {
    TW_EACH (const tw_step, step, checker->plan->steps) {
        check_sharing(checker, step, TW_USE_SHADING_RATE);
        check_sharing(checker, step, TW_USE_DENSITY_MAP);
        TW_EACH (const tw_plan_pass, pass, step->passes)
            check_pass(checker, step, pass);
    }
}
