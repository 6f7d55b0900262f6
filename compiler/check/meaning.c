// Runs the frame as written, on symbols.
#include "compiler/check/meaning.h"
#include "compiler/check/scenarios.h"
#include "compiler/check/uses.h"

static bool values_equal(const tw_value *a, const tw_value *b) {
    for (size_t i = 0; i < TW_COUNT(a->channels); i++)
        if (a->channels[i] != b->channels[i])
            return false;
    return a->owner == b->owner; // the application may change one of them
}

bool tw_symbols_equal(tw_symbol found, tw_symbol wanted) {
    if (found.kind != wanted.kind || found.kind == TW_SYMBOL_UNDEFINED)
        return false;
    if (found.kind != TW_SYMBOL_VALUE)
        return found.owner == wanted.owner && found.use == wanted.use && found.cell == wanted.cell;
    return values_equal(found.value, wanted.value);
}

tw_symbol tw_unwritten_symbol(const tw_resource *resource) {
    return tw_value_symbol(resource->has_fallback ? &resource->fallback : &resource->clear);
}

static tw_view new_view(tw_arena *arena, uint32_t mips, uint32_t layers) {
    return (tw_view){mips, layers, TW_NEW(arena, tw_symbol, (size_t)mips * layers)};
}

static tw_view starting_contents(tw_arena *arena, const tw_frame *frame, uint32_t index) {
    const tw_resource *resource = &frame->resources.items[index];
    tw_view view = new_view(arena, resource->mips, resource->layers);
    if (resource->persistent || resource->imported == TW_IMPORT_KEEP)
        for (uint32_t i = 0; i < resource->mips * resource->layers; i++)
            view.cells[i] = (tw_symbol){TW_SYMBOL_KEPT, index, 0, i};
    return view;
}

static bool transfers_from(const tw_pass *pass, uint32_t resource, uint32_t mip) {
    TW_EACH (const tw_use, use, pass->uses)
        if (use->kind == TW_USE_COPY_FROM && use->resource == resource && use->mip == mip &&
            !use->previous)
            return true;
    return false;
}

// Only a sampler or a transfer pass sees more than one mip.
static tw_part part_named(const tw_resource *resource, const tw_pass *pass, const tw_use *use) {
    tw_part part = {use->resource, 0, 1, 0, resource->layers};
    if (use->mip != TW_NONE)
        part.mip = use->mip;
    else if (use->kind == TW_USE_SAMPLE || pass->kind == TW_PASS_TRANSFER)
        part.mip_count = resource->mips;
    // Of a whole image, a transfer writes the mips after the last that it reads.
    for (uint32_t mip = 1;
         part.mip_count > 1 && use->kind == TW_USE_COPY_TO && mip < resource->mips; mip++) {
        if (transfers_from(pass, use->resource, mip - 1)) {
            part.mip = mip;
            part.mip_count = resource->mips - mip;
        }
    }
    if (use->layer != TW_NONE) {
        part.layer = use->layer;
        part.layer_count = 1;
    }
    return part;
}

// Marks the cells that a pass draws over or, with `any_write`, writes in any way.
static void mark_writes(const tw_frame *frame, const tw_pass *pass, bool any_write, bool **cells) {
    TW_EACH (const tw_use, use, pass->uses) {
        if (!tw_is_writing(pass, use->kind) || (!any_write && use->kind == TW_USE_DEPTH_TEST))
            continue;
        const tw_resource *resource = &frame->resources.items[use->resource];
        tw_part part = part_named(resource, pass, use);
        for (uint32_t i = 0; i < tw_cells_in(part); i++)
            cells[use->resource][tw_cell_within(part, resource->layers, i)] = true;
    }
}

// The cells of each resource that the frame writes, and that the passes so far have drawn over.
typedef struct writes {
    bool **by_frame, **so_far;
} writes;

// What outlasts a frame gives way to its fallback only where the whole frame leaves it unwritten.
static bool falls_back_for_good(const tw_resource *resource, const tw_pass *pass, const tw_use *use,
                                const bool *written) {
    bool lasts = use->previous || (resource->persistent && resource->disabled_writer);
    if (!lasts || !resource->has_fallback || resource->imported || tw_is_attaching(use->kind))
        return false;
    tw_part part = resource->persistent ? (tw_part){0, 0, resource->mips, 0, resource->layers}
                                        : part_named(resource, pass, use);
    for (uint32_t i = 0; i < tw_cells_in(part); i++)
        if (written[tw_cell_within(part, resource->layers, i)])
            return false;
    return true;
}

static tw_view look(tw_arena *arena, const tw_frame *frame, const tw_view *state, writes written,
                    const tw_pass *pass, const tw_use *use) {
    const tw_resource *resource = &frame->resources.items[use->resource];
    tw_part part = part_named(resource, pass, use);
    tw_view view = new_view(arena, part.mip_count, part.layer_count);
    bool for_good = falls_back_for_good(resource, pass, use, written.by_frame[use->resource]);
    for (uint32_t i = 0; i < tw_cells_in(part); i++) {
        uint32_t cell = tw_cell_within(part, resource->layers, i);
        if (for_good)
            view.cells[i] = tw_value_symbol(&resource->fallback);
        else if (use->previous)
            view.cells[i] = (tw_symbol){TW_SYMBOL_PREVIOUS, use->resource, 0, cell};
        else if (state[use->resource].cells[cell].kind != TW_SYMBOL_UNDEFINED)
            view.cells[i] = state[use->resource].cells[cell];
        else if (written.so_far[use->resource][cell])
            view.cells[i] = tw_value_symbol(&resource->clear);
        else
            view.cells[i] = tw_unwritten_symbol(resource);
    }
    return view;
}

// `moved` is the source of a copy that the plan removed, whose target takes on its symbols.
static void write_uses(const tw_frame *frame, tw_view *state, uint32_t index,
                       const tw_view *moved) {
    const tw_pass *pass = &frame->passes.items[index];
    for (uint32_t u = 0; u < pass->uses.count; u++) {
        const tw_use *use = &pass->uses.items[u];
        if (!tw_is_writing(pass, use->kind) && !use->clear)
            continue;
        const tw_resource *resource = &frame->resources.items[use->resource];
        tw_part part = part_named(resource, pass, use);
        bool is_moved = moved && moved->layer_count == part.layer_count;
        for (uint32_t i = 0; i < tw_cells_in(part); i++)
            state[use->resource].cells[tw_cell_within(part, resource->layers, i)] =
                is_moved ? moved->cells[i] : (tw_symbol){TW_SYMBOL_WRITTEN, index, u, i};
    }
}

// What a pass that is left out would have been the first to write holds its fallback or its clear.
static void leave_out(const tw_frame *frame, tw_view *state, const tw_pass *pass) {
    TW_EACH (const tw_use, use, pass->uses) {
        if (!tw_is_writing(pass, use->kind) && !use->clear)
            continue;
        const tw_resource *resource = &frame->resources.items[use->resource];
        tw_part part = part_named(resource, pass, use);
        for (uint32_t i = 0; i < tw_cells_in(part); i++) {
            tw_symbol *cell =
                &state[use->resource].cells[tw_cell_within(part, resource->layers, i)];
            if (cell->kind == TW_SYMBOL_UNDEFINED)
                *cell = tw_unwritten_symbol(resource);
        }
    }
}

tw_meaning tw_run_as_written(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    const tw_frame *frame = plan->written;
    tw_arena *arena = checker->arena;
    tw_meaning meaning = {TW_NEW(arena, tw_view *, frame->passes.count),
                          TW_NEW(arena, tw_view, frame->resources.count)};
    writes written = {TW_NEW(arena, bool *, frame->resources.count),
                      TW_NEW(arena, bool *, frame->resources.count)};
    for (uint32_t i = 0; i < frame->resources.count; i++) {
        meaning.left[i] = starting_contents(arena, frame, i);
        size_t cells = (size_t)meaning.left[i].mip_count * meaning.left[i].layer_count;
        written.by_frame[i] = TW_NEW(arena, bool, cells);
        written.so_far[i] = TW_NEW(arena, bool, cells);
    }
    for (uint32_t p = 0; p < frame->passes.count; p++)
        mark_writes(frame, &frame->passes.items[p], true, written.by_frame);

    bool *in_place = TW_NEW(arena, bool, plan->frame->passes.count);
    for (uint32_t i = 0; i < plan->culled.count; i++)
        in_place[plan->culled.items[i].index] = plan->culled.items[i].in_place;

    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const tw_pass *pass = &frame->passes.items[p];
        if (!tw_pass_runs(checker, pass)) {
            leave_out(frame, meaning.left, pass);
            continue;
        }
        meaning.found[p] = TW_NEW(arena, tw_view, pass->uses.count);
        // A sampler finds what there was before the pass began to draw.
        for (int sampling = 1; sampling >= 0; sampling--) {
            for (uint32_t u = 0; u < pass->uses.count; u++)
                if ((pass->uses.items[u].kind == TW_USE_SAMPLE) == sampling)
                    meaning.found[p][u] =
                        look(arena, frame, meaning.left, written, pass, &pass->uses.items[u]);
            mark_writes(frame, pass, false, written.so_far);
        }
        bool moves = in_place[p] && pass->kind == TW_PASS_COPY;
        write_uses(frame, meaning.left, p, moves ? &meaning.found[p][0] : NULL);
    }
    return meaning;
}
