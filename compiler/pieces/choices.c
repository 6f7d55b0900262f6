#include "compiler/pieces/choices.h"

#include "compiler/pieces/subjects.h"

#include <string.h>

#define MOST_CHOICES 64

static bool may_be_input(const tw_access *access) {
    return access->may_be_read || (access->use.kind == TW_USE_READ && access->on_tile);
}

uint64_t tw_choice_bit(const tw_pass_node *node, const tw_access *access) {
    uint32_t earlier = 0;
    if (!may_be_input(access))
        return 0;
    TW_EACH (const tw_access, other, node->accesses) {
        if (!access->may_be_read && tw_is_attachment(other->use.kind) &&
            tw_same_part(other->use.part, access->use.part))
            return 0;
        earlier += other < access && may_be_input(other);
    }
    return earlier < 64 ? (uint64_t)1 << earlier : 0;
}

// Marks the resource, and those that may be drawn straight into it in place of a copy.
static void mark_sources(tw_pieces *pieces, uint64_t *bits) {
    for (uint32_t i = pieces->written.count; i--;) {
        const tw_written_pass *each = &pieces->written.items[i];
        const tw_use *ends = each->node->pass->uses.items;
        if (each->node->pass->kind == TW_PASS_COPY)
            bits[tw_resource_subject(pieces, each->work->frame, ends[0].resource)->number] |=
                bits[tw_resource_subject(pieces, each->work->frame, ends[1].resource)->number];
    }
}

static void add_choice(tw_arena *arena, tw_form *form, uint64_t choice) {
    TW_EACH (const uint64_t, known, form->choices)
        if (*known == choice)
            return;
    if (form->choices.count < MOST_CHOICES)
        *TW_PUSH(arena, &form->choices) = choice;
}

// The `read`s that each other pass would put on the tile.
static void add_neighbours(tw_pieces *pieces, tw_form *form, const uint64_t *bits) {
    const tw_pass *reader = form->work->nodes.items[form->index].pass;
    TW_EACH (const tw_written_pass, each, pieces->written) {
        const tw_pass *pass = each->node->pass;
        uint64_t attached = 0;
        bool merges = !pass->never_merge && strcmp(pass->name, reader->name) != 0;
        for (uint32_t u = 0; u < pass->uses.count && tw_is_attachment(pass->uses.items[u].kind);
             u++) {
            uint64_t bit =
                bits[tw_resource_subject(pieces, each->work->frame, pass->uses.items[u].resource)
                         ->number];
            attached |= bit;
            merges &=
                !bit || !each->node->accesses.items[u].writes || form->work->platform->merge_reads;
        }
        if (merges && attached)
            add_choice(pieces->arena, form, attached);
    }
}

static void find_choices(tw_pieces *pieces, tw_form *form) {
    const tw_pass_node *node = &form->work->nodes.items[form->index];
    tw_arena scratch = {0};
    uint64_t *bits = NULL, all = 0;
    add_choice(pieces->arena, form, 0);
    TW_EACH (const tw_access, access, node->accesses) {
        uint64_t bit = tw_choice_bit(node, access);
        if (!bit || access->use.declared->previous || node->pass->never_merge)
            continue;
        form->sampled |= access->may_be_read ? bit : 0;
        bits = bits ? bits : TW_NEW(&scratch, uint64_t, pieces->subjects.count);
        bits[tw_resource_subject(pieces, form->work->frame, access->use.declared->resource)
                 ->number] |= bit;
    }
    if (bits) {
        mark_sources(pieces, bits);
        add_neighbours(pieces, form, bits);
    }
    tw_arena_free(&scratch);
    const uint32_t singles = form->choices.count;
    for (uint32_t i = 1; i < singles; i++)
        all |= form->choices.items[i];
    add_choice(pieces->arena, form, all & ~form->sampled);
    // One image may be read in several parts, of which a neighbour attaches only some.
    add_choice(pieces->arena, form, all);
    for (uint64_t bit = 1; bit; bit <<= 1)
        add_choice(pieces->arena, form, all & bit);
    for (uint32_t i = 1; i < form->choices.count; i++)
        for (uint32_t k = 1; k < i; k++)
            add_choice(pieces->arena, form, form->choices.items[i] | form->choices.items[k]);
}

void tw_find_choices(tw_pieces *pieces) {
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; subject->kind == TW_PASSES && f < subject->forms.count; f++)
            find_choices(pieces, subject->forms.items[f]);
    }
}

// `wanted` begins at the form's first piece.
static void keep_choices(tw_form *form, const bool *wanted) {
    const uint32_t count = form->choices.count, widenings = form->widenings.count;
    uint64_t *choices = form->choices.items, all = 0;
    for (uint32_t k = 1; k < count; k++)
        all |= choices[k] & ~form->sampled;
    form->choices.count = 1;
    for (uint32_t k = 1; k < count; k++)
        if (wanted[k] || choices[k] == all)
            choices[form->choices.count++] = choices[k];
    form->widenings.count = 0;
    for (uint32_t k = 0; k < widenings; k++)
        if (wanted[count + k])
            form->widenings.items[form->widenings.count++] = form->widenings.items[k];
}

void tw_keep_wanted(tw_pieces *pieces, const tw_program *program, const bool *wanted) {
    pieces->fusions.count = 0;
    for (uint32_t i = 0; i < program->plan_count; i++) {
        const tw_piece *piece = &program->pieces[i];
        if (piece->fusion && wanted[i])
            pieces->fusions.items[pieces->fusions.count++] = *piece->fusion;
        else if (piece->form && !piece->choices)
            piece->form->may_host = wanted[i];
        else if (piece->form && !piece->choice)
            keep_choices(piece->form, wanted + i);
    }
}
