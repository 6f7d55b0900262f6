#include "compiler/check/meaning.h"

bool tw_symbols_equal(tw_symbol a, tw_symbol b) {
    if (a.kind != b.kind || a.kind == TW_SYMBOL_UNDEFINED)
        return false;
    if (a.kind != TW_SYMBOL_VALUE)
        return a.owner == b.owner && a.use == b.use && a.cell == b.cell;
    for (size_t i = 0; i < TW_COUNT(a.value->channels); i++)
        if (a.value->channels[i] != b.value->channels[i])
            return false;
    return true;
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

// Only a sampler sees more than one mip.
static tw_part part_named(const tw_resource *resource, const tw_use *use) {
    tw_part part = {use->resource, 0, 1, 0, resource->layers};
    if (use->mip != TW_NONE)
        part.mip = use->mip;
    else if (use->kind == TW_USE_SAMPLE)
        part.mip_count = resource->mips;
    if (use->layer != TW_NONE) {
        part.layer = use->layer;
        part.layer_count = 1;
    }
    return part;
}

static tw_view look(tw_arena *arena, const tw_frame *frame, const tw_view *state,
                    const tw_use *use) {
    const tw_resource *resource = &frame->resources.items[use->resource];
    tw_part part = part_named(resource, use);
    tw_view view = new_view(arena, part.mip_count, part.layer_count);
    bool any_written = false;
    for (uint32_t i = 0; i < tw_cells_in(part); i++) {
        uint32_t cell = tw_cell_within(part, resource->layers, i);
        view.cells[i] = use->previous ? (tw_symbol){TW_SYMBOL_PREVIOUS, use->resource, 0, cell}
                                      : state[use->resource].cells[cell];
        any_written |= view.cells[i].kind != TW_SYMBOL_UNDEFINED;
    }
    bool is_reader =
        use->kind != TW_USE_COLOR && use->kind != TW_USE_DEPTH && use->kind != TW_USE_STORAGE_WRITE;
    bool falls_back =
        is_reader && !any_written && resource->has_fallback && resource->disabled_writer;
    for (uint32_t i = 0; i < tw_cells_in(part); i++)
        if (view.cells[i].kind == TW_SYMBOL_UNDEFINED)
            view.cells[i] = tw_value_symbol(falls_back ? &resource->fallback : &resource->clear);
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
        tw_part part = part_named(resource, use);
        bool is_moved = moved && moved->layer_count == part.layer_count;
        for (uint32_t i = 0; i < tw_cells_in(part); i++)
            state[use->resource].cells[tw_cell_within(part, resource->layers, i)] =
                is_moved ? moved->cells[i] : (tw_symbol){TW_SYMBOL_WRITTEN, index, u, i};
    }
}

tw_meaning tw_run_as_written(tw_checker *checker) {
    const tw_plan *plan = checker->plan;
    const tw_frame *frame = plan->frame;
    tw_arena *arena = checker->arena;
    tw_meaning meaning = {TW_NEW(arena, tw_view *, frame->passes.count),
                          TW_NEW(arena, tw_view, frame->resources.count)};
    for (uint32_t i = 0; i < frame->resources.count; i++)
        meaning.left[i] = starting_contents(arena, frame, i);

    bool *in_place = TW_NEW(arena, bool, frame->passes.count);
    for (uint32_t i = 0; i < plan->culled.count; i++)
        in_place[plan->culled.items[i].index] = plan->culled.items[i].in_place;

    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const tw_pass *pass = &frame->passes.items[p];
        meaning.found[p] = TW_NEW(arena, tw_view, pass->uses.count);
        for (uint32_t u = 0; u < pass->uses.count; u++)
            meaning.found[p][u] = look(arena, frame, meaning.left, &pass->uses.items[u]);
        bool moves = in_place[p] && pass->kind == TW_PASS_COPY && !pass->skippable;
        write_uses(frame, meaning.left, p, moves ? &meaning.found[p][0] : NULL);
    }
    return meaning;
}
