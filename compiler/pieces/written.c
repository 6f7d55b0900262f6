#include "compiler/pieces/written.h"

#include "compiler/model/texels.h"
#include "compiler/pieces/lowering.h"
#include "compiler/pieces/subjects.h"
#include "compiler/prepare/prepare.h"
#include "support/sort.h"

#include <string.h>

// A condition with more branches than this is taken to hold, which only keeps more passes.
#define MOST_BRANCHES 64

typedef TW_LIST(tw_work *) works;

static bool has_shader_budget(const tw_shader_budget *budget) {
    return budget->keywords.value || budget->variants.value || budget->bytes.value ||
           budget->vgprs.value || budget->on_gpu.count;
}

// A pass depends on all that its shaders do.
static void note_shaders(tw_pieces *pieces, const tw_frame *frame, const tw_pass *pass) {
    const tw_description *description = pieces->description;
    tw_subject_of_pieces *subject = tw_subject_named(pieces, TW_PASSES, pass->name, pass->at);
    TW_EACH (const uint32_t, shader, pass->shaders) {
        const tw_diagram_list more =
            tw_conditions_of(description, TW_SHADERS, frame->shaders.items[*shader].name);
        TW_EACH (const tw_diagram, condition, more)
            tw_add_condition(pieces->arena, &subject->conditions, *condition);
        if (has_shader_budget(&frame->pack_budget))
            TW_EACH (const tw_diagram, condition, description->budget_conditions)
                tw_add_condition(pieces->arena, &subject->conditions, *condition);
    }
}

static bool add_sample(tw_pieces *pieces, works *samples, const uint32_t *setting,
                       const tw_frame *frame) {
    tw_work *work = *TW_PUSH(pieces->arena, samples) = TW_NEW(pieces->arena, tw_work, 1);
    if (!tw_start_lowering(pieces, pieces->arena, setting, frame, work))
        return false;
    TW_EACH (const tw_pass, pass, work->frame->passes)
        note_shaders(pieces, work->frame, pass);
    for (uint32_t r = 0; r < work->frame->resources.count; r++)
        tw_resource_subject(pieces, work->frame, r);
    return true;
}

static const tw_work *sample_in(const tw_pieces *pieces, const works *samples, tw_diagram class) {
    for (uint32_t i = 0; i < samples->count; i++)
        if (tw_diagram_at(pieces->description->diagrams, class, samples->items[i]->frame->values))
            return samples->items[i];
    return NULL;
}

static void add_written(tw_pieces *pieces, tw_subject_of_pieces *subject, const tw_work *work,
                        tw_diagram on) {
    TW_EACH (const tw_pass_node, node, work->nodes)
        if (!strcmp(node->pass->name, subject->name))
            *TW_PUSH(pieces->arena, &pieces->written) = (tw_written_pass){subject, work, node, on};
}

// Lists the written passes, and the classes of settings for which there is no sample yet.
static bool list_written(tw_pieces *pieces, const works *samples, tw_diagram_list *uncovered) {
    pieces->written.count = 0;
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        tw_subject_of_pieces *subject = pieces->subjects.items[i];
        if (subject->kind != TW_PASSES)
            continue;
        const tw_diagram_list classes = tw_classes_of(pieces->arena, pieces, subject);
        if (!classes.count)
            return false;
        TW_EACH (const tw_diagram, class, classes) {
            const tw_work *work = sample_in(pieces, samples, *class);
            if (work)
                add_written(pieces, subject, work, *class);
            else
                *TW_PUSH(pieces->arena, uncovered) = *class;
        }
    }
    return true;
}

static bool take_samples(tw_pieces *pieces, works *samples) {
    TW_EACH (const tw_frame, frame, pieces->description->frames)
        if (!add_sample(pieces, samples, frame->values, frame))
            return false;
    for (uint32_t before = 0; before != samples->count;) {
        before = samples->count;
        tw_diagram_list uncovered = {0};
        if (!list_written(pieces, samples, &uncovered))
            return false;
        while (uncovered.count) {
            tw_setting setting = tw_cover_classes(pieces->description, &uncovered, &pieces->seed);
            if (!add_sample(pieces, samples, setting.values, NULL))
                return false;
        }
    }
    return true;
}

static int by_position(const void *a, const void *b) {
    const tw_written_pass *first = a, *second = b;
    int order = tw_compare_positions(first->node->pass->place, second->node->pass->place);
    return order ? order : (first->on > second->on) - (first->on < second->on);
}

static tw_resource_hint *hint_for(tw_pieces *pieces, const tw_written_pass *pass, uint32_t use) {
    uint32_t resource = pass->node->pass->uses.items[use].resource;
    return tw_edit_hint(pieces->arena, &pieces->hints,
                        pass->work->frame->resources.items[resource].name);
}

// Backward, so that the first writer comes last, and a chain of copies is followed from its end.
static void find_hints(tw_pieces *pieces) {
    for (uint32_t i = pieces->written.count; i--;) {
        const tw_written_pass *each = &pieces->written.items[i];
        const tw_pass *pass = each->node->pass;
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            const tw_access *access = &each->node->accesses.items[u];
            tw_resource_hint *hint = hint_for(pieces, each, u);
            hint->reaches_screen |=
                each->work->resources.items[access->use.part.resource].like_screen;
            if (!tw_use_is_written(access->use.kind))
                continue;
            hint->unwritten = tw_demand_of(each->work, each->node, access);
            hint->has_unseen_writer |= tw_is_unseen_write(each->node, access);
        }
        if (pass->kind == TW_PASS_COPY)
            hint_for(pieces, each, 0)->reaches_screen |= hint_for(pieces, each, 1)->reaches_screen;
    }
}

static tw_diagram simple_or(tw_diagrams *all, tw_diagram condition, tw_diagram instead) {
    return tw_count_branches(all, condition) <= MOST_BRANCHES ? condition : instead;
}

// By subject: where a resource is a result.
static tw_diagram *find_results(tw_pieces *pieces, const works *samples) {
    tw_diagrams *all = pieces->description->diagrams;
    tw_diagram *wanted = TW_NEW(pieces->arena, tw_diagram, pieces->subjects.count);
    for (uint32_t i = 0; i < samples->count; i++) {
        const tw_frame *frame = samples->items[i]->frame;
        for (uint32_t r = 0; r < frame->resources.count; r++)
            if (tw_declared_role(&frame->resources.items[r]) != TW_ROLE_TEMPORARY)
                wanted[tw_resource_subject(pieces, frame, r)->number] = TW_ALWAYS;
    }
    TW_EACH (const tw_written_pass, each, pieces->written) {
        TW_EACH (const tw_use, use, each->node->pass->uses) {
            tw_diagram *result =
                &wanted[tw_resource_subject(pieces, each->work->frame, use->resource)->number];
            if (use->previous)
                *result = simple_or(all, tw_either(all, *result, each->on), TW_ALWAYS);
        }
    }
    return wanted;
}

// A pass is present if it writes a result, or what a later one that is present lists in any way.
// The joiner culls the rest, but by then they have had their say in formats.
static void find_presence(tw_pieces *pieces, const works *samples) {
    tw_diagrams *all = pieces->description->diagrams;
    tw_diagram *wanted = find_results(pieces, samples);
    TW_EACH (const tw_written_pass, each, pieces->written)
        each->subject->present = TW_NEVER;
    for (uint32_t i = pieces->written.count; i--;) {
        tw_written_pass *each = &pieces->written.items[i];
        const tw_pass *pass = each->node->pass;
        tw_diagram feeds = pass->keep;
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            uint32_t resource =
                tw_resource_subject(pieces, each->work->frame, pass->uses.items[u].resource)
                    ->number;
            if (each->node->accesses.items[u].writes)
                feeds = simple_or(all, tw_either(all, feeds, wanted[resource]), TW_ALWAYS);
        }
        each->present = tw_both(all, each->on, feeds);
        each->subject->present = tw_either(all, each->subject->present, each->present);
        TW_EACH (const tw_use, use, pass->uses) {
            tw_diagram *resource =
                &wanted[tw_resource_subject(pieces, each->work->frame, use->resource)->number];
            *resource = simple_or(all, tw_either(all, *resource, each->present), TW_ALWAYS);
        }
    }
}

bool tw_find_written_passes(tw_pieces *pieces, bool scans) {
    works samples = {0};
    if (!take_samples(pieces, &samples))
        return false;
    tw_stable_sort(pieces->written.items, pieces->written.count, sizeof(tw_written_pass),
                   by_position);
    find_hints(pieces);
    for (uint32_t i = 0; i < samples.count; i++)
        tw_note_lasting_demands(pieces->arena, &pieces->hints, samples.items[i], true);
    for (uint32_t i = 0; i < samples.count; i++)
        if (!tw_finish_lowering(pieces, samples.items[i], scans))
            return false;
    find_hints(pieces);
    for (uint32_t i = 0; i < samples.count; i++)
        tw_note_lasting_demands(pieces->arena, &pieces->hints, samples.items[i], true);
    find_presence(pieces, &samples);
    return true;
}
