// Proposes edits to single passes and images, and prices the most promising.
#include "compiler/advice/kinds.h"
#include "compiler/model/member_uses.h"
#include "compiler/model/size.h"
#include "graph/advice.h"
#include "support/sort.h"
#include "support/text.h"

#include <string.h>

typedef enum change_kind { TO_READ, TO_MERGE, TO_RESOLVE, TO_FORMAT } change_kind;

typedef struct change {
    change_kind kind;
    uint32_t pass, resource;
    tw_indices uses;
    VkFormat format;
    bool certain;   // worth saying even if it saves nothing
    uint64_t stake; // the traffic that it could affect
    tw_advice advice;
} change;

typedef struct proposer {
    tw_arena *arena;
    const tw_program *program;
    const tw_plan *plan;
    TW_LIST(change) changes;
} proposer;

static void apply(tw_trial *copy, const change *wanted) {
    if (wanted->kind == TO_FORMAT) {
        copy->frame.resources.items[wanted->resource].need.pinned = wanted->format;
        return;
    }
    tw_pass *pass = &copy->frame.passes.items[wanted->pass];
    *pass = tw_copy_pass(&copy->arena, pass);
    pass->never_merge &= wanted->kind != TO_MERGE;
    pass->covers |= wanted->kind == TO_RESOLVE;
    copy->absolved = wanted->kind == TO_RESOLVE ? pass->name : NULL;
    TW_EACH (const uint32_t, use, wanted->uses)
        pass->uses.items[*use].kind = TW_USE_READ;
}

static bool could_be_read(const tw_plan *plan, const tw_plan_pass *pass, const tw_plan_use *use) {
    const tw_plan_resource *image = &plan->resources.items[use->part.resource];
    tw_part target = pass->uses.items[0].part;
    return use->kind == TW_USE_SAMPLE && pass->declared->kind == TW_PASS_RASTER &&
           !tw_may_be_coarse(pass->declared) && use->part.mip_count == 1 &&
           use->part.layer_count == 1 &&
           tw_same_size(tw_mip_size(image->size, use->part.mip),
                        tw_mip_size(plan->resources.items[target.resource].size, target.mip));
}

// As "FILE:LINE".
static const char *line_name(tw_arena *arena, const char *file, uint32_t line) {
    const char *slash = *file == '<' ? NULL : strrchr(file, '/');
    return tw_format(arena, "%s:%u", slash ? slash + 1 : file, line);
}

// What keeps the compiler from making the `read` itself, as " (...)"; or "".
static const char *obstacle(const proposer *state, const tw_plan_pass *pass,
                            const tw_plan_use *use) {
    static const char *const deeds[] = {
        [TW_PIXEL_OTHER_VARYING] = "samples at a varying that may not be the pixel's place",
        [TW_PIXEL_ELSEWHERE] = "computes the coordinate",
        [TW_PIXEL_OFFSET] = "adds an offset",
        [TW_PIXEL_GATHERED] = "gathers",
        [TW_PIXEL_COMPARED] = "samples with a comparison",
        [TW_PIXEL_QUERIED] = "asks for the image's size or levels",
        [TW_PIXEL_OTHER_STAGE] = "samples outside the fragment stage",
        [TW_PIXEL_UNFOLLOWED] = "uses the image in a way that cannot be followed",
    };
    const tw_binding_facts *facts = &pass->facts->bindings[use->binding];
    const tw_pixel_use pixel = facts->pixel;
    const char *deed = deeds[pixel.verdict];
    if (!deed && pixel.verdict == TW_PIXEL_BY_UV && pass->declared->has_area)
        deed = "samples at `uv`, which runs over the pass's area";
    if (!deed)
        return facts->own_stages && !use->declared->binds && state->program->may_rewrite
                   ? " (a sampler of the application's might hold the image too)"
                   : "";
    if (!pixel.file)
        return tw_format(state->arena, " (its shader %s)", deed);
    return tw_format(state->arena, " (%s %s)", line_name(state->arena, pixel.file, pixel.line),
                     deed);
}

// Whether the shaders take only their own texel, and the compiler has had to leave that unused.
static bool read_would_do(const proposer *state, const tw_plan_pass *pass,
                          const tw_binding_facts *facts) {
    return tw_is_own_pixel(facts->pixel) &&
           !(facts->pixel.verdict == TW_PIXEL_BY_UV && pass->declared->has_area) &&
           (!state->program->may_rewrite || facts->own_stages);
}

// With `certain`, the images that the shader only takes at its own pixel; else all that might do.
// Nothing is known of an image that no shader of the pass is seen to use.
static void propose_reads(proposer *state, const tw_plan_pass *pass, bool certain) {
    tw_advice_kind kind = certain ? TW_ADVICE_READ_WOULD_DO : TW_ADVICE_READ_INSTEAD;
    if (!pass->facts || tw_is_dismissed(pass->declared->dismissed, kind))
        return;
    change wanted = {TO_READ, pass->index, .certain = certain};
    tw_text names = {state->arena};
    bool all_certain = true;
    const char *why = "";
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_plan_use *use = &pass->uses.items[i];
        if (!could_be_read(state->plan, pass, use))
            continue;
        tw_binding_facts facts = pass->facts->bindings[use->binding];
        const bool would_do = read_would_do(state, pass, &facts);
        if (!facts.stages || (certain ? !would_do : facts.many_taps || use->declared->previous))
            continue;
        all_certain &= would_do;
        why = *why ? why : obstacle(state, pass, use);
        *TW_PUSH(state->arena, &wanted.uses) = i;
        wanted.stake += state->plan->resources.items[use->part.resource].traffic_bytes;
        wanted.advice.at = use->declared->at;
        tw_append(&names, "%s'%s'", names.size ? ", " : "", use->declared->name);
    }
    if (!wanted.uses.count || all_certain != certain)
        return;
    const char *name = pass->declared->name;
    wanted.advice.id = tw_advice_ids[kind];
    wanted.advice.text =
        certain
            ? tw_format(state->arena, "'%s' takes %s only at its own pixel, so `read` would do%s",
                        name, names.data, why)
            : tw_format(state->arena, "if '%s' read %s at its own pixel%s", name, names.data, why);
    *TW_PUSH(state->arena, &state->changes) = wanted;
}

static void propose_merge(proposer *state, const tw_step *step, const tw_plan_pass *pass) {
    const char *text =
        tw_format(state->arena, "if '%s' lost its `merge: false`", pass->declared->name);
    *TW_PUSH(state->arena, &state->changes) =
        (change){TO_MERGE, pass->index, .stake = 2 * (step->traffic.loaded + step->traffic.stored),
                 .advice = {tw_advice_ids[TW_ADVICE_ALLOW_MERGE], text, pass->declared->at}};
}

// What keeps a pass from resolving the image itself, as a clause after "if"; or NULL.
static const char *resolve_obstacle(const proposer *state, const tw_plan_pass *pass,
                                    const tw_plan_use *use) {
    const tw_pass *declared = pass->declared;
    const tw_pass_facts *facts = pass->facts;
    if (facts && facts->needs_own_samples)
        return tw_format(state->arena,
                         "had no sample built-ins, `sample` or `centroid` inputs, subgroups, "
                         "stores to memory or `subpassInput` of its own in %s",
                         facts->samples_file
                             ? line_name(state->arena, facts->samples_file, facts->samples_line)
                             : "its shaders");
    if (facts && facts->bindings[use->binding].own_stages && !use->declared->binds)
        return "said with `binds` which of its shaders' samplers is the image";
    const bool is_own_geometry =
        declared->action == TW_ACTION_CALLBACK ||
        tw_stages_of_pass(state->plan->frame, declared) & VK_SHADER_STAGE_VERTEX_BIT;
    return is_own_geometry && !declared->covers
               ? "drew one fullscreen triangle and said `covers: true`"
               : NULL;
}

static void propose_resolve(proposer *state, const tw_step *step, const tw_plan_pass *pass) {
    if (!state->program->may_rewrite || pass->fusion || step->samples != 1 ||
        pass->declared->kind != TW_PASS_RASTER ||
        tw_is_dismissed(pass->declared->dismissed, TW_ADVICE_ALLOW_RESOLVE))
        return;
    TW_EACH (const tw_plan_use, use, pass->uses) {
        const tw_plan_resource *image = &state->plan->resources.items[use->part.resource];
        const char *why =
            use->kind == TW_USE_READ && image->resolved ? resolve_obstacle(state, pass, use) : NULL;
        if (!why)
            continue;
        const char *text = tw_format(state->arena, "if '%s' %s, it could resolve '%s' on the tile",
                                     pass->declared->name, why, use->declared->name);
        *TW_PUSH(state->arena, &state->changes) =
            (change){TO_RESOLVE, pass->index, .stake = image->traffic_bytes,
                     .advice = {tw_advice_ids[TW_ADVICE_ALLOW_RESOLVE], text, use->declared->at}};
        return;
    }
}

static void propose_format(proposer *state, const tw_plan_resource *image) {
    static const struct {
        VkFormat wide, narrow;
        const char *condition;
    } narrower[] = {
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_B10G11R11_UFLOAT_PACK32,
         "needed no alpha, no sign and only 5 mantissa bits"},
        {VK_FORMAT_R16G16B16A16_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
         "needed only 10 bits, and 2 of alpha"},
        {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT, "held 16-bit floats"},
        {VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R16G16_SFLOAT, "held 16-bit floats"},
    };
    const tw_resource *declared = &state->plan->frame->resources.items[image->declared];
    const uint32_t *supported = state->program->description->platform->format_features;
    if (!image->format || image->name != declared->name || declared->imported ||
        tw_is_dismissed(declared->dismissed, TW_ADVICE_NARROWER_FORMAT))
        return;
    for (size_t i = 0; i < TW_COUNT(narrower); i++) {
        const tw_format_info *narrow = tw_format_find(narrower[i].narrow);
        if (image->format->format != narrower[i].wide ||
            !(supported[narrow - tw_formats] & TW_CAN_ATTACH))
            continue;
        const char *text = tw_format(state->arena, "if '%s' %s (%s)", image->name,
                                     narrower[i].condition, narrow->name);
        *TW_PUSH(state->arena, &state->changes) =
            (change){TO_FORMAT, .resource = image->declared, .format = narrow->format,
                     .stake = image->traffic_bytes / 2,
                     .advice = {tw_advice_ids[TW_ADVICE_NARROWER_FORMAT], text, declared->at}};
    }
}

static int by_promise(const void *a, const void *b) {
    const change *left = a, *right = b;
    if (left->certain != right->certain)
        return right->certain - left->certain;
    if (left->stake != right->stake)
        return left->stake > right->stake ? -1 : 1;
    return left->advice.at.line < right->advice.at.line ? -1 : 1;
}

static void propose(proposer *state) {
    TW_EACH (const tw_step, step, state->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            if (tw_is_added(state->plan, pass))
                continue;
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++) {
                const tw_plan_pass member =
                    pass->fusion ? tw_member_as_planned(state->arena, pass, m) : *pass;
                propose_reads(state, &member, true);
                propose_reads(state, &member, false);
            }
            propose_resolve(state, step, pass);
            if (pass->declared->never_merge &&
                !tw_is_dismissed(pass->declared->dismissed, TW_ADVICE_ALLOW_MERGE))
                propose_merge(state, step, pass);
        }
    }
    TW_EACH (const tw_plan_resource, resource, state->plan->resources)
        propose_format(state, resource);
    tw_stable_sort(state->changes.items, state->changes.count, sizeof(change), by_promise);
}

void tw_advise_on_edits(tw_adviser *state, uint32_t trials) {
    proposer all = {state->arena, state->program, state->plan};
    propose(&all);
    for (uint32_t i = 0; i < all.changes.count; i++) {
        change *wanted = &all.changes.items[i];
        if (i < trials) {
            tw_trial copy;
            tw_open_trial(&copy, state);
            apply(&copy, wanted);
            tw_compile_trial(&copy, state, &wanted->advice.saved_bytes);
            tw_arena_free(&copy.arena);
        }
        if (wanted->advice.saved_bytes || wanted->certain)
            *TW_PUSH(state->arena, &state->found) = wanted->advice;
    }
}
