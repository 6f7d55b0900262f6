// The arithmetic here is that of the shaders in write_glsl.c.
#include "tests/pixels/evaluate.h"

#include "tests/pixels/gates.h"

#include <string.h>

// A place in a part. `z` is a layer, or a slice of a 3D image.
typedef struct place {
    uint32_t x, y, z;
} place;

static uint32_t places_in(VkExtent3D extent) {
    return extent.width * extent.height * extent.depth;
}

static place nth_place(VkExtent3D extent, uint32_t i) {
    return (place){i % extent.width, i / extent.width % extent.height,
                   i / extent.width / extent.height};
}

static uint32_t stir(uint32_t hash, uint32_t value) {
    hash = (hash ^ value) * 0x9E3779B1u + 0x7F4A7C15u;
    return hash ^ hash >> 15;
}

static VkExtent3D extent_of(const evaluation *state, const recipe_use *use, uint32_t level) {
    recipe_part part = recipe_part_of(state->frame, use);
    VkExtent3D extent = recipe_extent(&state->frame->resources[use->resource], part.mip + level,
                                      state->output, state->lowered);
    extent.depth *= part.layer_count;
    return extent;
}

uint32_t evaluation_texel_count(const evaluation *state, uint32_t resource, uint32_t mip) {
    return places_in(extent_of(state, &(recipe_use){TW_USE_SAMPLE, resource, mip, TW_NONE}, 0));
}

static uint32_t *texel_at(const evaluation *state, const recipe_use *use, uint32_t level,
                          place at) {
    const cpu_image *image = &(use->previous ? state->previous : state->images)[use->resource];
    recipe_part part = recipe_part_of(state->frame, use);
    VkExtent3D extent = extent_of(state, use, level);
    return &image->texels[part.mip + level]
                         [((part.layer + at.z) * extent.height + at.y) * extent.width + at.x];
}

static cpu_image cleared_image(const evaluation *state, uint32_t index) {
    const recipe_resource *resource = &state->frame->resources[index];
    cpu_image image = {0};
    for (uint32_t mip = 0; mip < resource->mips; mip++) {
        uint32_t count = evaluation_texel_count(state, index, mip);
        image.texels[mip] = TW_NEW(state->arena, uint32_t, count);
        for (uint32_t i = 0; i < count && resource->role != RECIPE_IMPORTED; i++)
            image.texels[mip][i] = resource->clear;
    }
    return image;
}

evaluation *evaluation_start(tw_arena *arena, const recipe *frame, VkExtent2D output) {
    evaluation *state = TW_NEW(arena, evaluation, 1);
    *state = (evaluation){arena, frame, output};
    for (uint32_t i = 0; i < frame->resource_count; i++)
        state->images[i] = cleared_image(state, i);
    return state;
}

void evaluation_resize(evaluation *state, VkExtent2D output) {
    const VkExtent2D before = state->output;
    state->output = output;
    for (uint32_t i = 0; i < state->frame->resource_count; i++) {
        const recipe_resource *resource = &state->frame->resources[i];
        const VkExtent3D was = recipe_extent(resource, 0, before, false);
        const VkExtent3D is = recipe_extent(resource, 0, output, false);
        if (was.width != is.width || was.height != is.height || resource->role == RECIPE_IMPORTED)
            state->images[i] = cleared_image(state, i);
    }
}

static cpu_image resampled(const evaluation *was, const evaluation *state, uint32_t index) {
    cpu_image image = cleared_image(state, index);
    for (uint32_t mip = 0; mip < state->frame->resources[index].mips; mip++) {
        const recipe_use use = {TW_USE_SAMPLE, index, mip, TW_NONE};
        VkExtent3D from = extent_of(was, &use, 0), to = extent_of(state, &use, 0);
        for (uint32_t i = 0; i < places_in(to); i++) {
            place at = nth_place(to, i);
            at.x = (uint32_t)((at.x + 0.5) / to.width * from.width);
            at.y = (uint32_t)((at.y + 0.5) / to.height * from.height);
            image.texels[mip][i] = *texel_at(was, &use, 0, at);
        }
    }
    return image;
}

void evaluation_rescale(evaluation *state, bool lowered) {
    const evaluation was = *state;
    state->lowered = lowered;
    for (uint32_t i = 0; i < state->frame->resource_count && lowered != was.lowered; i++) {
        const recipe_resource *resource = &state->frame->resources[i];
        if (resource->size == RECIPE_SCALED)
            state->images[i] = resource->role == RECIPE_IMPORTED ? cleared_image(state, i)
                                                                 : resampled(&was, state, i);
    }
}

static bool falls_back(const evaluation *state, const recipe_use *use, uint32_t level, place at) {
    const recipe_resource *resource = &state->frame->resources[use->resource];
    recipe_part part = recipe_part_of(state->frame, use);
    uint32_t layer = resource->type == TW_IMAGE_3D ? 0 : part.layer + at.z;
    return resource->has_fallback &&
           !(state->images[use->resource].written & recipe_cell(part.mip + level, layer));
}

static uint32_t load(const evaluation *state, const recipe_use *use, uint32_t level, place at) {
    return falls_back(state, use, level, at) ? state->frame->resources[use->resource].fallback
                                             : *texel_at(state, use, level, at);
}

// The place that a hash picks in a part.
static uint32_t load_anywhere(const evaluation *state, const recipe_use *use, uint32_t hash) {
    uint32_t level = (hash >> 24) % recipe_part_of(state->frame, use).mip_count;
    VkExtent3D extent = extent_of(state, use, level);
    return load(state, use, level,
                (place){(hash & 0xFF) % extent.width, (hash >> 8 & 0xFF) % extent.height,
                        (hash >> 16 & 0xFF) % extent.depth});
}

static uint32_t hash_inputs(const evaluation *state, const recipe_pass *pass, place at) {
    const evaluation *before = state->before_pass;
    uint32_t hash = stir(stir(stir(pass->salt, at.x), at.y), at.z);
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
        if (!recipe_is_input(use))
            continue;
        uint32_t texel =
            recipe_reads_own_place(pass, use)
                ? load(state, use, 0, recipe_strays(use, hash) ? (place){0, 0, at.z} : at)
                : load_anywhere(use->kind == TW_USE_SAMPLE ? before : state, use, hash);
        bool depth = recipe_is_depth(state->frame->resources[use->resource].format);
        hash = stir(hash, depth ? texel & 0xFF : texel);
    }
    return hash;
}

static uint32_t saturating_add(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t channel = (a >> shift & 0xFF) + (b >> shift & 0xFF);
        sum |= (channel < 0xFF ? channel : 0xFF) << shift;
    }
    return sum;
}

// Blend factors are only ever 0 or 1, so nothing is rounded.
static uint32_t blend(tw_blend mode, uint32_t hash, uint32_t behind) {
    bool opaque = hash >> 31;
    switch (mode) {
    case TW_BLEND_ADD:
        return saturating_add(hash & 0x3F3F3F3F, behind);
    case TW_BLEND_ALPHA:
        return opaque ? hash | 0xFF000000 : behind;
    case TW_BLEND_PREMULTIPLIED:
        return opaque ? hash | 0xFF000000 : saturating_add(hash & 0x3F3F3F, behind);
    case TW_BLEND_MULTIPLY:
        return opaque ? behind : behind & 0xFF00FF00;
    default:
        return hash;
    }
}

static bool depth_passes(VkCompareOp compare, uint32_t depth, uint32_t stored) {
    return compare == VK_COMPARE_OP_ALWAYS || (compare == VK_COMPARE_OP_LESS && depth < stored) ||
           (compare == VK_COMPARE_OP_LESS_OR_EQUAL && depth <= stored) ||
           (compare == VK_COMPARE_OP_GREATER && depth > stored);
}

static bool test_depth(evaluation *state, const recipe_pass *pass, const recipe_use *use, place at,
                       uint32_t depth) {
    uint32_t texel = load(state, use, 0, at);
    uint32_t stored = texel & 0xFF, stencil = texel >> 8;
    if ((pass->stencil == RECIPE_STENCIL_EQUAL && stencil != pass->stencil_reference) ||
        (pass->stencil == RECIPE_STENCIL_NOT_EQUAL && stencil == pass->stencil_reference) ||
        !depth_passes(pass->depth_compare, depth, stored))
        return false;
    if (pass->stencil == RECIPE_STENCIL_REPLACE)
        stencil = pass->stencil_reference;
    else if (pass->stencil == RECIPE_STENCIL_INCREMENT)
        stencil++;
    if (recipe_writes(pass, use))
        *texel_at(state, use, 0, at) = stencil << 8 | (use->kind == TW_USE_DEPTH ? depth : stored);
    return true;
}

static void shade(evaluation *state, const recipe_pass *pass, place at) {
    const recipe_use *end = pass->uses + pass->use_count;
    for (const recipe_use *use = pass->uses; use < end; use++)
        if (use->clear)
            *texel_at(state, use, 0, at) =
                (*texel_at(state, use, 0, at) & use->kept_bits) |
                (state->frame->resources[use->resource].clear & ~use->kept_bits);
    uint32_t hash = hash_inputs(state, pass, at);
    if (pass->discards && (hash & 0x300) == 0)
        return;
    for (const recipe_use *use = pass->uses; use < end; use++)
        if ((use->kind == TW_USE_DEPTH || use->kind == TW_USE_DEPTH_TEST) &&
            !test_depth(state, pass, use, at, hash & 0xFE))
            return;
    for (const recipe_use *use = pass->uses; use < end; use++) {
        if (use->kind != TW_USE_COLOR && use->kind != TW_USE_STORAGE_WRITE)
            continue;
        hash = stir(hash, 1);
        uint32_t *texel = texel_at(state, use, 0, at);
        uint32_t kept = 0;
        for (uint32_t channel = 0; channel < 4; channel++)
            kept |= use->masked >> channel & 1 ? 0xFFu << 8 * channel : 0;
        *texel = (blend(recipe_blend(pass, use), hash, *texel) & ~kept) | (*texel & kept);
        if (state->frame->resources[use->resource].format == RECIPE_R8)
            *texel &= 0xFF;
    }
}

static uint32_t edge_of(const evaluation *state, const recipe_pass *pass, int axis, uint32_t edge) {
    const recipe_use *target = recipe_target(pass);
    VkExtent3D extent = extent_of(state, target, 0);
    uint32_t divisor = pass->area_divisor, length = axis ? extent.height : extent.width;
    return divisor ? (2 * edge * length + divisor) / (2 * divisor)
                   : recipe_lower(&state->frame->resources[target->resource], edge, state->lowered);
}

static bool in_area(const evaluation *state, const recipe_pass *pass, place at) {
    const uint32_t *area = pass->area, coordinates[] = {at.x, at.y};
    for (int axis = 0; axis < 2 && area[2]; axis++)
        if (coordinates[axis] < edge_of(state, pass, axis, area[axis]) ||
            coordinates[axis] >= edge_of(state, pass, axis, area[axis] + area[axis + 2]))
            return false;
    return true;
}

// A depth test that writes stencil into a fallback starts from it, and not from `clear`.
static void start_writing(evaluation *state, const recipe_use *use) {
    VkExtent3D extent = extent_of(state, use, 0);
    for (uint32_t i = 0; use->kind == TW_USE_DEPTH_TEST && i < places_in(extent); i++)
        *texel_at(state, use, 0, nth_place(extent, i)) = load(state, use, 0, nth_place(extent, i));
    state->images[use->resource].written |= recipe_cells(state->frame, use);
}

// A copy that the pass's writes leave alone.
static const evaluation *set_aside(const evaluation *state, const recipe_pass *pass) {
    evaluation *copy = tw_copy(state->arena, state, sizeof *state);
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
        uint32_t **texels = copy->images[use->resource].texels;
        for (uint32_t mip = 0; recipe_writes(pass, use) && mip < RECIPE_MAX_MIPS && texels[mip];
             mip++)
            texels[mip] =
                tw_copy(state->arena, texels[mip],
                        evaluation_texel_count(state, use->resource, mip) * sizeof(uint32_t));
    }
    return copy;
}

static void run_pass(evaluation *state, const recipe_pass *pass) {
    state->before_pass = set_aside(state, pass);
    const recipe_use *target = recipe_target(pass), *end = pass->uses + pass->use_count;
    for (const recipe_use *use = pass->uses; use < end; use++)
        if (recipe_writes(pass, use))
            start_writing(state, use);
    VkExtent3D extent = extent_of(state, target, 0);
    for (uint32_t i = 0; i < places_in(extent); i++) {
        place at = nth_place(extent, i);
        if (pass->kind == TW_PASS_COPY)
            *texel_at(state, target, 0, at) = load(state, &pass->uses[0], 0, at);
        else if (in_area(state, pass, at))
            shade(state, pass, at);
    }
}

// What it would have been the first to write holds its fallback, even for a pass that draws over
// it.
static void leave_out(evaluation *state, const recipe_pass *pass) {
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
        if (!recipe_writes(pass, use))
            continue;
        VkExtent3D extent = extent_of(state, use, 0);
        for (uint32_t i = 0; i < places_in(extent); i++)
            *texel_at(state, use, 0, nth_place(extent, i)) =
                load(state, use, 0, nth_place(extent, i));
        state->images[use->resource].written |= recipe_cells(state->frame, use);
    }
}

void evaluate_frame(evaluation *state, uint64_t setting, uint32_t choice) {
    const recipe *frame = state->frame;
    for (uint32_t i = 0; i < frame->resource_count; i++) {
        state->previous[i] = state->remembered[i] ? state->images[i] : cleared_image(state, i);
        if (frame->resources[i].role != RECIPE_PERSISTENT &&
            frame->resources[i].role != RECIPE_IMPORTED)
            state->images[i] = cleared_image(state, i);
    }
    memset(state->remembered, 0, sizeof state->remembered);
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const recipe_pass *pass = &frame->passes.items[p];
        if (!recipe_runs(pass, setting))
            continue;
        for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            state->remembered[use->resource] |= use->previous;
        if (recipe_leaves_out(frame, choice, p))
            leave_out(state, pass);
        else
            run_pass(state, pass);
    }
}
