// An image that is never made is missing from the plan, so tw_check_contents faults anything else
// that needs it. It also proves that the members, run at the fused pass's place, find what they
// should.
#include "compiler/check/fusions.h"

#include "compiler/check/uses.h"

#include <string.h>

// One member of a fused pass.
typedef struct member {
    tw_plan_checker *checker;
    const tw_plan_pass *fused, *own;
    const tw_fusion_member *links;
    uint32_t number;
    bool is_last;
} member;

static member member_at(tw_plan_checker *checker, const tw_plan_pass *fused, uint32_t number) {
    const tw_fusion *fusion = fused->fusion;
    return (member){checker,
                    fused,
                    &fusion->passes[number],
                    &fusion->recipe.members.items[number],
                    number,
                    number + 1 == fusion->recipe.members.count};
}

static bool require(member m, bool condition, const char *fault) {
    if (!condition)
        TW_FAULT(m.checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' is fused, but %s",
                 m.own->declared->name, fault);
    return condition;
}

bool tw_is_fused_pass(const tw_plan *plan, uint32_t index) {
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            if (pass->index == index)
                return pass->fusion;
    return false;
}

// The fused pass's use that serves one of a member's, or TW_NONE.
static uint32_t serving_use(member m, uint32_t index) {
    const tw_plan_use *use = &m.own->uses.items[index];
    if (use->kind == TW_USE_COLOR)
        return m.links->locations[index];
    const uint32_t binding =
        use->binding == TW_NONE ? TW_NONE : m.links->bindings[use->binding].binding;
    for (uint32_t u = 0; u < m.fused->uses.count; u++)
        if (m.fused->uses.items[u].kind == use->kind &&
            (tw_is_attaching(use->kind) ||
             (binding != TW_NONE && m.fused->uses.items[u].binding == binding)))
            return u;
    return TW_NONE;
}

static bool is_compute(member m) {
    return m.fused->declared->kind == TW_PASS_COMPUTE;
}

// The use of a member that is its output of this number, or TW_NONE.
static uint32_t output_use(const tw_plan_pass *pass, uint32_t number) {
    for (uint32_t u = 0; u < pass->uses.count; u++) {
        const tw_plan_use *use = &pass->uses.items[u];
        if (use->kind == TW_USE_COLOR
                ? u == number
                : use->kind == TW_USE_STORAGE_WRITE &&
                      tw_outputs_before(&pass->interface, use->binding) == number)
            return u;
    }
    return TW_NONE;
}

// The fused pass's first output, as large as which all its members' are.
static tw_part first_output(const tw_plan_pass *fused) {
    TW_EACH (const tw_plan_use, use, fused->uses)
        if (use->kind == TW_USE_COLOR || use->kind == TW_USE_STORAGE_WRITE)
            return use->part;
    return fused->uses.items[0].part;
}

// The last member before this one that stores to a binding of the fused pass, and its use; or
// TW_NONE twice.
typedef struct store {
    uint32_t member, use;
} store;

static store last_store(const tw_plan_pass *fused, uint32_t number, uint32_t binding) {
    while (binding != TW_NONE && number--) {
        const tw_plan_pass *pass = &fused->fusion->passes[number];
        const tw_fused_binding *links = fused->fusion->recipe.members.items[number].bindings;
        for (uint32_t u = 0; u < pass->uses.count; u++)
            if (pass->uses.items[u].kind == TW_USE_STORAGE_WRITE &&
                links[pass->uses.items[u].binding].binding == binding)
                return (store){number, u};
    }
    return (store){TW_NONE, TW_NONE};
}

bool tw_loads_own_stores(const tw_plan_pass *pass, uint32_t use) {
    const tw_plan_use *load = &pass->uses.items[use];
    for (uint32_t i = 0;
         load->kind == TW_USE_STORAGE_READ && i < tw_members_of(pass).count && pass->fusion; i++) {
        const member m = member_at(NULL, pass, i);
        for (uint32_t u = 0; u < m.own->uses.count; u++)
            if (serving_use(m, u) == use)
                return last_store(pass, i, load->binding).member != TW_NONE;
    }
    return false;
}

static const tw_resource *named_by(member m, const tw_use *use) {
    return &m.checker->plan->written->resources.items[use->resource];
}

static bool is_same_use(const tw_use *a, const tw_use *b) {
    return a->kind == b->kind && a->resource == b->resource && a->mip == b->mip &&
           a->layer == b->layer && a->previous == b->previous && a->clear == b->clear &&
           a->cleared_aspect == b->cleared_aspect && a->sampler.filter == b->sampler.filter &&
           a->sampler.wrap == b->sampler.wrap;
}

static bool holds_need(const tw_format_info *format, const tw_need *need) {
    if (need->pinned)
        return format->format == need->pinned;
    return (format->encoding == need->encoding || format->encoding == TW_FLOAT) &&
           format->channels >= need->channels &&
           (format->encoding != need->encoding || format->bits[0] >= need->bits);
}

// A size that is inherited is that of the pass's other attachments or of its inputs.
static bool may_be_as_large(member m, const tw_use *use) {
    const tw_size *own = &named_by(m, use)->size;
    const tw_part drawn = first_output(m.fused);
    const tw_size *size = &tw_resource_of(m.checker, drawn)->size;
    const uint32_t mip = use->mip == TW_NONE ? 0 : use->mip;
    if (own->kind == TW_SIZE_INHERITED)
        return true;
    if (own->kind != size->kind || !tw_same_size_rule(own->rule, size->rule))
        return false;
    const bool is_kept_full =
        size->scale == TW_NONE && own->scale < 32 && m.checker->plan->full_scales >> own->scale & 1;
    bool same = true;
    for (uint32_t axis = 0; own->kind == TW_SIZE_PIXELS && axis < 2; axis++) {
        const uint32_t a = own->pixels[axis] >> mip, b = size->pixels[axis] >> drawn.mip;
        same &= a == b || a + b == 1;
    }
    return own->kind == TW_SIZE_PIXELS
               ? same
               : (own->scale == size->scale || is_kept_full) &&
                     own->halvings + mip == size->halvings + drawn.mip &&
                     (own->scale != TW_NONE ||
                      (uint64_t)own->factor.numerator * size->factor.denominator ==
                          (uint64_t)size->factor.numerator * own->factor.denominator);
}

static void check_color(member m, uint32_t index) {
    const tw_use *use = &m.own->declared->uses.items[index];
    const uint32_t location = m.links->locations[index];
    if (m.is_last)
        require(m, location == index, "its attachments have moved");
    if (location == TW_NONE)
        require(m,
                may_be_as_large(m, use) && named_by(m, use)->samples == 1 &&
                    holds_need(m.links->interface->outputs.items[index].format,
                               &named_by(m, use)->need),
                "an image that is not made is taken for another size or format");
    if (m.is_last && m.fused->fusion->recipe.draws_over)
        return;
    const tw_color_state own = m.own->declared->state.colors[index];
    const tw_fused_color *laid = &m.links->colors[index];
    require(m, m.own->facts->outputs >> index & 1, "it does not give a whole colour");
    require(m,
            !memcmp(&own, &laid->state, sizeof own) &&
                !tw_blend_has_factor(own, VK_BLEND_FACTOR_CONSTANT_COLOR, UINT8_MAX),
            "its blending or its mask is lost");
    require(m,
            laid->member == TW_NONE ||
                (laid->member < m.number && !use->clear &&
                 output_use(&m.fused->fusion->passes[laid->member], laid->color) != TW_NONE),
            "it is drawn on what no earlier member puts out");
    require(m,
            location == TW_NONE || (!m.fused->fusion->recipe.draws_over &&
                                    tw_color_replaces(m.fused->declared->state.colors[location])),
            "its colour is blended or discarded with another's");
}

static bool is_one_layer(member m, const tw_use *use) {
    const tw_resource *image = named_by(m, use);
    return !image->bytes && image->type != TW_IMAGE_3D &&
           (image->layers == 1 || use->layer != TW_NONE);
}

// Invocations run in any order, so an image that one member stores to is safe for all members only
// at their own texel, and through one binding.
static void check_storage(member m, uint32_t index, uint32_t serving) {
    const tw_plan_use *use = &m.own->uses.items[index];
    const tw_binding_facts *facts = &m.own->facts->bindings[use->binding];
    const tw_format_info *format = m.links->interface->bindings.items[use->binding].format;
    const tw_fused_binding *link = &m.links->bindings[use->binding];
    if (use->kind == TW_USE_STORAGE_WRITE)
        require(m,
                !facts->strays && is_one_layer(m, use->declared) &&
                    may_be_as_large(m, use->declared),
                "it may store to other texels than its own");
    if (serving == TW_NONE) {
        require(m,
                link->binding == TW_NONE && link->member == m.number &&
                    output_use(m.own, link->color) == index &&
                    holds_need(format, &named_by(m, use->declared)->need) && !m.is_last,
                "an image that is not made is taken for another, or for another format");
        return;
    }
    const tw_plan_use *served = &m.fused->uses.items[serving];
    require(m, format == m.fused->interface.bindings.items[served->binding].format,
            "it takes an image for another format");
    TW_EACH (const tw_plan_use, other, m.fused->uses) {
        const tw_part a = served->part, b = other->part;
        if (other->kind == TW_USE_STORAGE_WRITE && a.resource == b.resource &&
            b.mip - a.mip < a.mip_count && b.layer - a.layer < a.layer_count)
            require(m, other->binding == served->binding && !facts->strays,
                    "it may race with another member");
    }
    require(m,
            !use->declared->clear ||
                (last_store(m.fused, m.number, served->binding).member == TW_NONE &&
                 served->declared->clear),
            "its clear is lost");
}

static void check_handed_on(member m, const tw_plan_use *use) {
    const tw_fused_binding *link = &m.links->bindings[use->binding];
    const tw_binding_facts *facts = &m.own->facts->bindings[use->binding];
    const bool is_own = facts->pixel.verdict == TW_PIXEL_FETCHED ||
                        (facts->pixel.verdict == TW_PIXEL_BY_UV && !m.own->takes_area &&
                         !m.own->declared->has_area);
    TW_EACH (const tw_use, other, m.own->declared->uses)
        require(m,
                !other->clear || other->resource != use->declared->resource ||
                    other->mip != use->declared->mip || other->layer != use->declared->layer ||
                    use->declared->kind == TW_USE_SAMPLE,
                "it is handed what it would have cleared");
    require(m, !facts->own_stages || use->declared->binds,
            "the application may bind an image that it is handed");
    require(m,
            is_compute(m)
                ? !facts->strays
                : use->kind == TW_USE_READ && (use->declared->kind == TW_USE_READ || is_own),
            "it may look at other pixels of an image that it is handed");
    require(m,
            link->member < m.number && link->binding == TW_NONE &&
                output_use(&m.fused->fusion->passes[link->member], link->color) != TW_NONE,
            "it is handed what no earlier member puts out");
}

// `served` counts, for each of the fused pass's uses, those that it serves.
static void check_use(member m, uint32_t index, uint32_t *served) {
    const tw_plan_use *use = &m.own->uses.items[index];
    if (!require(
            m,
            use->declared == &m.own->declared->uses.items[index] &&
                (use->kind == use->declared->kind || use->kind == TW_USE_READ) &&
                (tw_is_attaching(use->kind) || use->binding < m.links->interface->bindings.count),
            "its uses are not those declared"))
        return;
    const uint32_t serving = serving_use(m, index);
    if (serving != TW_NONE) {
        if (!require(m,
                     serving < m.fused->uses.count &&
                         m.fused->uses.items[serving].kind == use->kind &&
                         (is_same_use(m.fused->uses.items[serving].declared, use->declared) ||
                          (is_compute(m) && served[serving])),
                     "one of its uses has become another"))
            return;
        served[serving]++;
    }
    require(m,
            !m.own->declared->has_area || !m.is_last || !m.fused->fusion->recipe.draws_over ||
                (!use->declared->clear && !use->declared->cleared_aspect),
            "it would clear more than its area");
    if (use->kind == TW_USE_COLOR)
        check_color(m, index);
    else if (tw_is_attaching(use->kind))
        require(m, m.is_last && m.fused->fusion->recipe.draws_over && serving != TW_NONE,
                "its depth test is lost");
    else if (serving == TW_NONE && use->kind != TW_USE_STORAGE_WRITE)
        check_handed_on(m, use);
    else if (is_compute(m))
        check_storage(m, index, serving);
    else
        require(m,
                !tw_is_writing(m.own->declared, use->kind) &&
                    m.fused->uses.items[serving].attachment == TW_NONE,
                "it writes to storage, or reads an attachment");
}

static bool covers_its_outputs(member m) {
    const tw_dispatch *dispatch = &m.own->declared->dispatch;
    return !dispatch->indirect && dispatch->resource != TW_NONE &&
           !m.checker->plan->written->resources.items[dispatch->resource].bytes &&
           may_be_as_large(m, &(tw_use){.resource = dispatch->resource, .mip = dispatch->mip});
}

static void check_member(member m, uint32_t *served) {
    const tw_frame *written = m.checker->plan->written;
    const tw_pass *pass = m.own->declared;
    if (!require(m,
                 m.own->index < written->passes.count &&
                     pass == &written->passes.items[m.own->index] &&
                     m.own->uses.count == pass->uses.count && m.own->facts,
                 "it is not the pass that was written"))
        return;
    const tw_fusion_recipe *recipe = &m.fused->fusion->recipe;
    const tw_fusion_facts *facts = &m.own->facts->fusion;
    require(m,
            pass->action == (recipe->is_compute ? TW_ACTION_COMPUTE : TW_ACTION_FULLSCREEN) &&
                recipe->is_compute == is_compute(m) && !pass->gates.count && !pass->never_merge,
            "it is not a pass of the same kind that always runs");
    require(m, !pass->async, "the rows are for one queue");
    require(m, !facts->obstacle, "its shader cannot be");
    require(m,
            m.number == recipe->carrier
                ? !m.links->is_captured
                : !facts->claim && m.links->is_captured == facts->takes_constants &&
                      (facts->variants <= 1 || !m.is_last || !recipe->draws_over),
            "what the application gives it is lost");
    if (is_compute(m))
        require(m, covers_its_outputs(m), "its dispatch has another size");
    require(
        m, m.links->interface->views == m.fused->interface.views && m.fused->interface.samples == 1,
        "it has other views or samples");
    // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): it is a copy, byte for byte
    const bool same_state = !memcmp(&pass->state, &m.fused->declared->state, sizeof pass->state);
    require(m,
            !m.is_last || (m.own->index == m.fused->index && (same_state || !recipe->draws_over)),
            "its state is lost");
    for (uint32_t u = 0; u < pass->uses.count && !m.checker->failed; u++)
        check_use(m, u, served);
}

static void check_fusion(tw_plan_checker *checker, const tw_plan_pass *fused) {
    const tw_fusion_recipe *recipe = &fused->fusion->recipe;
    uint32_t *served = TW_NEW(checker->arena, uint32_t, fused->uses.count), row = 0;
    checker->pass = fused->declared;
    for (uint32_t i = 0; i < recipe->members.count && !checker->failed; i++) {
        const member m = member_at(checker, fused, i);
        check_member(m, served);
        require(m, m.links->first_row == row, "its rows are another member's");
        row += TW_ROWS_BEFORE_CLEARS + tw_output_count(m.links->interface);
    }
    bool sound = row <= TW_MOST_FUSION_ROWS && recipe->members.count <= TW_MOST_MEMBERS &&
                 recipe->block_binding == fused->interface.bindings.count &&
                 !fused->declared->has_area && !fused->declared->gates.count &&
                 !fused->declared->covers_stated && fused->facts &&
                 fused->facts->may_skip_pixels == recipe->draws_over;
    for (uint32_t u = 0; u < fused->uses.count; u++)
        sound &= served[u] == 1 || (served[u] && recipe->is_compute);
    if (!sound)
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                 "it is not just the passes that were fused into it");
}

void tw_check_fusions(tw_plan_checker *checker) {
    TW_EACH (const tw_step, step, checker->plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            if (pass->fusion)
                check_fusion(checker, pass);
}

// ---- Contents ----

// Where the member draws nothing, the fused shader puts out its use's `clear`.
static void check_undrawn(member m, uint32_t index, const tw_view *found) {
    const tw_plan_use *use = &m.own->uses.items[index];
    const bool is_whole = !m.own->takes_area && !m.own->declared->has_area;
    if (is_whole && tw_covers_its_area(m.own, index))
        return;
    const tw_symbol cleared = tw_value_symbol(&named_by(m, use->declared)->clear);
    for (uint32_t i = 0; i < found->layer_count; i++)
        require(m,
                tw_symbols_equal(tw_value_symbol(&use->clear),
                                 use->declared->clear && is_whole ? cleared : found->cells[i]),
                "what lies where it does not draw is lost");
}

static void check_source(member m, store source, const tw_view *found) {
    const uint32_t writer = m.fused->fusion->passes[source.member].index;
    for (uint32_t i = 0; i < found->mip_count * found->layer_count; i++)
        require(m,
                tw_symbols_equal((tw_symbol){TW_SYMBOL_WRITTEN, writer, source.use, i},
                                 found->cells[i]),
                "it is handed other contents than it reads");
}

static void check_under(member m, uint32_t index, const tw_view *found) {
    const tw_fused_color *laid = &m.links->colors[index];
    if (laid->member == TW_NONE)
        check_undrawn(m, index, found);
    else
        check_source(m, (store){laid->member, laid->color}, found);
}

// The value is what the writer stores, or else its `clear`, so the writer must not load it too.
static void check_link(member m, const tw_meaning *meaning, const tw_fused_binding *link,
                       const tw_view *found) {
    const member writer = member_at(m.checker, m.fused, link->member);
    const uint32_t use = output_use(writer.own, link->color);
    check_source(m, (store){link->member, use}, found);
    if (!is_compute(m))
        return;
    check_undrawn(writer, use, &meaning->found[writer.own->index][use]);
    TW_EACH (const tw_plan_use, other, writer.own->uses)
        require(writer,
                other->kind == TW_USE_STORAGE_WRITE ||
                    other->binding != writer.own->uses.items[use].binding,
                "it loads what it hands on");
}

// `found` is by the fused pass's use, and has what the first member that it serves must find.
static void follow_member(member m, const tw_meaning *meaning, tw_view *found) {
    for (uint32_t u = 0; u < m.own->uses.count; u++) {
        const tw_plan_use *use = &m.own->uses.items[u];
        const tw_view *view = &meaning->found[m.own->index][u];
        const uint32_t serving = serving_use(m, u);
        if (use->kind == TW_USE_COLOR && !(m.is_last && m.fused->fusion->recipe.draws_over))
            check_under(m, u, view);
        if (serving == TW_NONE) {
            if (!tw_is_writing(m.own->declared, use->kind))
                check_link(m, meaning, &m.links->bindings[use->binding], view);
            continue;
        }
        const store before = last_store(m.fused, m.number, m.fused->uses.items[serving].binding);
        if (before.member != TW_NONE)
            check_source(m, before, view);
        if (!found[serving].cells)
            found[serving] = *view;
        for (uint32_t i = 0; before.member == TW_NONE && found[serving].cells != view->cells &&
                             i < view->mip_count * view->layer_count;
             i++)
            require(m,
                    view->layer_count == found[serving].layer_count &&
                        tw_symbols_equal(found[serving].cells[i], view->cells[i]),
                    "it shares a use with a member that reads other contents");
    }
}

// The fused pass's use that leaves what a member's does, or TW_NONE.
static uint32_t lasting_use(member m, uint32_t index) {
    const uint32_t serving = serving_use(m, index);
    if (serving == TW_NONE || !is_compute(m))
        return serving;
    const store last = last_store(m.fused, m.fused->fusion->recipe.members.count,
                                  m.fused->uses.items[serving].binding);
    return last.member == m.number ? serving : TW_NONE;
}

// What a member's use leaves is named as this, or as it was if `use` is TW_NONE.
typedef struct new_name {
    uint32_t owner, use;
} new_name;

static void rename_symbols(new_name *const *names, tw_view *view) {
    for (uint32_t i = 0; i < view->mip_count * view->layer_count; i++) {
        tw_symbol *symbol = &view->cells[i];
        const new_name *name = symbol->kind == TW_SYMBOL_WRITTEN && names[symbol->owner]
                                   ? &names[symbol->owner][symbol->use]
                                   : NULL;
        if (name && name->use != TW_NONE) {
            symbol->owner = name->owner;
            symbol->use = name->use;
        }
    }
}

static void fuse_views(tw_plan_checker *checker, const tw_plan_pass *fused, tw_meaning *meaning,
                       new_name **names) {
    tw_view *found = TW_NEW(checker->arena, tw_view, fused->uses.count);
    checker->pass = fused->declared;
    for (uint32_t i = 0; i < fused->fusion->recipe.members.count; i++)
        follow_member(member_at(checker, fused, i), meaning, found);
    for (uint32_t i = 0; i < fused->fusion->recipe.members.count; i++) {
        const member m = member_at(checker, fused, i);
        meaning->found[m.own->index] = NULL;
        names[m.own->index] = TW_NEW(checker->arena, new_name, m.own->uses.count);
        for (uint32_t u = 0; u < m.own->uses.count; u++)
            names[m.own->index][u] = (new_name){fused->index, lasting_use(m, u)};
    }
    meaning->found[fused->index] = found;
}

void tw_fuse_meaning(tw_plan_checker *checker, tw_meaning *meaning) {
    const tw_plan *plan = checker->plan;
    new_name **names = TW_NEW(checker->arena, new_name *, plan->written->passes.count);
    bool has_any = false;
    TW_EACH (const tw_step, step, plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            if (pass->fusion)
                fuse_views(checker, pass, meaning, names);
            has_any |= pass->fusion != NULL;
        }
    }
    for (uint32_t p = 0; has_any && p < plan->written->passes.count; p++)
        for (uint32_t u = 0; meaning->found[p] && u < plan->frame->passes.items[p].uses.count; u++)
            rename_symbols(names, &meaning->found[p][u]);
    for (uint32_t r = 0; has_any && r < plan->written->resources.count; r++)
        rename_symbols(names, &meaning->left[r]);
}
