// Gives a setting's plan: one that the pack has whole, or one that is joined from its pieces.
#include "pack/allocator.h"
#include "pack/join/attachments.h"
#include "pack/join/dataflow.h"
#include "pack/join/gates.h"
#include "pack/join/stages.h"
#include "pack/join/subpasses.h"
#include "pack/validate.h"

#include <stdio.h>

// The piece that a pass was given has its bindings and programs, and its inputs' scopes.
static void take_choice(tw_joiner *joiner, tw_joined_pass *pass) {
    const tw_packed *pack = joiner->pack;
    if (pass->piece == TW_PACKED_NONE || pass->riders.count)
        return;
    const tw_packed_pass *chosen = tw_join_pass_of(joiner, pass->choice);
    pass->record.bindings = chosen->bindings;
    pass->record.programs = chosen->programs;
    pass->record.takes_area &= chosen->takes_area || chosen->has_area;
    for (uint32_t i = 0; i < chosen->uses.count; i++) {
        const tw_packed_use *record = TW_PACKED_AT(pack, uses, chosen->uses) + i;
        tw_joined_use *use = &pass->uses.items[i];
        use->record.binding = record->binding;
        if (use->record.kind != TW_PACKED_USE_READ)
            continue;
        use->record.kind = record->kind == TW_PACKED_USE_SAMPLE ? record->kind : use->record.kind;
        use->record.was_sampled = record->was_sampled;
        use->traits.scope = TW_PACKED_AT(pack, use_traits, chosen->uses)[i].scope;
        use->traits.usage = TW_PACKED_AT(pack, use_traits, chosen->uses)[i].usage;
    }
}

static void join(tw_joiner *joiner, const uint32_t *values, tw_packed_found_plan *found) {
    do {
        tw_join_select(joiner, values);
        tw_join_redirect(joiner);
        tw_join_trace(joiner);
    } while (tw_join_find_unseen(joiner));
    if (joiner->rules->schedule != TW_PACKED_SCHEDULE_NAIVE) {
        tw_join_rename(joiner);
        tw_join_remove_copies(joiner);
    }
    if (joiner->rules->rewrites)
        tw_join_read_sources(joiner);
    tw_join_add_snapshots(joiner);
    tw_join_read_own_pixels(joiner);
    tw_join_trace(joiner);
    if (!tw_join_schedule(joiner))
        tw_join_fail(joiner, "a pass can run alone, and has a piece for that");
    if (joiner->rules->rewrites)
        tw_join_rewrite(joiner);
    TW_JOIN_EACH (tw_joined_pass, pass, joiner->passes)
        take_choice(joiner, pass);
    TW_JOIN_EACH (tw_joined_step, step, joiner->steps)
        tw_join_attach(joiner, step);
    TW_JOIN_EACH (tw_joined_step, step, joiner->steps)
        tw_join_load_and_store(joiner, step);
    TW_JOIN_EACH (tw_joined_step, step, joiner->steps)
        tw_join_add_fixups(joiner, step);
    TW_JOIN_EACH (tw_joined_step, step, joiner->steps)
        tw_join_build_subpasses(joiner, step);
    for (uint32_t support = 0; support <= TW_PACKED_WITHOUT_STORE_NONE; support++) {
        TW_JOIN_EACH (tw_joined_step, step, joiner->steps)
            tw_join_add_dependencies(joiner, step, support);
        tw_join_place_barriers(joiner, support);
    }
    tw_join_write(joiner, found);

    // Pieces that are each sound may still not fit together. Tables without programs are the
    // compiler's, before it builds the shaders.
    uint32_t *latest = TW_JOIN_NEW(joiner, uint32_t, joiner->pack->summary.items->object_count);
    const char *broken =
        joiner->pack->file_size ? tw_packed_check_plan(&found->tables, found->plan, latest) : NULL;
    if (broken)
        tw_join_fail(joiner, broken);
}

static bool try_to_join(tw_joiner *joiner, const uint32_t *values, tw_packed_found_plan *found) {
    if (setjmp(joiner->escape))
        return false;
    join(joiner, values, found);
    return true;
}

tw_packed_status tw_packed_find_plan(const tw_packed *pack, const uint32_t *values,
                                     tw_packed_found_plan *found,
                                     char message[TW_PACKED_MESSAGE_SIZE]) {
    return tw_packed_find_plan_on(pack, values, TW_PACKED_ON_ALL, found, message);
}

tw_packed_status tw_packed_find_plan_on(const tw_packed *pack, const uint32_t *values,
                                        uint32_t granted, tw_packed_found_plan *found,
                                        char message[TW_PACKED_MESSAGE_SIZE]) {
    *found = (tw_packed_found_plan){*pack};
    found->tables.memory = found->tables.converted = NULL;
    tw_joiner joiner = {pack, pack->joining.items, .fault = "every setting has a plan",
                        .granted = granted};
    if (tw_packed_has_pieces(pack)) {
        const bool joined = try_to_join(&joiner, values, found);
        tw_join_free(&joiner);
        if (joined)
            return TW_PACKED_OK;
        tw_packed_found_plan_free(found);
    } else {
        const uint32_t plan = tw_packed_decide(pack, pack->selectors.items->plan, values);
        found->plan = plan == TW_PACKED_NONE ? NULL : &pack->plans.items[plan];
        if (found->plan)
            return TW_PACKED_OK;
    }
    if (joiner.fault)
        snprintf(message, TW_PACKED_MESSAGE_SIZE, "the pack is damaged: it breaks the rule that %s",
                 joiner.fault);
    else
        snprintf(message, TW_PACKED_MESSAGE_SIZE, "there is not enough memory to join a plan");
    return joiner.fault ? TW_PACKED_DAMAGED : TW_PACKED_NO_MEMORY;
}

void tw_packed_found_plan_free(tw_packed_found_plan *found) {
    tw_packed_release(&found->tables.allocator, found->memory);
    found->memory = NULL;
}
