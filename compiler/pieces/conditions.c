#include "compiler/pieces/conditions.h"

#include "compiler/pieces/keys.h"
#include "compiler/pieces/subjects.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"

// Sizes are not followed further than this. Where that matters, the witnesses disagree.
#define MOST_SIZE_BRANCHES 64
#define MOST_SIZES 16

// Things that may be so of some use of a resource. Those from ASKS on are bits of its demand.
enum { USED, WRITTEN, LOOKS_BACK, FILTERED, HAS_MIP, ASKS = HAS_MIP + TW_MOST_MIPS + 2 };

// What the passes so far do with a resource.
typedef struct usage {
    tw_keyed_conditions facts;
    tw_diagram tested, has_stencil; // as depth; and first by a pass with a stencil test
    tw_diagram drawn;               // as depth
    tw_diagram always_written, skippably_written, read;
} usage;

typedef struct survey {
    tw_pieces *pieces;
    tw_diagrams *all;
    tw_arena scratch;
} survey;

static tw_subject_of_pieces *resource_of(const survey *s, const tw_written_pass *pass,
                                         uint32_t index) {
    return tw_resource_subject(s->pieces, pass->work->frame, index);
}

static void note_fact(survey *s, usage *of, uint32_t fact, tw_diagram where) {
    tw_widen_condition(&s->scratch, s->all, &of->facts, (tw_hash){fact}, where);
}

static void note_demand(survey *s, usage *of, const tw_written_pass *pass,
                        const tw_access *access) {
    tw_format_demand demand = tw_demand_of(pass->work, pass->node, access);
    const tw_pass_facts *facts = pass->node->facts;
    uint32_t bits = demand.features << 4 | (uint32_t)demand.filtered << 3 |
                    (uint32_t)demand.needs_filter << 2 | (uint32_t)demand.reduced << 1 |
                    !!demand.adds;
    for (uint32_t bit = 0; bits >> bit; bit++)
        if (bits >> bit & 1)
            note_fact(s, of, ASKS + bit, pass->present);
    note_fact(s, of, USED, pass->present);
    if (access->writes)
        note_fact(s, of, WRITTEN, pass->present);
    if (access->use.declared->previous)
        note_fact(s, of, LOOKS_BACK, pass->present);
    // The resource may have a linear sampler in other settings.
    if (facts && access->use.kind == TW_USE_SAMPLE && facts->bindings[access->use.binding].filtered)
        note_fact(s, of, FILTERED, pass->present);
}

// Its first users settle whether an image without a need has stencil, and which way depth runs.
static void note_depth(survey *s, usage *of, tw_subject_of_pieces *image,
                       const tw_written_pass *each, const tw_use *use) {
    const tw_pass *pass = each->node->pass;
    if (tw_tests_stencil(pass))
        of->has_stencil =
            tw_either(s->all, of->has_stencil, tw_without(s->all, each->on, of->tested));
    of->tested = tw_either(s->all, of->tested, each->on);
    if (use->kind != TW_USE_DEPTH)
        return;
    const tw_state *state =
        pass->draw.sweeps.count ? &pass->draw.sweeps.items->state : &pass->state;
    if (state->depth_compare_stated && (state->depth_compare == VK_COMPARE_OP_GREATER ||
                                        state->depth_compare == VK_COMPARE_OP_GREATER_OR_EQUAL))
        image->reversed =
            tw_either(s->all, image->reversed, tw_without(s->all, each->on, of->drawn));
    of->drawn = tw_either(s->all, of->drawn, each->on);
}

static void note_use(survey *s, usage *usages, const tw_written_pass *each, uint32_t index) {
    const tw_pass *pass = each->node->pass;
    const tw_use *use = &pass->uses.items[index];
    const tw_access *access = &each->node->accesses.items[index];
    tw_subject_of_pieces *subject = resource_of(s, each, use->resource);
    usage *of = &usages[subject->number];
    note_demand(s, of, each, access);
    if (use->kind == TW_USE_DEPTH || use->kind == TW_USE_DEPTH_TEST)
        note_depth(s, of, subject, each, use);
    if (each->work->resources.items[use->resource].least_mips > access->use.part.mip)
        for (uint32_t mip = 1; mip <= access->use.part.mip; mip++)
            note_fact(s, of, HAS_MIP + mip, each->on);
    tw_diagram *way = !access->writes   ? &of->read
                      : pass->skippable ? &of->skippably_written
                                        : &of->always_written;
    *way = tw_either(s->all, *way, each->on);
}

// Where no earlier pass writes the part, or no pass at all if it is last frame's.
static tw_diagram find_unwritten(survey *s, const tw_indices *writers, uint32_t reader,
                                 const tw_access *access) {
    const tw_written_pass *written = s->pieces->written.items;
    tw_diagram unwritten = written[reader].present;
    for (uint32_t i = 0; i + 1 < writers->count && unwritten; i += 2) {
        const tw_written_pass *writer = &written[writers->items[i]];
        tw_part part = writer->node->accesses.items[writers->items[i + 1]].use.part;
        part.resource = access->use.part.resource;
        if ((writers->items[i] < reader || access->use.declared->previous) &&
            tw_parts_overlap(part, access->use.part))
            unwritten = tw_without(s->all, unwritten, writer->on);
    }
    return unwritten;
}

static void probe_reads(survey *s, tw_diagram_list *probes) {
    tw_pieces *pieces = s->pieces;
    // By subject: pairs of a written pass and one of its uses.
    tw_indices *writers = TW_NEW(&s->scratch, tw_indices, pieces->subjects.count);
    for (int reading = 0; reading < 2; reading++) {
        for (uint32_t p = 0; p < pieces->written.count; p++) {
            const tw_written_pass *each = &pieces->written.items[p];
            for (uint32_t u = 0; u < each->node->pass->uses.count; u++) {
                const tw_access *access = &each->node->accesses.items[u];
                tw_indices *of =
                    &writers[resource_of(s, each, access->use.declared->resource)->number];
                if (reading && !access->writes) {
                    tw_add_condition(pieces->arena, probes, find_unwritten(s, of, p, access));
                } else if (!reading && access->writes) {
                    *TW_PUSH(&s->scratch, of) = p;
                    *TW_PUSH(&s->scratch, of) = u;
                }
            }
        }
    }
}

tw_diagram_list tw_note_uses_of_resources(tw_pieces *pieces) {
    survey s = {pieces, pieces->description->diagrams};
    usage *usages = TW_NEW(&s.scratch, usage, pieces->subjects.count);
    TW_EACH (const tw_written_pass, each, pieces->written) {
        for (uint32_t u = 0; u < each->node->pass->uses.count; u++)
            note_use(&s, usages, each, u);
        TW_EACH (const tw_gate, gate, each->node->pass->gates)
            if (gate->kind == TW_GATE_MIP)
                note_fact(&s, &usages[resource_of(&s, each, gate->index)->number], USED,
                          each->present);
    }
    tw_diagram_list probes = {0};
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        tw_subject_of_pieces *subject = pieces->subjects.items[i];
        const usage *of = &usages[i];
        TW_EACH (const tw_keyed_condition, fact, of->facts)
            tw_add_condition(pieces->arena, &subject->conditions, fact->holds);
        const tw_diagram more[] = {of->tested, of->has_stencil, subject->reversed};
        for (size_t k = 0; k < TW_COUNT(more); k++)
            tw_add_condition(pieces->arena, &subject->conditions, more[k]);
        tw_diagram cached = tw_without(s.all, of->skippably_written, of->always_written);
        tw_add_condition(pieces->arena, &probes, tw_both(s.all, cached, of->read));
        tw_add_condition(pieces->arena, &probes, tw_without(s.all, cached, of->read));
    }
    probe_reads(&s, &probes);
    tw_arena_free(&s.scratch);
    return probes;
}

static tw_hash size_of(const tw_form *form) {
    return tw_size_key(form->work->resources.items[form->index].size);
}

static void derive(survey *s, tw_subject_of_pieces *subject, tw_keyed_conditions conditions) {
    TW_EACH (const tw_keyed_condition, condition, conditions)
        tw_add_condition(s->pieces->arena, &subject->derived, condition->holds);
}

static bool spread_in_pass(survey *s, tw_keyed_conditions *sizes, const bool *open,
                           const tw_written_pass *each) {
    const tw_pass *pass = each->node->pass;
    bool changed = false;
    TW_EACH (const tw_use, to, pass->uses) {
        uint32_t target = resource_of(s, each, to->resource)->number;
        if (to->kind > TW_USE_READ || !open[target] || (to->mip && to->mip != TW_NONE))
            continue;
        TW_EACH (const tw_use, from, pass->uses) {
            uint32_t source = resource_of(s, each, from->resource)->number;
            for (uint32_t i = 0; from->kind <= TW_USE_READ && source != target &&
                                 i < sizes[source].count && sizes[target].count < MOST_SIZES;
                 i++) {
                tw_keyed_condition size = sizes[source].items[i];
                size.key.low += from->mip == TW_NONE ? 0 : from->mip;
                tw_diagram reached = tw_both(s->all, each->on, size.holds);
                if (tw_count_branches(s->all, reached) <= MOST_SIZE_BRANCHES)
                    changed |=
                        tw_widen_condition(&s->scratch, s->all, &sizes[target], size.key, reached);
            }
        }
    }
    return changed;
}

// An image without a size depends on which stated sizes it is joined to, through the passes that
// are switched on. The output's size counts only where the image may have another by itself.
static void derive_sizes(survey *s) {
    const tw_pieces *pieces = s->pieces;
    const tw_hash output = tw_size_key((tw_size){TW_SIZE_RELATIVE, {1, 1}, TW_NONE, {0, 0, 1}});
    tw_keyed_conditions *sizes = TW_NEW(&s->scratch, tw_keyed_conditions, pieces->subjects.count);
    bool *open = TW_NEW(&s->scratch, bool, pieces->subjects.count), output_counts = false;
    for (int seeding = 0; seeding < 2; seeding++) {
        for (uint32_t i = 0; i < pieces->subjects.count; i++) {
            const tw_subject_of_pieces *subject = pieces->subjects.items[i];
            for (uint32_t f = 0; subject->kind == TW_RESOURCES && f < subject->forms.count; f++) {
                const tw_form *form = subject->forms.items[f];
                const tw_resource *declared = tw_declared_form(form);
                bool stated = declared->size_stated || declared->imported == TW_IMPORT_PRESENT;
                open[i] |= !stated;
                output_counts |= !stated && declared->size.kind != TW_SIZE_INHERITED;
                if (seeding && (stated || declared->mips > 1) &&
                    (output_counts || declared->mips > 1 || !tw_same_hash(size_of(form), output)))
                    tw_widen_condition(&s->scratch, s->all, &sizes[i],
                                       stated ? size_of(form) : output,
                                       stated ? form->where : TW_ALWAYS);
            }
        }
    }
    for (bool changed = true; changed && s->all->fuel;) {
        changed = false;
        for (uint32_t count = pieces->written.count, i = 0; i < 2 * count; i++)
            changed |= spread_in_pass(s, sizes, open,
                                      &pieces->written.items[i < count ? i : 2 * count - 1 - i]);
    }
    for (uint32_t i = 0; i < pieces->subjects.count; i++)
        TW_EACH (const tw_keyed_condition, size, sizes[i])
            if (open[i] && (output_counts || !tw_same_hash(size->key, output)))
                tw_add_condition(pieces->arena, &pieces->subjects.items[i]->derived, size->holds);
}

// Widens, for each form of the resource, the condition that stands for what `use` can tell of it.
static void note_forms(survey *s, tw_keyed_conditions *conditions,
                       const tw_subject_of_pieces *resource, tw_use_kind kind, bool with_size,
                       tw_diagram where) {
    for (uint32_t i = 0; i < resource->forms.count; i++) {
        const tw_form *form = resource->forms.items[i];
        tw_hash key = tw_type_key(form->work, form->index, kind);
        tw_mix_number(&key, resource->number);
        if (with_size)
            tw_mix_hash(&key, size_of(form));
        tw_widen_condition(&s->scratch, s->all, conditions, key,
                           tw_both(s->all, where, form->where));
    }
}

static void follow_named_size(survey *s, tw_subject_of_pieces *subject, const char *name) {
    const tw_subject_of_pieces *named =
        tw_subject_named(s->pieces, TW_RESOURCES, name, subject->at);
    tw_keyed_conditions sizes = {0};
    for (uint32_t i = 0; i < named->forms.count; i++)
        tw_widen_condition(&s->scratch, s->all, &sizes, size_of(named->forms.items[i]),
                           named->forms.items[i]->where);
    derive(s, subject, sizes);
}

void tw_derive_for_resources(tw_pieces *pieces) {
    survey s = {pieces, pieces->description->diagrams};
    derive_sizes(&s);
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; subject->kind == TW_RESOURCES && f < subject->forms.count; f++)
            if (tw_declared_form(subject->forms.items[f])->sized_by)
                follow_named_size(&s, subject, tw_declared_form(subject->forms.items[f])->sized_by);
    }
    // A source may take its target's order of channels, and a copy that stretches may be drawn.
    TW_EACH (const tw_written_pass, each, pieces->written) {
        const tw_use *ends = each->node->pass->uses.items;
        for (int end = 0; end < 2 && each->node->pass->kind == TW_PASS_COPY; end++) {
            tw_keyed_conditions other = {0};
            note_forms(&s, &other, resource_of(&s, each, ends[!end].resource), TW_USE_COPY_TO, true,
                       each->present);
            derive(&s, resource_of(&s, each, ends[end].resource), other);
        }
    }
    tw_arena_free(&s.scratch);
}

// A pass that traces also waits for each bottom-level structure that some pass builds.
static void note_builds(survey *s, tw_keyed_conditions *conditions, tw_diagram where) {
    TW_EACH (const tw_written_pass, each, s->pieces->written)
        TW_EACH (const tw_use, use, each->node->pass->uses)
            if (use->kind == TW_USE_BUILD)
                tw_widen_condition(&s->scratch, s->all, conditions,
                                   (tw_hash){resource_of(s, each, use->resource)->number},
                                   tw_both(s->all, where, each->on));
}

// The sizes of attachments are no part of a pass's form, but some of them are errors.
static void note_pass(survey *s, tw_keyed_conditions *conditions, const tw_written_pass *each) {
    const tw_pass *pass = each->node->pass;
    TW_EACH (const tw_use, use, pass->uses) {
        const tw_subject_of_pieces *resource = resource_of(s, each, use->resource);
        const bool may_be_read = s->pieces->own_pixel &&
                                 tw_table_find(s->pieces->own_pixel, tw_own_pixel_key(pass, use));
        note_forms(s, conditions, resource, use->kind,
                   use->kind <= TW_USE_READ || may_be_read || tw_use_is_rate_map(use->kind) ||
                       pass->kind == TW_PASS_COPY,
                   each->present);
        if (use->kind == TW_USE_DEPTH || use->kind == TW_USE_DEPTH_TEST)
            tw_widen_condition(&s->scratch, s->all, conditions, (tw_hash){resource->number, 1},
                               tw_both(s->all, each->present, resource->reversed));
        if (use->kind == TW_USE_TRACE)
            note_builds(s, conditions, each->present);
    }
    if (pass->action == TW_ACTION_COMPUTE && pass->dispatch.resource != TW_NONE)
        note_forms(s, conditions, resource_of(s, each, pass->dispatch.resource), TW_USE_SAMPLE,
                   true, each->present);
    TW_EACH (const tw_gate, gate, pass->gates)
        if (gate->kind == TW_GATE_MIP)
            note_forms(s, conditions, resource_of(s, each, gate->index), TW_USE_SAMPLE, false,
                       each->on);
}

void tw_derive_for_passes(tw_pieces *pieces) {
    survey s = {pieces, pieces->description->diagrams};
    tw_keyed_conditions *conditions =
        TW_NEW(&s.scratch, tw_keyed_conditions, pieces->subjects.count);
    TW_EACH (const tw_written_pass, each, pieces->written)
        note_pass(&s, &conditions[each->subject->number], each);
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        tw_subject_of_pieces *subject = pieces->subjects.items[i];
        if (subject->kind != TW_PASSES)
            continue;
        tw_add_condition(pieces->arena, &subject->derived, subject->present);
        derive(&s, subject, conditions[i]);
    }
    tw_arena_free(&s.scratch);
}
