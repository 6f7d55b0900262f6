// Finds every form of each pass and resource, and the settings in which it has each.
//
// A subject's conditions cut the settings into classes, and one witness in a class shows the form
// that all of it has. Should two witnesses in one class ever disagree, the option that tells them
// apart is found and becomes a condition too.
#include "compiler/pieces/choices.h"
#include "compiler/pieces/conditions.h"
#include "compiler/pieces/fusions.h"
#include "compiler/pieces/subjects.h"
#include "compiler/pieces/widenings.h"
#include "compiler/pieces/witnesses.h"
#include "compiler/pieces/written.h"
#include "compiler/rewrite/rewrite.h"

#define RANDOM_WITNESSES 16
#define ROUND_FUEL 4096u

static tw_hash hash_conditions(const tw_subject_of_pieces *subject) {
    tw_hash key = {1};
    TW_EACH (const tw_diagram, condition, subject->conditions)
        tw_mix_number(&key, *condition);
    TW_EACH (const tw_diagram, condition, subject->derived)
        tw_mix_number(&key, *condition);
    return key;
}

static const tw_witness *witness_in(const tw_pieces *pieces, tw_diagram class) {
    TW_EACH (const tw_witness, witness, pieces->witnesses)
        if (tw_diagram_at(pieces->description->diagrams, class, witness->values))
            return witness;
    return NULL;
}

static void place_forms(const tw_pieces *pieces, const tw_subject_of_pieces *subject,
                        tw_diagram_list classes) {
    for (uint32_t i = 0; i < subject->forms.count; i++)
        subject->forms.items[i]->where = TW_NEVER;
    TW_EACH (const tw_diagram, class, classes) {
        const tw_witness *witness = witness_in(pieces, *class);
        tw_form *form = witness ? tw_form_in(witness, subject) : NULL;
        if (form)
            form->where = tw_either(pieces->description->diagrams, form->where, *class);
    }
}

// Places the forms of each subject whose conditions have changed. False after an error.
static bool learn(tw_pieces *pieces, tw_entry_kind kind, bool *changed) {
    tw_arena scratch = {0};
    uint32_t count = pieces->subjects.count;
    tw_diagram_list *classes = TW_NEW(&scratch, tw_diagram_list, count), all = {0};
    bool sound = true;
    *changed = false;
    for (uint32_t i = 0; i < count && sound; i++) {
        tw_subject_of_pieces *subject = pieces->subjects.items[i];
        tw_hash conditions = hash_conditions(subject);
        if (subject->kind != kind || tw_same_hash(conditions, subject->learned))
            continue;
        subject->learned = conditions;
        classes[i] = tw_classes_of(&scratch, pieces, subject);
        sound = classes[i].count;
        *changed = true;
        TW_EACH (const tw_diagram, class, classes[i])
            *TW_PUSH(&scratch, &all) = *class;
    }
    sound = sound && tw_witness_classes(pieces, all);
    for (uint32_t i = 0; i < count && sound; i++)
        if (classes[i].count)
            place_forms(pieces, pieces->subjects.items[i], classes[i]);
    tw_arena_free(&scratch);
    return sound;
}

static void forget_derived(const tw_pieces *pieces, tw_entry_kind kind) {
    for (uint32_t i = 0; i < pieces->subjects.count; i++)
        if (pieces->subjects.items[i]->kind == kind)
            pieces->subjects.items[i]->derived.count = 0;
}

// What is derived from forms that were not final would split classes for nothing, so it is derived
// anew. Only if that goes on for longer than any chain of resources is it left to pile up.
static bool learn_all(tw_pieces *pieces) {
    bool changed = true;
    for (uint32_t round = 0; changed; round++) {
        if (!learn(pieces, TW_RESOURCES, &changed))
            return false;
        if (round <= pieces->subjects.count)
            forget_derived(pieces, TW_RESOURCES);
        tw_derive_for_resources(pieces);
        changed |= !round;
    }
    forget_derived(pieces, TW_PASSES);
    tw_derive_for_passes(pieces);
    return learn(pieces, TW_PASSES, &changed);
}

static const tw_form *foretold_form(const tw_pieces *pieces, const tw_subject_of_pieces *subject,
                                    const uint32_t *setting) {
    for (uint32_t i = 0; i < subject->forms.count; i++)
        if (tw_diagram_at(pieces->description->diagrams, subject->forms.items[i]->where, setting))
            return subject->forms.items[i];
    return NULL;
}

static bool add_option(tw_pieces *pieces, tw_subject_of_pieces *subject, uint32_t option) {
    tw_diagrams *all = pieces->description->diagrams;
    bool added = false;
    for (uint32_t value = 1; value < all->value_counts[option]; value++) {
        bool *accepts = TW_NEW(pieces->arena, bool, all->value_counts[option]);
        accepts[value] = true;
        added |= tw_add_condition(pieces->arena, &subject->conditions,
                                  tw_test_variable(all, option, accepts));
    }
    return added;
}

// Walks from the witness that stood for the class to the one that disagrees, an option at a time,
// and blames those at which the form changes. The rules may make it take several at once.
static bool refine(tw_pieces *pieces, tw_subject_of_pieces *subject, tw_witness odd) {
    const tw_description *description = pieces->description;
    const tw_diagram_list classes = tw_classes_of(pieces->arena, pieces, subject);
    const tw_witness *first = NULL;
    TW_EACH (const tw_diagram, class, classes)
        if (tw_diagram_at(description->diagrams, *class, odd.values))
            first = witness_in(pieces, *class);
    if (!first)
        return classes.count;
    tw_witness at = *first;
    tw_setting setting = tw_setting_of(description, at.values);
    for (uint32_t option = 0; option < description->options.count; option++) {
        bool differs = setting.values[option] != odd.values[option];
        setting.values[option] = odd.values[option];
        if (!differs || tw_broken_rule(description, setting.values) != TW_NONE)
            continue;
        tw_witness next;
        if (!tw_witness_setting(pieces, setting.values, &next))
            return false;
        for (uint32_t i = 0; i <= option && tw_form_in(&next, subject) != tw_form_in(&at, subject);
             i++)
            if (next.values[i] != at.values[i])
                add_option(pieces, subject, i);
        at = next;
    }
    subject->learned = (tw_hash){0};
    return true;
}

// Resources come first, since what is wrong with one is wrong with its passes too.
static bool find_disagreement(const tw_pieces *pieces, tw_subject_of_pieces **subject,
                              tw_witness *odd) {
    for (tw_entry_kind kind = TW_RESOURCES; kind <= TW_PASSES; kind++) {
        for (uint32_t i = 0; i < pieces->subjects.count; i++) {
            *subject = pieces->subjects.items[i];
            for (uint32_t w = 0; (*subject)->kind == kind && w < pieces->witnesses.count; w++) {
                *odd = pieces->witnesses.items[w];
                if (tw_form_in(odd, *subject) != foretold_form(pieces, *subject, odd->values))
                    return true;
            }
        }
    }
    return false;
}

static bool learn_every_setting(tw_pieces *pieces) {
    const tw_description *description = pieces->description;
    const tw_diagram_list probes = tw_note_uses_of_resources(pieces);
    if (!tw_add_witness(pieces, (tw_setting){0}.values))
        return false;
    for (int i = 0; i < RANDOM_WITNESSES; i++)
        if (!tw_add_witness(pieces, tw_random_setting(description, &pieces->seed).values))
            return false;
    if (!tw_witness_classes(pieces, probes))
        return false;
    for (;;) {
        tw_subject_of_pieces *subject;
        tw_witness odd;
        if (!learn_all(pieces))
            return false;
        // Each round takes some fuel, so that they end.
        description->diagrams->fuel -=
            description->diagrams->fuel < ROUND_FUEL ? description->diagrams->fuel : ROUND_FUEL;
        if (!description->diagrams->fuel || !find_disagreement(pieces, &subject, &odd))
            return true;
        if (!refine(pieces, subject, odd))
            return false;
    }
}

static bool learn_one_setting(tw_pieces *pieces, const uint32_t *setting) {
    if (!tw_add_witness(pieces, setting))
        return false;
    for (uint32_t i = 0; i < pieces->subjects.count; i++)
        place_forms(pieces, pieces->subjects.items[i],
                    (tw_diagram_list){&(tw_diagram){TW_ALWAYS}, 1});
    return true;
}

static void find_own_pixel_uses(tw_pieces *pieces) {
    pieces->own_pixel = TW_NEW(pieces->arena, tw_table, 1);
    TW_EACH (const tw_written_pass, each, pieces->written)
        TW_EACH (const tw_access, access, each->node->accesses)
            if (pieces->may_rewrite && access->use.kind == TW_USE_SAMPLE && each->node->facts &&
                tw_is_own_pixel(each->node->facts->bindings[access->use.binding].pixel))
                tw_table_add(pieces->arena, pieces->own_pixel,
                             tw_own_pixel_key(each->node->pass, access->use.declared), each);
}

tw_pieces *tw_find_pieces(tw_arena *arena, tw_diagnostics *diagnostics,
                          const tw_description *description, tw_scan_function *scan,
                          void *scan_context, const uint32_t *only, bool may_rewrite) {
    tw_pieces *pieces = TW_NEW(arena, tw_pieces, 1);
    *pieces = (tw_pieces){arena,
                          diagnostics,
                          description,
                          {arena, scan, scan_context},
                          may_rewrite && description->platform->merge_reads};
    if (!tw_find_written_passes(pieces, !only))
        return NULL;
    if (!only)
        find_own_pixel_uses(pieces);
    if (!(only ? learn_one_setting(pieces, only) : learn_every_setting(pieces)))
        return NULL;
    if (!description->diagrams->fuel) {
        tw_report_too_many_forms(diagnostics, description, (tw_location){0}, "",
                                 (tw_diagram_list){0});
        return NULL;
    }
    tw_find_choices(pieces);
    if (pieces->may_rewrite)
        tw_find_widenings(pieces);
    return !may_rewrite || tw_find_fusions(pieces, only) ? pieces : NULL;
}
