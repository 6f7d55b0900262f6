#include "compiler/pieces/witnesses.h"

#include "compiler/pieces/keys.h"
#include "compiler/pieces/lowering.h"
#include "compiler/pieces/subjects.h"
#include "compiler/rewrite/rewrite.h"

// True if the form is new.
static bool note_form(tw_pieces *pieces, tw_witness *witness, tw_subject_of_pieces *subject,
                      tw_form seen) {
    tw_form *form = tw_table_find(&pieces->form_keys, seen.key);
    bool is_new = !form;
    if (is_new) {
        form = *TW_PUSH(pieces->arena, &subject->forms) =
            tw_copy(pieces->arena, &seen, sizeof seen);
        tw_table_add(pieces->arena, &pieces->form_keys, seen.key, form);
    }
    while (witness->forms.count <= subject->number)
        (void)TW_PUSH(pieces->arena, &witness->forms);
    witness->forms.items[subject->number] = form;
    return is_new;
}

static bool note_forms(tw_pieces *pieces, const tw_work *work, tw_witness *witness) {
    const tw_frame *frame = work->frame;
    tw_form *resources = TW_NEW(work->arena, tw_form, frame->resources.count);
    bool has_new = false;
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        const tw_pass *pass = node->pass;
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            tw_form *resource = &resources[pass->uses.items[u].resource];
            resource->is_used = true;
            resource->is_written |= node->accesses.items[u].writes;
            resource->has_history |= pass->uses.items[u].previous;
        }
        TW_EACH (const tw_gate, gate, pass->gates)
            if (gate->kind == TW_GATE_MIP)
                resources[gate->index].is_used = true;
        tw_form form = {.work = work, .index = n};
        form.key = tw_pass_key(&form);
        has_new |= note_form(pieces, witness,
                             tw_subject_named(pieces, TW_PASSES, pass->name, pass->at), form);
    }
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        resources[r].work = work;
        resources[r].index = r;
        resources[r].may_host = pieces->may_rewrite;
        resources[r].key = tw_resource_key(&resources[r]);
        has_new |= note_form(pieces, witness, tw_resource_subject(pieces, frame, r), resources[r]);
    }
    return has_new;
}

bool tw_witness_setting(tw_pieces *pieces, const uint32_t *setting, tw_witness *witness) {
    tw_arena own = {0};
    tw_work *work = TW_NEW(&own, tw_work, 1);
    *witness = (tw_witness){
        tw_copy(pieces->arena, setting, pieces->description->options.count * sizeof *setting)};
    const bool sound = tw_lower_setting(pieces, &own, setting, work);
    if (sound && pieces->may_rewrite)
        tw_mark_own_texels(work);
    if ((sound && note_forms(pieces, work, witness)) || pieces->scans.has_scanned)
        tw_arena_adopt(pieces->arena, &own);
    tw_arena_free(&own);
    return sound;
}

bool tw_add_witness(tw_pieces *pieces, const uint32_t *setting) {
    tw_witness witness;
    bool sound = tw_witness_setting(pieces, setting, &witness);
    *TW_PUSH(pieces->arena, &pieces->witnesses) = witness;
    return sound;
}

bool tw_witness_classes(tw_pieces *pieces, tw_diagram_list classes) {
    const tw_description *description = pieces->description;
    tw_diagram_list uncovered = {0};
    TW_EACH (const tw_diagram, class, classes) {
        bool covered = false;
        for (uint32_t i = 0; i < pieces->witnesses.count && !covered; i++)
            covered =
                tw_diagram_at(description->diagrams, *class, pieces->witnesses.items[i].values);
        if (!covered && tw_can_hold(description, *class))
            *TW_PUSH(pieces->arena, &uncovered) = *class;
    }
    while (uncovered.count)
        if (!tw_add_witness(pieces,
                            tw_cover_classes(description, &uncovered, &pieces->seed).values))
            return false;
    return true;
}
