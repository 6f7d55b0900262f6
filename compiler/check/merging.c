// Each render pass keeps the merging rules.
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"

// What the passes of the step at hand do to a cell. Passes are numbered within the step.
typedef struct sharing {
    const tw_step *step; // the rest is stale if this is another
    uint32_t attachment;
    uint32_t writer;
    bool several_writers;
} sharing;

static sharing *sharing_of(tw_plan_checker *checker, sharing *cells, const tw_step *step,
                           tw_part part, uint32_t i) {
    sharing *cell = &cells[tw_cell_of(checker, part, i)];
    if (cell->step != step)
        *cell = (sharing){step, TW_NONE, TW_NONE, false};
    return cell;
}

static uint32_t extent_at_mip(uint32_t extent, uint32_t mip) {
    return extent >> mip ? extent >> mip : 1;
}

bool tw_sizes_agree(const tw_plan_checker *checker, tw_part a, tw_part b) {
    const tw_size *first = &tw_resource_of(checker, a)->size;
    const tw_size *second = &tw_resource_of(checker, b)->size;
    if (first->kind != second->kind || !tw_same_size_rule(first->rule, second->rule))
        return false;
    if (first->kind == TW_SIZE_PIXELS)
        return extent_at_mip(first->pixels[0], a.mip) == extent_at_mip(second->pixels[0], b.mip) &&
               extent_at_mip(first->pixels[1], a.mip) == extent_at_mip(second->pixels[1], b.mip);
    return a.mip + first->halvings == b.mip + second->halvings && first->scale == second->scale &&
           (uint64_t)first->factor.numerator * second->factor.denominator ==
               (uint64_t)second->factor.numerator * first->factor.denominator;
}

static void check_attachments_agree(tw_plan_checker *checker, sharing *cells, const tw_step *step) {
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        tw_part part = attachment->part, first = step->attachments.items[0].part;
        const tw_plan_resource *resource = tw_resource_of(checker, part);
        if (!tw_sizes_agree(checker, part, first) || part.layer_count != first.layer_count ||
            part.mip_count != 1 ||
            resource->samples != (attachment->resolve_target ? 1 : step->samples))
            TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING,
                     "'%s' differs from its render pass in size, layers or samples",
                     resource->name);
        for (uint32_t i = 0; i < tw_cells_in(part); i++) {
            sharing *cell = sharing_of(checker, cells, step, part, i);
            if (cell->attachment != TW_NONE)
                TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING, "'%s' is attached twice",
                         resource->name);
            cell->attachment = a;
        }
    }
}

static void note_writes(tw_plan_checker *checker, sharing *cells, const tw_step *step,
                        uint32_t index) {
    const tw_plan_pass *pass = &step->passes.items[index];
    for (uint32_t u = 0; u < pass->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (!tw_is_writing(pass->declared, use->kind) && !use->clears)
            continue;
        for (uint32_t i = 0; i < tw_cells_in(use->part); i++) {
            sharing *cell = sharing_of(checker, cells, step, use->part, i);
            cell->several_writers |= cell->writer != TW_NONE && cell->writer != index;
            cell->writer = index;
        }
    }
}

// Why a pass may not reach a cell in this way, or NULL.
static const char *conflict(const tw_plan_checker *checker, const tw_step *step, uint32_t pass,
                            const tw_plan_use *use, const sharing *cell) {
    bool others_write = cell->several_writers || (cell->writer != TW_NONE && cell->writer != pass);
    if (use->kind == TW_USE_READ && use->attachment != TW_NONE)
        return others_write && !checker->platform->merge_reads
                   ? "the platform doesn't merge across a `read`"
                   : NULL;
    if (others_write)
        return "another pass of its render pass writes it";
    if (cell->attachment != TW_NONE &&
        (cell->writer != TW_NONE || step->attachments.items[cell->attachment].load != TW_LOAD_LOAD))
        return "its render pass changes it on the tile";
    if (cell->attachment != TW_NONE &&
        step->attachments.items[cell->attachment].store != TW_STORE_NONE)
        return "its render pass stores or discards it";
    return NULL;
}

static void check_reads(tw_plan_checker *checker, sharing *cells, const tw_step *step,
                        uint32_t index) {
    const tw_plan_pass *pass = &step->passes.items[index];
    checker->pass = pass->declared;
    for (uint32_t u = 0; u < pass->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (tw_is_attaching(use->kind) || use->kind == TW_USE_RESOLVE ||
            tw_inlined_value(pass, use))
            continue;
        for (uint32_t i = 0; i < tw_cells_in(use->part); i++) {
            const sharing *cell = sharing_of(checker, cells, step, use->part, i);
            const char *reason = conflict(checker, step, index, use, cell);
            if (reason)
                TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING, "it uses '%s', but %s",
                         use->declared->name, reason);
        }
    }
}

static void check_may_merge(tw_plan_checker *checker, const tw_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_pass *pass = step->passes.items[p].declared;
        if (pass->kind != TW_PASS_RASTER || pass->never_merge || pass->leaves_gmem)
            TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING, "'%s' needs a step to itself", pass->name);
    }
}

void tw_check_merging(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    sharing *cells = TW_NEW(checker->arena, sharing, checker->cell_count);
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_step *step = &plan->steps.items[s];
        tw_checker_enter(checker, s);
        if (step->passes.count > 1)
            check_may_merge(checker, step);
        check_attachments_agree(checker, cells, step);
        for (uint32_t p = 0; p < step->passes.count; p++)
            note_writes(checker, cells, step, p);
        for (uint32_t p = 0; p < step->passes.count; p++)
            check_reads(checker, cells, step, p);
    }
}
