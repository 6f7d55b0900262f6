// Proposes changes to the frame as written, and compiles each to price it.
#include "compiler/advice.h"

#include "compiler/model/member_uses.h"
#include "compiler/model/size.h"
#include "compiler/model/tile.h"
#include "graph/advice.h"
#include "support/sort.h"
#include "support/text.h"

#include <string.h>

// The passes compiled over all trials, which keeps advice quick on any frame.
#define PASS_BUDGET 1200
#define LEAST_TRIALS 3
#define TILE_BITS_STEP 32

// A copy of the written frame that may be changed, with its scales and its shaders' facts settled.
typedef struct trial {
    tw_arena arena;
    tw_platform platform;
    tw_frame frame;
    tw_description description;
    const tw_plan *plan;  // whose facts it has
    const char *absolved; // the pass whose shaders are taken to allow `resolve-on-tile`, or NULL
} trial;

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

typedef struct adviser {
    tw_arena *arena;
    const tw_program *program;
    const tw_plan *plan;
    TW_LIST(change) changes;
    tw_advice_list found;
} adviser;

static void open_trial(trial *copy, const adviser *state) {
    *copy = (trial){{0}, *state->program->description->platform, .plan = state->plan};
    tw_frame *frame = &copy->frame;
    *frame = tw_copy_frame(&copy->arena, state->plan->written);
    copy->description = (tw_description){.platform = &copy->platform, .frames = {frame, 1, 1}};
    frame->traffic_budget = frame->memory_budget = (tw_limit){0};
    for (uint32_t s = 0; s < frame->scales.count; s++) {
        frame->scales.items[s].values.items = &state->program->scales[s];
        frame->scales.items[s].values.count = 1;
    }
    TW_EACH (const tw_step, step, state->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            if (tw_is_added(state->plan, pass) || pass->fusion)
                continue;
            frame->passes.items[pass->index].covers = pass->covers;
            frame->passes.items[pass->index].covers_stated = true;
        }
    }
}

static void absolve(tw_arena *arena, tw_pass_facts *facts, uint32_t bindings) {
    facts->needs_own_samples = false;
    facts->bindings = tw_copy(arena, facts->bindings, bindings * sizeof *facts->bindings);
    for (uint32_t i = 0; i < bindings; i++)
        facts->bindings[i].own_stages = 0;
}

// What the real scan found, so that a trial gets the same rewrites.
static bool scan_again(void *context, const tw_frame *frame, const tw_pass *pass,
                       const tw_pass_interface *interface, tw_pass_facts *facts) {
    (void)frame;
    trial *copy = context;
    TW_EACH (const tw_step, step, copy->plan->steps) {
        TW_EACH (const tw_plan_pass, planned, step->passes) {
            TW_EACH (const tw_plan_pass, known, tw_members_of(planned)) {
                if (known->declared->name != pass->name || !known->facts ||
                    known->interface.bindings.count != interface->bindings.count)
                    continue;
                *facts = *known->facts;
                if (pass->name == copy->absolved)
                    absolve(&copy->arena, facts, interface->bindings.count);
                return true;
            }
        }
    }
    return true;
}

// The changed frame's plan, or NULL if it doesn't compile.
static const tw_plan *compile_trial(trial *copy, const adviser *state, uint64_t *saved) {
    const tw_program *program = state->program;
    tw_diagnostics ignored = TW_DIAGNOSTICS_INIT;
    tw_compile_options options = {program->schedule,
                                  {program->extent[0], program->extent[1]},
                                  scan_again,
                                  copy,
                                  .no_rewrites = !program->may_rewrite,
                                  .price_only = true};
    const tw_program *result = tw_compile(&copy->arena, &ignored, &copy->description, &options);
    tw_diagnostics_free(&ignored);
    uint64_t before = state->plan->traffic_bytes, after = result ? result->plans->traffic_bytes : 0;
    *saved = result && after < before ? before - after : 0;
    return result ? result->plans : NULL;
}

static void apply(trial *copy, const change *wanted) {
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

// What keeps the compiler from making the `read` itself, as " (...)"; or "".
static const char *obstacle(const adviser *state, const tw_plan_pass *pass,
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
    const char *slash = *pixel.file == '<' ? NULL : strrchr(pixel.file, '/');
    return tw_format(state->arena, " (%s:%u %s)", slash ? slash + 1 : pixel.file, pixel.line, deed);
}

// Whether the shaders take only their own texel, and the compiler has had to leave that unused.
static bool read_would_do(const adviser *state, const tw_plan_pass *pass,
                          const tw_binding_facts *facts) {
    return tw_is_own_pixel(facts->pixel) &&
           !(facts->pixel.verdict == TW_PIXEL_BY_UV && pass->declared->has_area) &&
           (!state->program->may_rewrite || facts->own_stages);
}

// With `certain`, the images that the shader only takes at its own pixel; else all that might do.
// Nothing is known of an image that no shader of the pass is seen to use.
static void propose_reads(adviser *state, const tw_plan_pass *pass, bool certain) {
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

static void propose_merge(adviser *state, const tw_step *step, const tw_plan_pass *pass) {
    const char *text =
        tw_format(state->arena, "if '%s' lost its `merge: false`", pass->declared->name);
    *TW_PUSH(state->arena, &state->changes) =
        (change){TO_MERGE, pass->index, .stake = 2 * (step->traffic.loaded + step->traffic.stored),
                 .advice = {tw_advice_ids[TW_ADVICE_ALLOW_MERGE], text, pass->declared->at}};
}

// What keeps a pass from resolving the image itself, as a clause after "if"; or NULL.
static const char *resolve_obstacle(const adviser *state, const tw_plan_pass *pass,
                                    const tw_plan_use *use) {
    const tw_pass *declared = pass->declared;
    const tw_pass_facts *facts = pass->facts;
    if (facts && facts->needs_own_samples)
        return "had no sample built-ins, `sample` or `centroid` inputs, subgroups or "
               "`subpassInput` of its own in its shaders";
    if (facts && facts->bindings[use->binding].own_stages && !use->declared->binds)
        return "said with `binds` which of its shaders' samplers is the image";
    const bool is_own_geometry =
        declared->action == TW_ACTION_CALLBACK ||
        tw_stages_of_pass(state->plan->frame, declared) & VK_SHADER_STAGE_VERTEX_BIT;
    return is_own_geometry && !declared->covers
               ? "drew one fullscreen triangle and said `covers: true`"
               : NULL;
}

static void propose_resolve(adviser *state, const tw_step *step, const tw_plan_pass *pass) {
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

static void propose_format(adviser *state, const tw_plan_resource *image) {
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

// How far a merged step is over the platform's limit on bits.
static uint32_t excess_bits(const tw_platform *platform, const tw_step *step) {
    uint32_t limit = step->passes.count > 1 ? tw_tile_bit_limit(platform, step->samples) : 0;
    return limit && step->tile_bits > limit ? step->tile_bits - limit : 0;
}

static void describe_wider_step(adviser *state, const tw_plan *wider, uint64_t saved) {
    const tw_platform *platform = state->program->description->platform;
    const tw_step *widest = wider->steps.items;
    TW_EACH (const tw_step, step, wider->steps)
        if (excess_bits(platform, step) > excess_bits(platform, widest))
            widest = step;
    if (!excess_bits(platform, widest))
        return;
    tw_text text = {state->arena};
    tw_append(&text, "if there were %u fewer colour bits in", excess_bits(platform, widest));
    const char *separator = "";
    TW_EACH (const tw_attachment, attachment, widest->attachments) {
        const tw_plan_resource *image = &wider->resources.items[attachment->part.resource];
        if (tw_is_depth(image->format) || attachment->resolve_target)
            continue;
        tw_append(&text, "%s '%s'", separator, image->name);
        separator = ",";
    }
    tw_append(&text, ", then on %s one render pass would hold", platform->name);
    TW_EACH (const tw_plan_pass, pass, widest->passes)
        tw_append(&text, "%s '%s'", pass == widest->passes.items ? "" : ",", pass->declared->name);
    *TW_PUSH(state->arena, &state->found) =
        (tw_advice){tw_advice_ids[TW_ADVICE_FEWER_TILE_BITS], text.data,
                    widest->passes.items[0].declared->at, saved};
}

// Fewer bits in the images is priced as more bits on the tile: the merges are the same.
static void try_tile_bits(adviser *state, uint32_t trials) {
    uint32_t limit = state->program->description->platform->tile_bits;
    uint64_t saved = 0;
    for (uint32_t i = 1; i <= trials && i * TILE_BITS_STEP <= limit && !saved; i++) {
        trial copy;
        open_trial(&copy, state);
        copy.platform.tile_bits += i * TILE_BITS_STEP;
        if (copy.platform.tile_buffer_bytes)
            copy.platform.tile_buffer_bytes +=
                i * TILE_BITS_STEP / 8 * TW_SMALLEST_TILE_PIXELS * copy.platform.max_samples;
        const tw_plan *wider = compile_trial(&copy, state, &saved);
        if (saved)
            describe_wider_step(state, wider, saved);
        tw_arena_free(&copy.arena);
    }
}

#define MOST_NAMES 4

// The render passes beside which a plan runs the pass, by their first passes; or NULL.
static const char *drawn_beside(tw_arena *arena, const tw_plan *plan, uint32_t pass) {
    const tw_lanes *lanes = &plan->lanes[TW_AS_PLANNED];
    tw_text names = {arena};
    uint32_t count = 0;
    for (uint32_t own = 0; own < plan->steps.count; own++) {
        if (!tw_is_async_step(lanes, own) || plan->steps.items[own].passes.items->index != pass)
            continue;
        for (uint32_t s = lanes->steps[own].from; s < lanes->steps[own].until; s++)
            if (plan->steps.items[s].kind == TW_PASS_RASTER && count++ < MOST_NAMES)
                tw_append(&names, "%s'%s'", names.size ? ", " : "",
                          plan->steps.items[s].passes.items->declared->name);
    }
    if (count > MOST_NAMES)
        tw_append(&names, " and %u more", count - MOST_NAMES);
    return count ? names.data : NULL;
}

// It saves no traffic, and only a GPU can say whether it saves time.
static void try_async(adviser *state, uint32_t trials) {
    TW_EACH (const tw_step, step, state->plan->steps) {
        const tw_plan_pass *pass = step->passes.items;
        if (step->kind != TW_PASS_COMPUTE || pass->declared->async || pass->fusion || !trials ||
            tw_is_added(state->plan, pass) ||
            tw_is_dismissed(pass->declared->dismissed, TW_ADVICE_GO_ASYNC))
            continue;
        trials--;
        trial copy;
        uint64_t saved;
        open_trial(&copy, state);
        copy.frame.passes.items[pass->index].async = true;
        const tw_plan *plan = compile_trial(&copy, state, &saved);
        const char *names = plan ? drawn_beside(state->arena, plan, pass->index) : NULL;
        if (names)
            *TW_PUSH(state->arena, &state->found) =
                (tw_advice){tw_advice_ids[TW_ADVICE_GO_ASYNC],
                            tw_format(state->arena, "with `queue: async`, '%s' could run beside %s",
                                      pass->declared->name, names),
                            pass->declared->at};
        tw_arena_free(&copy.arena);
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

static int by_saving(const void *a, const void *b) {
    const tw_advice *left = a, *right = b;
    if (left->saved_bytes != right->saved_bytes)
        return left->saved_bytes > right->saved_bytes ? -1 : 1;
    return left->at.line < right->at.line ? -1 : 1;
}

static void propose(adviser *state) {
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

tw_advice_list tw_advise(tw_arena *arena, const tw_program *program, const tw_plan *plan) {
    adviser state = {arena, program, plan};
    if (!plan->steps.count || program->schedule == TW_SCHEDULE_NAIVE)
        return state.found;
    uint32_t trials = PASS_BUDGET / plan->frame->passes.count;
    trials = trials < LEAST_TRIALS ? LEAST_TRIALS : trials;
    propose(&state);
    for (uint32_t i = 0; i < state.changes.count; i++) {
        change *wanted = &state.changes.items[i];
        if (i < trials - trials / 3) {
            trial copy;
            open_trial(&copy, &state);
            apply(&copy, wanted);
            compile_trial(&copy, &state, &wanted->advice.saved_bytes);
            tw_arena_free(&copy.arena);
        }
        if (wanted->advice.saved_bytes || wanted->certain)
            *TW_PUSH(arena, &state.found) = wanted->advice;
    }
    try_tile_bits(&state, trials / 3);
    try_async(&state, trials / 3);
    tw_stable_sort(state.found.items, state.found.count, sizeof(tw_advice), by_saving);
    return state.found;
}
