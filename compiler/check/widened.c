// A pass that is written for one sample may draw several, if it gives all those of a pixel the
// value that it would have given the one. The proof of contents takes an image and its resolve for
// the same, so this one shows that such a pass computes each resolve that it goes without.
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"

static void require(tw_plan_checker *checker, bool condition, const char *fault) {
    if (!condition)
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "%s", fault);
}

static bool is_averaged(const tw_format_info *format) {
    return format->channels && format->encoding != TW_UINT && format->encoding != TW_SINT;
}

static void check_code(tw_plan_checker *checker, const tw_plan_pass *pass) {
    const tw_pass *declared = pass->declared;
    const bool is_vouched_for = declared->action == TW_ACTION_CALLBACK &&
                                checker->plan->widens_callbacks && declared->covers;
    require(checker, declared->action == TW_ACTION_FULLSCREEN || is_vouched_for,
            "it has more samples than written, and what it draws is not known");
    TW_EACH (const uint32_t, shader, declared->shaders)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT && !is_vouched_for; stage++)
            require(checker,
                    stage == TW_FRAGMENT ||
                        (stage == TW_VERTEX && declared->covers_stated && declared->covers) ||
                        !checker->plan->frame->shaders.items[*shader].paths[stage],
                    "it has more samples than written, and may cover part of a pixel");
    require(checker, !pass->facts || !pass->facts->needs_own_samples,
            "it has more samples than written, and its shader can tell");
}

// `mixed` is by cell: the samples of a pixel may differ.
static void check_read(tw_plan_checker *checker, const tw_plan_pass *pass, const tw_plan_use *use,
                       const bool *mixed) {
    const tw_plan_resource *image = tw_resource_of(checker, use->part);
    const tw_texel_rules *rules = &pass->interface.bindings.items[use->binding].rules;
    if (!pass->interface.is_widened || image->samples == 1) {
        require(checker, !rules->resolved_samples, "it resolves what it should read as it is");
        return;
    }
    require(checker,
            !pass->facts || use->declared->binds || !pass->facts->bindings[use->binding].own_stages,
            "a descriptor of its own may expect an image that is resolved");
    bool needs_mean = false;
    for (uint32_t i = 0; i < tw_cells_in(use->part); i++)
        needs_mean |= mixed[tw_cell_of(checker, use->part, i)] && is_averaged(image->format);
    const bool takes_mean = is_averaged(image->format) &&
                            rules->resolved_samples == image->samples &&
                            rules->resolved_format == image->format->format;
    if (!takes_mean && (needs_mean || rules->resolved_samples != 1))
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "it does not read '%s' as a resolve gives it",
                 use->declared->name);
}

static void check_write(tw_plan_checker *checker, const tw_step *step, const tw_plan_pass *pass,
                        const tw_plan_use *use, const bool *mixed) {
    require(checker,
            use->kind == TW_USE_COLOR &&
                tw_resource_of(checker, use->part)->samples == step->samples &&
                checker->plan->written->resources.items[use->declared->resource].samples == 1,
            "it has more samples than written, and writes what is no single-sampled colour");
    const bool replaces =
        !pass->declared->has_area && !pass->declared->gates.count &&
        (use->clears || tw_covers_its_area(pass, (uint32_t)(use - pass->uses.items)));
    for (uint32_t i = 0; i < tw_cells_in(use->part) && !replaces; i++)
        require(checker, !mixed[tw_cell_of(checker, use->part, i)],
                "it has more samples than written, and draws over samples that may differ");
}

static void mark(const tw_plan_checker *checker, tw_part part, bool *mixed, bool value) {
    for (uint32_t i = 0; i < tw_cells_in(part); i++)
        mixed[tw_cell_of(checker, part, i)] = value;
}

static void check_pass(tw_plan_checker *checker, const tw_step *step, const tw_plan_pass *pass,
                       bool *mixed) {
    const bool is_widened = pass->interface.is_widened;
    checker->pass = pass->declared;
    if (is_widened)
        check_code(checker, pass);
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (use->kind == TW_USE_READ && use->binding < pass->interface.bindings.count &&
            !tw_inlined_value(pass, use))
            check_read(checker, pass, use, mixed);
    TW_EACH (const tw_plan_use, use, pass->uses) {
        if (!use->declared ||
            (!tw_is_attaching(use->kind) && !tw_is_writing(pass->declared, use->kind)))
            continue;
        if (is_widened)
            check_write(checker, step, pass, use, mixed);
        mark(checker, use->part, mixed, !is_widened);
    }
}

void tw_check_widened_passes(tw_plan_checker *checker) {
    bool *mixed = TW_NEW(checker->arena, bool, checker->cell_count);
    for (uint32_t i = 0; i < checker->cell_count; i++)
        mixed[i] = true;
    TW_EACH (const tw_step, step, checker->plan->steps) {
        TW_EACH (const tw_attachment, attachment, step->attachments)
            if (!tw_may_load(attachment))
                mark(checker, attachment->part, mixed, false);
        TW_EACH (const tw_plan_pass, pass, step->passes)
            check_pass(checker, step, pass, mixed);
    }
}
