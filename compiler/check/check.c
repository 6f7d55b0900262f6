#include "compiler/check/check.h"

#include "compiler/check/checker.h"

tw_location tw_fault_location(const tw_checker *checker) {
    return checker->pass ? checker->pass->at : checker->plan->frame->at;
}

const char *tw_fault_place(const tw_checker *checker) {
    const char *setting = checker->plan->frame->setting;
    const char *place = checker->pass ? tw_format(checker->arena, "pass '%s'", checker->pass->name)
                                      : "the frame's end";
    return setting && *setting ? tw_format(checker->arena, "%s (%s)", place, setting) : place;
}

void tw_checker_enter(tw_checker *checker, uint32_t step) {
    const tw_plan *plan = checker->plan;
    bool has_pass = step < plan->steps.count && plan->steps.items[step].passes.count;
    checker->pass = has_pass ? plan->steps.items[step].passes.items[0].declared : NULL;
}

const tw_commands *tw_commands_before(const tw_plan *plan, uint32_t step,
                                      tw_store_support support) {
    return step < plan->steps.count ? &plan->steps.items[step].synchronization[support].commands
                                    : &plan->end[support];
}

static bool changes_stencil(const tw_state *state) {
    const VkStencilOpState *stencil = &state->stencil;
    return state->stencil_test && stencil->writeMask &&
           (stencil->passOp != VK_STENCIL_OP_KEEP || stencil->failOp != VK_STENCIL_OP_KEEP ||
            stencil->depthFailOp != VK_STENCIL_OP_KEEP);
}

bool tw_is_writing(const tw_pass *pass, tw_use_kind kind) {
    if (kind != TW_USE_DEPTH_TEST)
        return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_STORAGE_WRITE ||
               kind == TW_USE_COPY_TO || kind == TW_USE_RESOLVE;
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        if (changes_stencil(&pass->draw.sweeps.items[i].state))
            return true;
    return changes_stencil(&pass->state);
}

bool tw_is_snapshot(const tw_pass *pass) {
    if (pass->kind != TW_PASS_COPY)
        return false;
    const tw_use *from = &pass->uses.items[0], *to = &pass->uses.items[1];
    return from->resource == to->resource && from->mip == to->mip && from->layer == to->layer &&
           !from->previous;
}

const tw_value *tw_inlined_value(const tw_plan_pass *pass, const tw_plan_use *use) {
    if (use->binding >= pass->interface.bindings.count)
        return NULL;
    const tw_binding *binding = &pass->interface.bindings.items[use->binding];
    return binding->kind == TW_BINDING_CONSTANT ? &binding->constant : NULL;
}

VkImageLayout tw_layout_in_subpass(const tw_subpass *subpass, uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == attachment)
            return subpass->colors[i].layout;
        if (subpass->resolves[i].attachment == attachment)
            return subpass->resolves[i].layout;
    }
    if (subpass->depth.attachment == attachment)
        return subpass->depth.layout;
    if (subpass->depth_resolve.attachment == attachment)
        return subpass->depth_resolve.layout;
    for (uint32_t i = 0; i < subpass->inputs.count; i++)
        if (subpass->inputs.items[i].attachment == attachment)
            return subpass->inputs.items[i].layout;
    return VK_IMAGE_LAYOUT_UNDEFINED;
}

tw_span *tw_attachment_spans(tw_checker *checker, const tw_step *step) {
    tw_span *spans = TW_NEW(checker->arena, tw_span, step->attachments.count);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        spans[a] = (tw_span){TW_NONE, TW_NONE};
        for (uint32_t s = 0; s < step->subpasses.count; s++) {
            if (tw_layout_in_subpass(&step->subpasses.items[s], a) == VK_IMAGE_LAYOUT_UNDEFINED)
                continue;
            if (spans[a].first == TW_NONE)
                spans[a].first = s;
            spans[a].last = s;
        }
    }
    return spans;
}

static void number_cells(tw_checker *checker) {
    const tw_plan *plan = checker->plan;
    checker->first_cell = TW_NEW(checker->arena, uint32_t, plan->resources.count);
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        checker->first_cell[i] = checker->cell_count;
        checker->cell_count += tw_cells_in(tw_whole_part(checker, i));
    }
}

bool tw_check_plan(tw_diagnostics *diagnostics, const tw_program *program, const tw_plan *plan) {
    tw_arena arena = {0};
    tw_checker checker = {&arena, diagnostics, program->description->platform, plan};
    number_cells(&checker);
    tw_check_structure(&checker);
    if (!checker.failed) {
        tw_check_merging(&checker);
        tw_check_memory(&checker);
        tw_check_contents(&checker);
        tw_check_hazards(&checker, TW_AS_PLANNED);
        tw_check_hazards(&checker, TW_WITHOUT_STORE_NONE);
    }
    tw_arena_free(&arena);
    return !checker.failed;
}
