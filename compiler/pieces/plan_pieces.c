// Makes a small plan of each form, and a selector of each resource and each position of a pass.
#include "compiler/model/edit.h"
#include "compiler/model/facts.h"
#include "compiler/model/size.h"
#include "compiler/model/texels.h"
#include "compiler/model/tile.h"
#include "compiler/pieces/choices.h"
#include "compiler/pieces/grants.h"
#include "compiler/pieces/slot_traits.h"
#include "compiler/pieces/subjects.h"
#include "compiler/plan/scopes.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"
#include "support/sort.h"

typedef struct planner {
    tw_arena *arena;
    tw_diagrams *all;
    tw_sizing sizing;
    tw_table grants;
    bool has_guests; // a `read` may be of one
    TW_LIST(tw_draft) drafts;
    TW_LIST(tw_piece) pieces;
    tw_diagram_list selectors;
} planner;

// With nothing in it yet.
static tw_work *work_like(const planner *p, const tw_work *from) {
    tw_work work = {p->arena,
                    from->diagnostics,
                    from->platform,
                    from->written,
                    .for_pieces = true,
                    .frame = from->frame,
                    .texel_rules = from->texel_rules};
    return tw_copy(p->arena, &work, sizeof work);
}

static tw_draft *start_piece(planner *p, const tw_work *work, tw_piece piece) {
    tw_draft *draft = TW_PUSH(p->arena, &p->drafts);
    *draft = (tw_draft){p->arena, work, &p->sizing, .attaches_reads = true};
    if (work->nodes.count) {
        tw_indices *step = TW_PUSH(p->arena, &draft->partition);
        *TW_PUSH(p->arena, step) = 0;
    }
    *TW_PUSH(p->arena, &p->pieces) = piece;
    tw_build_steps(draft);
    TW_EACH (tw_step, step, draft->plan.steps)
        TW_EACH (tw_attachment, attachment, step->attachments)
            attachment->store = TW_STORE_STORE;
    tw_settle_resources(draft);
    return draft;
}

// ---- Resources

static uint32_t derive(tw_work *work, tw_piece *piece, uint32_t from, tw_purpose purpose,
                       const char *suffix, tw_role role) {
    piece->purposes[work->resources.count] = purpose;
    return tw_add_resource(work, from, suffix, role);
}

static void add_history(tw_work *work, tw_piece *piece, uint32_t of) {
    uint32_t history = derive(work, piece, of, TW_FOR_HISTORY, "", TW_ROLE_HISTORY);
    uint32_t previous = derive(work, piece, of, TW_FOR_PREVIOUS, "previous", TW_ROLE_PREVIOUS);
    tw_plan_resource *all = work->resources.items;
    all[history].name = all[of].name;
    all[history].exported = all[of].exported;
    all[history].partner = previous;
    all[previous].partner = history;
}

static void add_constant(tw_work *work, tw_piece *piece, tw_purpose purpose) {
    const tw_size texel = {TW_SIZE_PIXELS, {1, 1}, TW_NONE, {1, 1, 1}};
    bool shrinks = purpose == TW_FOR_FALLBACK_TEXEL || purpose == TW_FOR_FALLBACK_TEXEL_SAMPLES;
    if (shrinks && work->resources.items->mips == 1 &&
        tw_same_size(work->resources.items->size, texel))
        return;
    uint32_t index = derive(work, piece, 0, purpose, "fallback", TW_ROLE_CONSTANT);
    tw_plan_resource *constant = &work->resources.items[index];
    constant->clear = tw_declared_form(piece->form)->fallback;
    constant->samples = purpose >= TW_FOR_FALLBACK_SAMPLES ? constant->samples : 1;
    if (!shrinks)
        return;
    constant->size = texel;
    constant->mips = 1;
    constant->least_mips = 0;
}

static void add_records(tw_work *work, tw_piece *piece) {
    const tw_form *form = piece->form;
    const tw_resource *declared = tw_declared_form(form);
    tw_plan_resource *itself = TW_PUSH(work->arena, &work->resources);
    *itself = form->work->resources.items[form->index];
    itself->role = tw_declared_role(declared);
    itself->partner = TW_NONE;
    uint32_t single = 0;
    if (declared->samples > 1) {
        single = derive(work, piece, 0, TW_FOR_RESOLVES, "resolved",
                        declared->persistent ? TW_ROLE_PERSISTENT : TW_ROLE_TEMPORARY);
        work->resources.items[single].samples = 1;
        work->resources.items[single].resolved = true;
    }
    if (form->has_history)
        add_history(work, piece, single);
    if (!declared->has_fallback || declared->imported || !form->is_used ||
        (declared->persistent && (form->is_written || !declared->disabled_writer)))
        return;
    const tw_purpose last = declared->bytes         ? TW_FOR_FALLBACK
                            : declared->samples > 1 ? TW_FOR_FALLBACK_TEXEL_SAMPLES
                                                    : TW_FOR_FALLBACK_TEXEL;
    for (tw_purpose purpose = TW_FOR_FALLBACK; purpose <= last; purpose++)
        add_constant(work, piece, purpose);
}

// A temporary's real usage comes from the joiner. This much lets a device be checked for it.
static VkFlags usage_for_features(const tw_plan_resource *image) {
    VkFormatFeatureFlags has = image->features;
    return (has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT && image->samples == 1
                ? VK_IMAGE_USAGE_SAMPLED_BIT
                : 0) |
           (has & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT ? VK_IMAGE_USAGE_STORAGE_BIT : 0) |
           (has & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : 0);
}

static void grant(const planner *p, tw_piece *piece, tw_plan_resource *resource) {
    const tw_resource *declared = tw_declared_form(piece->form);
    const tw_grant given = tw_grant_for(&p->grants, declared->name, resource);
    if (given.may_split) {
        piece->version_name = tw_format(p->arena, "%s.version", declared->name);
        piece->copy_name = tw_format(p->arena, "%s.copy", declared->name);
    }
    if (resource->role == TW_ROLE_TEMPORARY || resource->role == TW_ROLE_CONSTANT) {
        resource->usage |=
            resource->role == TW_ROLE_CONSTANT ? given.read_usage : usage_for_features(resource);
        return;
    }
    bool may_be_filled = resource->role != TW_ROLE_PRESENT || given.may_be_filled ||
                         !piece->form->is_written || declared->has_fallback;
    resource->usage |= given.usage | given.copied_usage;
    if (may_be_filled && resource->role != TW_ROLE_IMPORTED)
        resource->usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (piece->form->may_host && resource->format && resource->mips == 1 &&
        resource->role != TW_ROLE_IMPORTED && resource->role != TW_ROLE_PERSISTENT) {
        resource->usage |= VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
        if (!tw_may_be_replaced(resource) && !tw_is_depth(resource->format))
            resource->other_formats.count = 0;
    }
    if (given.takes_source) {
        resource->features |= given.features;
        resource->other_formats.count = 0;
    }
}

// Gives one more than the index of its plan, or 0 for a temporary that nothing uses.
static uint32_t add_resource_piece(planner *p, tw_form *form) {
    if (!form->is_used && tw_declared_role(tw_declared_form(form)) == TW_ROLE_TEMPORARY)
        return 0;
    tw_work *work = work_like(p, form->work);
    tw_piece piece = {form};
    add_records(work, &piece);
    const tw_format_info *format = work->resources.items->format;
    if (format && !tw_is_depth(format))
        piece.tile_bits = tw_tile_bits(work, &(tw_access){{.kind = TW_USE_COLOR}});
    tw_draft *draft = start_piece(p, work, piece);
    TW_EACH (tw_plan_resource, resource, draft->plan.resources)
        grant(p, &p->pieces.items[p->pieces.count - 1], resource);
    return p->drafts.count;
}

// ---- Passes

// Whether it is history depends on other passes, and is left to its own piece.
static uint32_t add_image(tw_work *work, const tw_work *from, uint32_t resource, bool is_apart) {
    tw_plan_resource taken = from->resources.items[resource];
    if (taken.partner != TW_NONE || is_apart) {
        taken.role = TW_ROLE_TEMPORARY;
        taken.exported = TW_EXPORT_NONE;
        taken.partner = TW_NONE;
    }
    taken.may_be_screen =
        tw_find_hint(from->hints, from->frame->resources.items[taken.declared].name).reaches_screen;
    *TW_PUSH(work->arena, &work->resources) = taken;
    return work->resources.count - 1;
}

// The work of a piece, and where its resources are in that of the setting.
typedef struct excerpt {
    tw_work *work;
    const tw_work *from;
    uint32_t *places; // one more than each one's index in `work`, or 0
} excerpt;

static uint32_t take_resource(const excerpt *e, uint32_t resource) {
    if (!e->places[resource])
        e->places[resource] = add_image(e->work, e->from, resource, false) + 1;
    return e->places[resource] - 1;
}

// Its one node has no accesses yet.
static excerpt start_excerpt(const planner *p, const tw_work *from, const tw_pass_node *whole) {
    const excerpt e = {work_like(p, from), from, TW_NEW(p->arena, uint32_t, from->resources.count)};
    *TW_PUSH(p->arena, &e.work->nodes) = (tw_pass_node){whole->pass,
                                                        whole->index,
                                                        .shape = whole->shape,
                                                        .covers = whole->covers,
                                                        .facts = whole->facts,
                                                        .dispatch_size = whole->dispatch_size,
                                                        .fusion = whole->fusion};
    return e;
}

static void widen_use(const excerpt *e, const tw_widening *widening, uint32_t u, tw_access *own) {
    own->use.part.resource = add_image(e->work, e->from, own->use.part.resource, true);
    tw_plan_resource *image = &e->work->resources.items[own->use.part.resource];
    image->samples = widening->samples;
    image->format = widening->formats[u] ? widening->formats[u] : image->format;
    if (own->use.kind == TW_USE_READ)
        own->resolved_samples =
            widening->formats[u] ? tw_samples_in_mean(image->format, widening->samples) : 1;
}

// With a widening, `choice` is empty.
static tw_work *work_of_pass(const planner *p, const tw_form *form, uint64_t choice,
                             const tw_widening *widening) {
    const tw_pass_node *whole = &form->work->nodes.items[form->index];
    const excerpt e = start_excerpt(p, form->work, whole);
    tw_pass_node *node = e.work->nodes.items;
    node->is_widened = widening;
    node->shape.samples = widening ? widening->samples : node->shape.samples;
    for (uint32_t u = 0; u < whole->pass->uses.count; u++) {
        const tw_access *access = &whole->accesses.items[u];
        const uint64_t bit = tw_choice_bit(whole, access);
        const bool takes_samples = widening && u < 64 && widening->reads >> u & 1;
        tw_access *own = TW_PUSH(p->arena, &node->accesses);
        *own = *access;
        if (bit || (widening && !tw_is_attachment(access->use.kind)))
            own->on_tile = bit & choice || takes_samples;
        if (own->on_tile && access->may_be_read)
            own->use.kind = TW_USE_READ;
        if (own->use.kind == TW_USE_READ && p->has_guests && !widening)
            own->use.guest_channels = tw_channels_as_guest(form->work, own->use.declared->resource);
        if (widening && own->on_tile)
            widen_use(&e, widening, u, own);
        else if (own->on_tile && access->may_be_read) // it may be an effect in place
            own->use.part.resource = add_image(e.work, e.from, access->use.part.resource, true);
        else
            own->use.part.resource = take_resource(&e, access->use.part.resource);
    }
    TW_EACH (const tw_gate, gate, node->pass->gates)
        if (gate->kind == TW_GATE_MIP)
            take_resource(&e, gate->index);
    return e.work;
}

static const tw_piece_use *describe_uses(const planner *p, const tw_draft *draft,
                                         const tw_work *from) {
    const tw_work *work = draft->work;
    const tw_pass_node *node = work->nodes.items;
    const tw_plan_use *planned = draft->plan.steps.items->passes.items->uses.items;
    tw_piece_use *uses = TW_NEW(p->arena, tw_piece_use, node->accesses.count);
    for (uint32_t u = 0; u < node->accesses.count; u++) {
        const tw_access *access = &node->accesses.items[u];
        const tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
        const uint32_t named = access->use.declared->resource;
        uses[u] = (tw_piece_use){access,
                                 tw_use_scope(draft, 0, 0, u),
                                 resource->level ? 0 : tw_usage_of(resource, &planned[u]),
                                 tw_ignores_size(work, node, access),
                                 resource->resolved,
                                 work->texel_rules[named].channels ||
                                     (p->has_guests && tw_channels_as_guest(from, named))};
        if (tw_may_need_copy(work, node, access))
            uses[u].copy_name = tw_snapshot_name(p->arena, node->pass, access->use.declared);
        if (node->is_widened && access->use.kind == TW_USE_COLOR)
            uses[u].samples_name = tw_format(p->arena, "%s.samples", resource->name);
    }
    return uses;
}

// The joiner may still refuse a pass an area.
static void add_pass_piece(planner *p, const tw_work *work, const tw_work *from, tw_piece piece) {
    tw_draft *draft = start_piece(p, work, piece);
    tw_build_subpasses(draft);
    tw_plan_pass *pass = draft->plan.steps.items->passes.items;
    for (uint32_t m = 0; m < tw_members_of(pass).count; m++) {
        tw_plan_pass *member = pass->fusion ? &pass->fusion->passes[m] : pass;
        member->takes_area = !tw_counts_on_viewport(member);
    }
    p->pieces.items[p->pieces.count - 1].uses = describe_uses(p, draft, from);
}

// Gives one more than the index of the first.
static uint32_t add_pass_pieces(planner *p, tw_form *form) {
    const uint32_t count = form->choices.count;
    form->piece = p->drafts.count;
    for (uint32_t i = 0; i < count + form->widenings.count; i++) {
        const tw_widening *widening = i < count ? NULL : &form->widenings.items[i - count];
        add_pass_piece(p, work_of_pass(p, form, widening ? 0 : form->choices.items[i], widening),
                       form->work, (tw_piece){form, i, count, widening});
    }
    return form->piece + 1;
}

// It has the images that are never made too, whose `clear` values the shader is given.
static void add_fusion_piece(planner *p, const tw_fused_form *fused) {
    const tw_pass_node *whole = &fused->work->nodes.items[fused->index];
    const excerpt e = start_excerpt(p, fused->work, whole);
    TW_EACH (const tw_access, access, whole->accesses) {
        tw_access *own = TW_PUSH(p->arena, &e.work->nodes.items->accesses);
        *own = *access;
        own->use.part.resource = take_resource(&e, access->use.part.resource);
    }
    for (uint32_t m = 0; m < fused->members.count; m++)
        TW_EACH (const tw_plan_use, use, whole->fusion->passes[m].uses)
            if (tw_use_is_written(use->kind) && !e.places[use->declared->resource])
                add_image(e.work, e.from, use->declared->resource, true);
    add_pass_piece(p, e.work, fused->work, (tw_piece){.choices = 1, .fusion = fused});
}

static const tw_position *position_of(const tw_form *form) {
    return form->work->nodes.items[form->index].pass->place;
}

typedef struct placed_form {
    tw_form *form;
    uint32_t subject, number;
} placed_form;

static int by_position(const void *a, const void *b) {
    const placed_form *first = a, *second = b;
    int order = tw_compare_positions(position_of(first->form), position_of(second->form));
    return order ? order : first->number < second->number ? -1 : 1;
}

static void add_passes(planner *p, const tw_pieces *pieces) {
    TW_LIST(placed_form) forms = {0};
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; subject->kind == TW_PASSES && f < subject->forms.count; f++) {
            placed_form placed = {subject->forms.items[f], i, forms.count};
            *TW_PUSH(p->arena, &forms) = placed;
        }
    }
    tw_stable_sort(forms.items, forms.count, sizeof *forms.items, by_position);
    TW_EACH (const placed_form, each, forms) {
        if (each == forms.items || each->subject != each[-1].subject)
            *TW_PUSH(p->arena, &p->selectors) = TW_NEVER;
        tw_diagram *selector = &p->selectors.items[p->selectors.count - 1];
        *selector = tw_choose(p->all, each->form->where, add_pass_pieces(p, each->form), *selector);
    }
}

tw_program *tw_plan_pieces(tw_arena *arena, const tw_pieces *pieces, const tw_program *start) {
    planner p = {arena,
                 pieces->description->diagrams,
                 {{start->extent[0], start->extent[1]}, start->scales},
                 tw_find_grants(arena, pieces, start->schedule),
                 pieces->may_rewrite};
    // The selectors are no larger than the conditions that they are made of.
    p.all->fuel = UINT32_MAX;
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        tw_diagram selector = TW_NEVER;
        for (uint32_t f = 0; subject->kind == TW_RESOURCES && f < subject->forms.count; f++)
            selector = tw_choose(p.all, subject->forms.items[f]->where,
                                 add_resource_piece(&p, subject->forms.items[f]), selector);
        if (selector)
            *TW_PUSH(arena, &p.selectors) = selector;
    }
    tw_find_slot_traits(p.pieces.items, p.pieces.count);
    add_passes(&p, pieces);
    TW_EACH (const tw_fused_form, fused, pieces->fusions)
        add_fusion_piece(&p, fused);

    tw_program *program = tw_copy(arena, start, sizeof *start);
    program->object_count = tw_share_objects(p.drafts.items, p.drafts.count);
    program->plan_count = p.drafts.count;
    program->plans = TW_NEW(arena, tw_plan, p.drafts.count);
    for (uint32_t i = 0; i < p.drafts.count; i++)
        program->plans[i] = p.drafts.items[i].plan;
    program->pieces = p.pieces.items ? p.pieces.items : TW_NEW(arena, tw_piece, 1);
    program->selectors = p.selectors;
    return program;
}
