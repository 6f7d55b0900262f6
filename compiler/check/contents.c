// Runs the plan on symbols: each read must find what the written order gives it, and the results
// must be left in place. A frame starts as the last one ended, so one frame proves them all.
//
// Drawing over the wrong contents is no fault yet. It gives undefined contents, which are a fault
// once something needs them.
#include "compiler/check/fusions.h"
#include "compiler/check/proofs.h"
#include "compiler/check/scenarios.h"
#include "compiler/check/uses.h"

#include <string.h>

typedef struct machine {
    tw_plan_checker *checker;
    tw_meaning meaning;
    tw_symbol *cells;
    tw_symbol *read_back; // what the host was sent of each cell
    const tw_step *step;
} machine;

static const tw_symbol undefined = {TW_SYMBOL_UNDEFINED};

static tw_symbol *cell(const machine *run, tw_part part, uint32_t i) {
    return &run->cells[tw_cell_of(run->checker, part, i)];
}

static void fill(machine *run, tw_part part, tw_symbol symbol) {
    for (uint32_t i = 0; i < tw_cells_in(part); i++)
        *cell(run, part, i) = symbol;
}

static void start_frame(machine *run) {
    const tw_plan *plan = run->checker->plan;
    for (uint32_t r = 0; r < plan->resources.count; r++) {
        const tw_plan_resource *resource = &plan->resources.items[r];
        tw_part whole = tw_whole_part(run->checker, r);
        for (uint32_t i = 0; i < tw_cells_in(whole); i++) {
            tw_symbol *start = cell(run, whole, i);
            if (resource->role == TW_ROLE_PERSISTENT || resource->role == TW_ROLE_IMPORTED)
                *start = (tw_symbol){TW_SYMBOL_KEPT, resource->declared, 0, i};
            else if (resource->role == TW_ROLE_PREVIOUS)
                *start = (tw_symbol){TW_SYMBOL_PREVIOUS, resource->declared, 0, i};
            else if (resource->role == TW_ROLE_CONSTANT)
                *start = tw_value_symbol(&resource->clear);
            else
                *start = undefined;
            run->read_back[tw_cell_of(run->checker, whole, i)] = undefined;
        }
    }
}

static void run_commands(machine *run, const tw_commands *commands) {
    for (uint32_t c = 0; c < commands->count; c++) {
        const tw_command *command = &commands->items[c];
        bool is_image = !tw_resource_of(run->checker, command->part)->buffer_bytes;
        if (tw_command_is_left_out(run->checker, command))
            continue;
        if (command->kind == TW_COMMAND_FILL)
            fill(run, command->part, tw_value_symbol(&command->value));
        else if (command->kind == TW_COMMAND_READ_BACK)
            for (uint32_t i = 0; i < tw_cells_in(command->part); i++)
                run->read_back[tw_cell_of(run->checker, command->part, i)] =
                    *cell(run, command->part, i);
        else if (command->acquires ||
                 (is_image && command->old_layout == VK_IMAGE_LAYOUT_UNDEFINED))
            fill(run, command->part, undefined);
    }
}

static const char *describe(const machine *run, tw_symbol symbol) {
    switch (symbol.kind) {
    case TW_SYMBOL_UNDEFINED:
        return "undefined contents";
    case TW_SYMBOL_VALUE:
        return tw_format(run->checker->arena, "the constant [%g, %g, %g, %g]",
                         symbol.value->channels[0], symbol.value->channels[1],
                         symbol.value->channels[2], symbol.value->channels[3]);
    case TW_SYMBOL_WRITTEN:
        return tw_format(run->checker->arena, "what '%s' wrote",
                         run->checker->plan->written->passes.items[symbol.owner].name);
    default:
        return "what an earlier frame left";
    }
}

static void expect(machine *run, const char *name, tw_symbol found, tw_symbol wanted) {
    if (!tw_symbols_equal(found, wanted))
        TW_FAULT(run->checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' holds %s, and should hold %s", name,
                 describe(run, found), describe(run, wanted));
}

// The value that a use gets in place of the resource's contents, or NULL.
static const tw_value *constant_of(const machine *run, const tw_plan_pass *pass,
                                   const tw_plan_use *use) {
    const tw_value *inlined = tw_inlined_value(pass, use);
    if (inlined || tw_resource_of(run->checker, use->part)->role != TW_ROLE_CONSTANT)
        return inlined;
    return cell(run, use->part, 0)->value;
}

static bool has_shape(machine *run, const tw_plan_use *use, const tw_view *view) {
    if (use->part.mip_count == view->mip_count && use->part.layer_count == view->layer_count)
        return true;
    TW_FAULT(run->checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' has other mips or layers than declared",
             use->declared->name);
    return false;
}

static void expect_as_written(machine *run, const tw_plan_pass *pass, uint32_t index) {
    const tw_plan_use *use = &pass->uses.items[index];
    const tw_view *wanted = &run->meaning.found[pass->index][index];
    const tw_value *constant = constant_of(run, pass, use);
    if (!constant && !has_shape(run, use, wanted))
        return;
    uint32_t mips = tw_existing_mips(run->checker, use->declared->resource);
    for (uint32_t i = 0;
         i < (mips < wanted->mip_count ? mips : wanted->mip_count) * wanted->layer_count; i++)
        expect(run, use->declared->name,
               constant ? tw_value_symbol(constant) : *cell(run, use->part, i), wanted->cells[i]);
}

static bool overwrites(const tw_plan_pass *pass, uint32_t index) {
    return !pass->declared->has_area && tw_covers_its_area(pass, index);
}

// The first pass of the step to use the attachment.
static const tw_plan_pass *first_on(const tw_step *step, uint32_t attachment) {
    const tw_plan_pass *pass = step->passes.items;
    for (; pass + 1 < step->passes.items + step->passes.count; pass++)
        for (uint32_t u = 0; u < pass->uses.count; u++)
            if (pass->uses.items[u].attachment == attachment)
                return pass;
    return pass;
}

// A symbol stands for both aspects, so a clear of one is matched with the one declared.
static bool clears_right_aspect(const machine *run, const tw_plan_pass *pass,
                                const tw_plan_use *use, tw_symbol found, tw_symbol cleared) {
    VkImageAspectFlags declared = use->declared->cleared_aspect;
    const tw_attachment *attachment = &run->step->attachments.items[use->attachment];
    if (attachment->cleared_aspect && first_on(run->step, use->attachment) == pass)
        return attachment->cleared_aspect == declared && !pass->declared->has_area &&
               !pass->takes_area && tw_symbols_equal(tw_value_symbol(&attachment->clear), cleared);
    if (use->clears && use->cleared_aspect)
        return use->cleared_aspect == declared &&
               tw_symbols_equal(tw_value_symbol(&use->clear), cleared);
    return !declared || tw_symbols_equal(found, cleared);
}

// Whether a cell that a pass draws on starts as it should, inside the pass's area and outside it.
static bool starts_right(const machine *run, const tw_plan_pass *pass, uint32_t index, uint32_t i) {
    const tw_plan_use *use = &pass->uses.items[index];
    const tw_resource *named =
        &run->checker->plan->written->resources.items[use->declared->resource];
    tw_symbol found = *cell(run, use->part, i);
    tw_symbol wanted = run->meaning.found[pass->index][index].cells[i];
    bool attached = tw_is_attaching(use->kind);
    if (attached && pass->declared->has_area && !tw_symbols_equal(found, wanted))
        return false;
    tw_symbol cleared = tw_value_symbol(&named->clear);
    if (use->clears && !use->cleared_aspect)
        found = tw_value_symbol(&use->clear);
    return tw_symbols_equal(found, use->declared->clear ? cleared : wanted) &&
           (!attached || clears_right_aspect(run, pass, use, found, cleared));
}

// The use by which a pass attaches what it `read`s, or TW_NONE.
static uint32_t own_attachment(const tw_plan_pass *pass, const tw_plan_use *read) {
    for (uint32_t u = 0; u < pass->uses.count && read->kind == TW_USE_READ; u++)
        if (tw_is_attaching(pass->uses.items[u].kind) &&
            pass->uses.items[u].attachment == read->attachment)
            return u;
    return TW_NONE;
}

// The use by which a pass clears the storage that it reads, or TW_NONE.
static uint32_t own_clear(const tw_plan_pass *pass, const tw_plan_use *read) {
    for (uint32_t u = 0; u < pass->declared->uses.count && read->kind == TW_USE_STORAGE_READ; u++)
        if (pass->uses.items[u].declared->clear &&
            !memcmp(&pass->uses.items[u].part, &read->part, sizeof read->part))
            return u;
    return TW_NONE;
}

// A depth test, a `read` of an attachment and a read of storage come after the pass's clears.
static void expect_attachment(machine *run, const tw_plan_pass *pass, uint32_t index) {
    const tw_plan_use *use = &pass->uses.items[index];
    if (!has_shape(run, use, &run->meaning.found[pass->index][index]))
        return;
    for (uint32_t i = 0; i < tw_cells_in(use->part); i++)
        if (!starts_right(run, pass, index, i))
            TW_FAULT(run->checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' wrongly starts from %s",
                     use->declared->name, describe(run, *cell(run, use->part, i)));
}

static void check_reads(machine *run, const tw_plan_pass *pass) {
    for (uint32_t u = 0; u < pass->declared->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        uint32_t attached =
            use->kind == TW_USE_READ ? own_attachment(pass, use) : own_clear(pass, use);
        if (use->kind == TW_USE_DEPTH || use->kind == TW_USE_DEPTH_TEST)
            expect_attachment(run, pass, u);
        else if (attached != TW_NONE)
            expect_attachment(run, pass, attached);
        else if (!tw_is_writing(pass->declared, use->kind) && !tw_loads_own_stores(pass, u))
            expect_as_written(run, pass, u);
    }
}

// Around an area that the description doesn't have, the runtime clears what the pass would have
// replaced, and the rest stays.
static void check_given_area(machine *run, const tw_plan_pass *pass, uint32_t index) {
    const tw_plan_use *use = &pass->uses.items[index];
    const tw_view *wanted = &run->meaning.found[pass->index][index];
    bool cleared = use->declared->clear || (pass->covers && use->kind == TW_USE_COLOR);
    for (uint32_t i = 0; i < tw_cells_in(use->part); i++)
        if (cleared ? !tw_symbols_equal(tw_value_symbol(&use->clear), wanted->cells[i])
                    : !starts_right(run, pass, index, i))
            TW_FAULT(run->checker, TW_MESSAGE_PLAN_CONTENTS, "an area would leave '%s' without %s",
                     use->declared->name, describe(run, wanted->cells[i]));
}

static void run_pass(machine *run, const tw_plan_pass *pass) {
    run->checker->pass = pass->declared;
    check_reads(run, pass);
    for (uint32_t u = 0; u < pass->declared->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (!tw_is_writing(pass->declared, use->kind) && !use->declared->clear) {
            if (use->clears)
                fill(run, use->part, tw_value_symbol(&use->clear));
            continue;
        }
        if (!has_shape(run, use, &run->meaning.found[pass->index][u]))
            return;
        if (pass->takes_area && !pass->declared->has_area && tw_is_attaching(use->kind) &&
            (use->kind == TW_USE_COLOR || use->declared->clear))
            check_given_area(run, pass, u);
        for (uint32_t i = 0; i < tw_cells_in(use->part); i++)
            *cell(run, use->part, i) = overwrites(pass, u) || starts_right(run, pass, u, i)
                                           ? (tw_symbol){TW_SYMBOL_WRITTEN, pass->index, u, i}
                                           : undefined;
    }
}

static void carry_over(machine *run, tw_part from, tw_part to) {
    for (uint32_t i = 0; i < tw_cells_in(to) && i < tw_cells_in(from); i++)
        *cell(run, to, i) = *cell(run, from, i);
}

static void resolve(machine *run, const tw_step *step, tw_reference source, tw_reference target) {
    if (target.attachment != TW_NONE)
        carry_over(run, step->attachments.items[source.attachment].part,
                   step->attachments.items[target.attachment].part);
}

static bool keeps(const tw_subpass *subpass, uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->preserved.count; i++)
        if (subpass->preserved.items[i] == attachment)
            return true;
    return tw_layout_in_subpass(subpass, attachment) != VK_IMAGE_LAYOUT_UNDEFINED;
}

static void run_subpass(machine *run, const tw_step *step, const tw_span *spans, uint32_t index) {
    const tw_subpass *subpass = &step->subpasses.items[index];
    for (uint32_t a = 0; a < step->attachments.count; a++)
        if (spans[a].first < index && index < spans[a].last && !keeps(subpass, a))
            fill(run, step->attachments.items[a].part, undefined);
    for (uint32_t p = 0; p < subpass->pass_count; p++)
        if (tw_pass_runs(run->checker, step->passes.items[subpass->first_pass + p].declared))
            run_pass(run, &step->passes.items[subpass->first_pass + p]);
    for (uint32_t i = 0; i < subpass->color_count; i++)
        resolve(run, step, subpass->colors[i], subpass->resolves[i]);
    resolve(run, step, subpass->depth, subpass->depth_resolve);
}

// Store op `none` keeps only what the render pass left alone.
static bool survives(const tw_step *step, uint32_t index) {
    const tw_attachment *attachment = &step->attachments.items[index];
    if (attachment->store != TW_STORE_NONE)
        return attachment->store == TW_STORE_STORE;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            const tw_plan_use *use = &pass->uses.items[u];
            if (use->attachment == index &&
                (use->clears || tw_is_writing(pass->declared, use->kind)))
                return false;
        }
    }
    return attachment->load == TW_LOAD_LOAD;
}

static void run_render_pass(machine *run, const tw_step *step) {
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        if (tw_may_load(attachment) && (!attachment->cleared_aspect ||
                                        tw_pass_runs(run->checker, first_on(step, a)->declared)))
            continue;
        if (attachment->load == TW_LOAD_CLEAR)
            fill(run, attachment->part, tw_value_symbol(tw_recorded_clear(run->checker, step, a)));
        else
            fill(run, attachment->part, undefined);
    }
    const tw_span *spans = tw_attachment_spans(run->checker, step);
    for (uint32_t s = 0; s < step->subpasses.count; s++)
        run_subpass(run, step, spans, s);
    for (uint32_t a = 0; a < step->attachments.count; a++)
        if (!survives(step, a))
            fill(run, step->attachments.items[a].part, undefined);
}

static void run_step(machine *run, const tw_step *step) {
    const tw_plan_pass *first = &step->passes.items[0];
    run->step = step;
    for (uint32_t i = 0; i < step->fixups.count; i++) {
        const tw_fixup *fixup = &step->fixups.items[i];
        if (tw_fixup_transfers(run->checker, step, fixup))
            fill(run, fixup->part, tw_value_symbol(&fixup->value));
    }
    if (!tw_step_is_recorded(run->checker, step))
        return;
    if (step->kind == TW_PASS_RASTER)
        run_render_pass(run, step);
    else if (tw_is_added(run->checker->plan, first)) // a snapshot
        carry_over(run, first->uses.items[0].part, first->uses.items[1].part);
    else
        run_pass(run, first);
}

static bool any_written(const tw_view *view) {
    for (uint32_t i = 0; i < view->mip_count * view->layer_count; i++)
        if (view->cells[i].kind != TW_SYMBOL_UNDEFINED && view->cells[i].kind != TW_SYMBOL_KEPT)
            return true;
    return false;
}

static void check_result(machine *run, uint32_t index) {
    const tw_plan_resource *resource = &run->checker->plan->resources.items[index];
    const tw_resource *declared = &run->checker->plan->written->resources.items[resource->declared];
    const tw_view *left = &run->meaning.left[resource->declared];
    tw_part whole = tw_whole_part(run->checker, index);
    whole.mip_count = tw_existing_mips(run->checker, resource->declared);
    bool written = any_written(left);
    for (uint32_t i = 0; i < tw_cells_in(whole); i++) {
        tw_symbol wanted = left->cells[i];
        if (wanted.kind == TW_SYMBOL_UNDEFINED && !written)
            continue;
        if (wanted.kind == TW_SYMBOL_UNDEFINED)
            wanted = tw_unwritten_symbol(declared);
        expect(run, resource->name, *cell(run, whole, i), wanted);
        if (resource->exported == TW_EXPORT_HOST && i < whole.layer_count)
            expect(run, tw_format(run->checker->arena, "%s, as read back", resource->name),
                   run->read_back[tw_cell_of(run->checker, whole, i)], wanted);
    }
}

static void check_results(machine *run) {
    const tw_plan *plan = run->checker->plan;
    bool *is_left = TW_NEW(run->checker->arena, bool, plan->written->resources.count);
    for (uint32_t r = 0; r < plan->resources.count; r++) {
        const tw_plan_resource *resource = &plan->resources.items[r];
        if (resource->role == TW_ROLE_TEMPORARY || resource->role == TW_ROLE_PREVIOUS)
            continue;
        if (resource->role == TW_ROLE_CONSTANT) {
            expect(run, resource->name, *cell(run, tw_whole_part(run->checker, r), 0),
                   tw_value_symbol(&resource->clear));
            continue;
        }
        check_result(run, r);
        is_left[resource->declared] = true;
    }
    for (uint32_t r = 0; r < plan->written->resources.count; r++) {
        const tw_resource *resource = &plan->written->resources.items[r];
        bool is_result = resource->imported || resource->exported || resource->persistent;
        if (is_result && !is_left[r] && any_written(&run->meaning.left[r]))
            TW_FAULT(run->checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' doesn't outlive the frame",
                     resource->name);
    }
}

void tw_check_contents(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    machine run = {checker, tw_run_as_written(checker),
                   TW_NEW(checker->arena, tw_symbol, checker->cell_count),
                   TW_NEW(checker->arena, tw_symbol, checker->cell_count)};
    tw_fuse_meaning(checker, &run.meaning);
    for (tw_store_support support = TW_AS_PLANNED; support <= TW_WITHOUT_STORE_NONE; support++) {
        start_frame(&run);
        for (uint32_t s = 0; s <= plan->steps.count; s++) {
            tw_checker_enter(checker, s);
            run_commands(&run, tw_commands_before(plan, s, support));
            if (s < plan->steps.count)
                run_step(&run, &plan->steps.items[s]);
        }
        check_results(&run);
    }
}
