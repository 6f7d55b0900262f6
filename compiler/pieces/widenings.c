#include "compiler/pieces/widenings.h"

#include "compiler/pieces/subjects.h"
#include "compiler/rewrite/rewrite.h"

#include <string.h>

#define MOST_READS 4 // of one pass, whose every set is tried
#define MOST_WIDENINGS 64

typedef TW_LIST(tw_form *) forms;

typedef struct finder {
    tw_pieces *pieces;
    forms multisampled, passes;
    bool *drawn; // by subject: a widened pass may draw it, or draw what is copied to it
} finder;

static const tw_pass_node *node_of(const tw_form *form) {
    return &form->work->nodes.items[form->index];
}

static bool *drawn_by(const finder *f, const tw_form *form, uint32_t use) {
    const uint32_t resource = node_of(form)->pass->uses.items[use].resource;
    return &f->drawn[tw_resource_subject(f->pieces, form->work->frame, resource)->number];
}

static const tw_plan_resource *image_of(const tw_form *form, uint32_t use) {
    return &form->work->resources.items[node_of(form)->accesses.items[use].use.part.resource];
}

// A bit for each use that could take samples from the tile.
static uint64_t reads_of(const finder *f, const tw_form *form) {
    const tw_pass_node *node = node_of(form);
    uint64_t reads = 0;
    for (uint32_t u = 0, count = 0; u < node->pass->uses.count && u < 64 && count < MOST_READS;
         u++) {
        const tw_access *access = &node->accesses.items[u];
        if ((access->use.kind != TW_USE_READ && !access->may_be_read) ||
            access->use.declared->previous || !tw_may_read_samples(form->work, node, access) ||
            !(image_of(form, u)->resolved || *drawn_by(f, form, u)))
            continue;
        reads |= (uint64_t)1 << u;
        count++;
    }
    return reads;
}

static bool draws_over_widened(const finder *f, const tw_form *form) {
    const tw_pass_node *node = node_of(form);
    bool over = false;
    for (uint32_t u = 0; u < tw_color_count(node->pass); u++)
        over |= node->accesses.items[u].reads && *drawn_by(f, form, u);
    return over;
}

// False if it has marked nothing new.
static bool mark_drawn(const finder *f, const tw_form *form) {
    const tw_pass *pass = node_of(form)->pass;
    const bool is_copy = pass->kind == TW_PASS_COPY;
    if (is_copy ? !*drawn_by(f, form, 0) : !reads_of(f, form) && !draws_over_widened(f, form))
        return false;
    bool changed = false;
    for (uint32_t u = is_copy; u < (is_copy ? 2 : tw_color_count(pass)); u++) {
        changed |= !*drawn_by(f, form, u);
        *drawn_by(f, form, u) = true;
    }
    return changed;
}

// For the render pass of that form of a multisampled image. A pass's form says how many samples the
// images that it resolves have, but not their formats.
static void add_widening(const finder *f, tw_form *form, const tw_form *source, uint64_t reads) {
    const tw_pass *pass = node_of(form)->pass;
    const tw_resource *declared = tw_declared_form(source);
    const size_t size = pass->uses.count * sizeof(const tw_format_info *);
    const tw_widening made = {declared->samples, reads,
                              TW_NEW(f->pieces->arena, const tw_format_info *, pass->uses.count)};
    for (uint32_t u = 0; u < pass->uses.count && u < 64; u++) {
        const tw_resource *named =
            &form->work->frame->resources.items[pass->uses.items[u].resource];
        if (!(reads >> u & 1) || !image_of(form, u)->resolved)
            continue;
        if (named->samples != made.samples)
            return;
        made.formats[u] = strcmp(named->name, declared->name) != 0
                              ? image_of(form, u)->format
                              : source->work->resources.items[source->index].format;
    }
    TW_EACH (const tw_widening, known, form->widenings)
        if (known->samples == made.samples && known->reads == reads &&
            !memcmp((const void *)known->formats, (const void *)made.formats, size))
            return;
    if (form->widenings.count < MOST_WIDENINGS)
        *TW_PUSH(f->pieces->arena, &form->widenings) = made;
}

static void add_widenings(const finder *f, tw_form *form) {
    const uint64_t all = reads_of(f, form);
    for (uint32_t i = 0; i < f->multisampled.count; i++) {
        for (uint64_t reads = all; reads; reads = (reads - 1) & all)
            add_widening(f, form, f->multisampled.items[i], reads);
        if (draws_over_widened(f, form))
            add_widening(f, form, f->multisampled.items[i], 0);
    }
}

static bool may_be_widened(const tw_form *form) {
    tw_work vouched_for = *form->work;
    vouched_for.may_widen_callbacks = true;
    return tw_may_be_widened(&vouched_for, node_of(form));
}

void tw_find_widenings(tw_pieces *pieces) {
    tw_arena scratch = {0};
    finder f = {pieces, .drawn = TW_NEW(&scratch, bool, pieces->subjects.count)};
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t k = 0; k < subject->forms.count; k++) {
            tw_form *form = subject->forms.items[k];
            if (subject->kind == TW_RESOURCES && form->is_used &&
                tw_declared_form(form)->samples > 1)
                *TW_PUSH(&scratch, &f.multisampled) = form;
            if (subject->kind == TW_PASSES &&
                (node_of(form)->pass->kind == TW_PASS_COPY || may_be_widened(form)))
                *TW_PUSH(&scratch, &f.passes) = form;
        }
    }
    for (bool changed = f.multisampled.count; changed;) {
        changed = false;
        for (uint32_t i = 0; i < f.passes.count; i++)
            changed |= mark_drawn(&f, f.passes.items[i]);
    }
    for (uint32_t i = 0; f.multisampled.count && i < f.passes.count; i++)
        if (node_of(f.passes.items[i])->pass->kind != TW_PASS_COPY)
            add_widenings(&f, f.passes.items[i]);
    tw_arena_free(&scratch);
}
