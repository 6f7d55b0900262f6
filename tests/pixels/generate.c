// Random recipes. Uses are drawn at random, and kept where the description language allows them.
#include "tests/pixels/gates.h"
#include "tests/testing.h"

#define ATTEMPTS 12
#define MAX_INPUTS 4

typedef struct generator {
    tw_arena *arena;
    uint64_t seed;
    bool plain;
    recipe *frame;
    // Sets of cells: those written in every setting, with each value of each option, and in any.
    uint32_t always_written[RECIPE_MAX_RESOURCES];
    uint32_t written[RECIPE_MAX_RESOURCES][RECIPE_MAX_OPTIONS][2];
    uint32_t ever_written[RECIPE_MAX_RESOURCES];
    bool unread[RECIPE_MAX_RESOURCES];
} generator;

// What a raster pass's attachments agree in.
typedef struct shape {
    recipe_size size;
    uint32_t mip, views, samples;
} shape;

static uint32_t below(generator *from, uint32_t bound) {
    return test_random(&from->seed, bound);
}

static bool chance(generator *from, uint32_t percent) {
    return below(from, 100) < percent;
}

// The same for what only full recipes have.
static bool feature(generator *from, uint32_t percent) {
    return chance(from, percent) && !from->plain;
}

// The pass's use that overlaps this one, or NULL.
static const recipe_use *overlap(const recipe *frame, const recipe_pass *pass,
                                 const recipe_use *use) {
    for (const recipe_use *other = pass->uses; other < pass->uses + pass->use_count; other++)
        if (other->resource == use->resource && other->previous == use->previous &&
            recipe_cells(frame, other) & recipe_cells(frame, use))
            return other;
    return NULL;
}

static bool is_readable(const generator *from, const recipe_pass *pass, const recipe_use *use) {
    const recipe_resource *resource = &from->frame->resources[use->resource];
    if (resource->role == RECIPE_PERSISTENT || resource->role == RECIPE_IMPORTED)
        return true;
    uint32_t cells = recipe_cells(from->frame, use);
    if (from->always_written[use->resource] & cells ||
        (resource->has_fallback && from->ever_written[use->resource] & cells))
        return true;
    for (uint32_t option = 0; option < from->frame->option_count; option++) {
        const uint32_t *written = from->written[use->resource][option];
        if (pass->when_mask >> option & 1 ? written[pass->when_value != 0] & cells
                                          : written[0] & cells && written[1] & cells)
            return true;
    }
    return false;
}

// Depths that clears give are odd and those that passes give even, so that they never tie.
static uint32_t random_texel(generator *from, recipe_format format) {
    uint32_t texel = below(from, UINT32_MAX);
    if (recipe_is_depth(format))
        return (texel & (format == RECIPE_DEPTH ? 0xFF : 0x1FF)) | 1;
    return format == RECIPE_R8 ? texel & 0xFF : texel;
}

static recipe_role random_role(generator *from, const recipe_resource *resource) {
    if (!feature(from, 25))
        return RECIPE_TEMPORARY;
    bool can_be_seen = resource->format == RECIPE_RGBA8 || resource->format == RECIPE_R32_UINT ||
                       resource->format == RECIPE_BUFFER;
    if (resource->samples > 1)
        return RECIPE_TEMPORARY;
    return can_be_seen ? RECIPE_IMPORTED + below(from, 4) : RECIPE_PERSISTENT;
}

static uint32_t add_resource(generator *from, recipe_resource resource, const recipe_pass *writer) {
    resource.role = writer->skippable ? RECIPE_PERSISTENT : random_role(from, &resource);
    resource.clear = recipe_is_depth(resource.format) ? 0xFF : 0;
    if (chance(from, 60) && resource.role != RECIPE_IMPORTED)
        resource.clear = random_texel(from, resource.format);
    if (writer->when_mask && resource.role != RECIPE_PERSISTENT && resource.role != RECIPE_IMPORTED)
        resource.role = RECIPE_TEMPORARY;
    resource.has_fallback = writer->when_mask && resource.role == RECIPE_TEMPORARY;
    resource.fallback = random_texel(from, resource.format);
    resource.inherits_size = resource.size == RECIPE_FULL && resource.mips == 1 && chance(from, 50);
    from->frame->resources[from->frame->resource_count] = resource;
    return from->frame->resource_count++;
}

static recipe_use random_part(generator *from, tw_use_kind kind, uint32_t index) {
    const recipe_resource *resource = &from->frame->resources[index];
    return (recipe_use){
        kind, index, resource->mips > 1 && chance(from, 65) ? below(from, resource->mips) : TW_NONE,
        resource->layers > 1 && chance(from, 50) ? below(from, resource->layers) : TW_NONE};
}

// Mostly one that still awaits a reader, so that few passes are culled.
static uint32_t random_resource(generator *from, bool prefer_unread) {
    uint32_t index = below(from, from->frame->resource_count);
    for (int attempt = 0; prefer_unread && attempt < ATTEMPTS && !from->unread[index]; attempt++)
        index = below(from, from->frame->resource_count);
    return index;
}

static shape shape_of(const recipe *frame, const recipe_use *use) {
    const recipe_resource *resource = &frame->resources[use->resource];
    recipe_part part = recipe_part_of(frame, use);
    return (shape){resource->size, part.mip, part.layer_count, resource->samples};
}

static bool is_flat_image(const recipe_resource *resource) {
    return resource->format != RECIPE_BUFFER && resource->type != TW_IMAGE_3D;
}

static bool lines_up(const recipe *frame, const recipe_use *use, shape wanted) {
    shape found = shape_of(frame, use);
    return is_flat_image(&frame->resources[use->resource]) && found.size == wanted.size &&
           found.mip == wanted.mip && found.views == wanted.views;
}

static bool may_write(const generator *from, const recipe_pass *pass, const recipe_use *use) {
    const recipe_resource *resource = &from->frame->resources[use->resource];
    return !overlap(from->frame, pass, use) &&
           (!pass->skippable || resource->role == RECIPE_PERSISTENT);
}

static shape random_shape(generator *from) {
    for (int attempt = 0; attempt < 2; attempt++) {
        recipe_use use = random_part(from, TW_USE_COLOR, random_resource(from, true));
        if (chance(from, 60) && is_flat_image(&from->frame->resources[use.resource]))
            return shape_of(from->frame, &use);
    }
    shape made = {chance(from, 65) ? RECIPE_FULL : 1 + below(from, 3), 0, 1, 1};
    if (feature(from, 25))
        made.size = RECIPE_SCALED;
    else if (feature(from, 10))
        made.size = RECIPE_ROUNDED;
    if (feature(from, 25))
        made.samples = 4;
    else if (feature(from, 15))
        made.mip = 1;
    if (feature(from, 12))
        made.views = 2;
    return made;
}

static recipe_use new_attachment(generator *from, const recipe_pass *pass, tw_use_kind kind,
                                 shape wanted) {
    recipe_resource image = {RECIPE_RGBA8,   wanted.size, TW_IMAGE_2D,
                             wanted.samples, 1,           wanted.views};
    if (kind != TW_USE_COLOR)
        image.format = chance(from, 50) ? RECIPE_DEPTH : RECIPE_DEPTH_STENCIL;
    else if (pass->blend == TW_BLEND_NONE && chance(from, 45))
        image.format = wanted.samples > 1 ? RECIPE_R8 : RECIPE_R8 + below(from, 3);
    if (wanted.mip || (wanted.samples == 1 && feature(from, 12)))
        image.mips = 3;
    // Lavapipe resolves layer 0, whichever layer is attached.
    if (wanted.views == 1 && feature(from, 12) && wanted.samples == 1)
        image.layers = 2;
    if (wanted.views == 1 && wanted.samples == 1 && wanted.size == RECIPE_FIXED &&
        feature(from, 40)) {
        image.type = TW_IMAGE_CUBE;
        image.layers = 6;
    }
    return (recipe_use){kind, add_resource(from, image, pass), wanted.mip ? wanted.mip : TW_NONE,
                        image.layers > wanted.views ? below(from, image.layers) : TW_NONE};
}

static bool may_attach(const generator *from, const recipe_pass *pass, const recipe_use *use,
                       shape wanted) {
    const recipe_resource *image = &from->frame->resources[use->resource];
    if (!lines_up(from->frame, use, wanted) || image->samples != wanted.samples ||
        !may_write(from, pass, use) ||
        recipe_is_depth(image->format) == (use->kind == TW_USE_COLOR))
        return false;
    if (image->samples > 1 && recipe_part_of(from->frame, use).layer)
        return false; // as in new_attachment
    if (use->kind == TW_USE_DEPTH_TEST)
        return is_readable(from, pass, use);
    return use->kind == TW_USE_DEPTH || pass->blend == TW_BLEND_NONE ||
           image->format == RECIPE_RGBA8;
}

static recipe_use *add_attachment(generator *from, recipe_pass *pass, tw_use_kind kind,
                                  shape wanted) {
    recipe_use *use = &pass->uses[pass->use_count];
    bool reuses = chance(from, kind == TW_USE_COLOR ? 45 : 85), found = false;
    for (int attempt = 0; reuses && !found && attempt < 2 * ATTEMPTS; attempt++) {
        *use = random_part(from, kind, random_resource(from, false));
        found = may_attach(from, pass, use, wanted);
    }
    if (!found)
        *use = new_attachment(from, pass, kind == TW_USE_COLOR ? kind : TW_USE_DEPTH, wanted);
    use->clear = use->kind != TW_USE_DEPTH_TEST && chance(from, 12);
    pass->use_count++;
    return use;
}

static void add_depth(generator *from, recipe_pass *pass, shape wanted, bool has_color) {
    static const VkCompareOp compares[] = {VK_COMPARE_OP_LESS, VK_COMPARE_OP_LESS_OR_EQUAL,
                                           VK_COMPARE_OP_GREATER, VK_COMPARE_OP_ALWAYS};
    recipe_use *use = add_attachment(
        from, pass, has_color && chance(from, 55) ? TW_USE_DEPTH_TEST : TW_USE_DEPTH, wanted);
    pass->depth_compare = compares[below(from, TW_COUNT(compares))];
    const recipe_resource *image = &from->frame->resources[use->resource];
    if (image->format == RECIPE_DEPTH_STENCIL && feature(from, 70)) {
        pass->stencil = 1 + below(from, 4);
        pass->stencil_reference = below(from, 2);
    }
    if (image->format == RECIPE_DEPTH_STENCIL && feature(from, 40)) {
        use->clear = true;
        use->kept_bits = use->kind == TW_USE_DEPTH && chance(from, 60) ? 0xFF00 : 0xFF;
    }
}

// Last frame's contents are kept only while a live pass reads them, so those passes are kept.
static bool try_history(generator *from, recipe_pass *pass, recipe_use *use) {
    const recipe_resource *resource = &from->frame->resources[use->resource];
    const recipe_use *own = overlap(from->frame, pass, use);
    bool written = is_readable(from, pass, use) || (own && recipe_writes(pass, own));
    use->previous = true;
    if (!written || resource->role != RECIPE_TEMPORARY || resource->has_fallback ||
        overlap(from->frame, pass, use))
        return false;
    pass->keep = true;
    return true;
}

// A pass may read its own colour at its own pixel, sample what its colour or storage held, and read
// or sample a depth that it only tests.
static bool may_share(const recipe *frame, const recipe_pass *pass, const recipe_use *use) {
    for (const recipe_use *other = pass->uses; other < pass->uses + pass->use_count; other++) {
        if (other->resource != use->resource || other->previous ||
            !(recipe_cells(frame, other) & recipe_cells(frame, use)))
            continue;
        bool same_name = other->mip == use->mip && other->layer == use->layer;
        bool only_tested = other->kind == TW_USE_DEPTH_TEST && !recipe_writes(pass, other);
        bool own_color = other->kind == TW_USE_COLOR && use->kind == TW_USE_READ && same_name;
        bool both_sampled = other->kind == TW_USE_SAMPLE && use->kind == TW_USE_SAMPLE;
        bool in_place = (other->kind == TW_USE_COLOR || other->kind == TW_USE_STORAGE_WRITE) &&
                        use->kind == TW_USE_SAMPLE;
        if (!((only_tested || in_place) && same_name) && !own_color &&
            !(both_sampled && !same_name))
            return false;
    }
    return true;
}

static bool may_store(const recipe_resource *resource) {
    return resource->format == RECIPE_BUFFER ||
           (resource->samples == 1 && resource->type != TW_IMAGE_CUBE &&
            (resource->format == RECIPE_RGBA8 || resource->format == RECIPE_R32_UINT));
}

static bool try_input(generator *from, recipe_pass *pass, const shape *drawn) {
    uint32_t index = random_resource(from, chance(from, 70));
    const recipe_resource *resource = &from->frame->resources[index];
    recipe_use use = random_part(from, TW_USE_READ, index);
    if (resource->format == RECIPE_BUFFER)
        use.kind = chance(from, 60) ? TW_USE_STORAGE_READ : TW_USE_UNIFORMS;
    else if (!drawn || !lines_up(from->frame, &use, *drawn) || chance(from, 20))
        use.kind = may_store(resource) && feature(from, 12) ? TW_USE_STORAGE_READ : TW_USE_SAMPLE;
    if (resource->role == RECIPE_PRESENT)
        return false;
    bool allowed = feature(from, 12)
                       ? try_history(from, pass, &use)
                       : is_readable(from, pass, &use) && may_share(from->frame, pass, &use);
    if (!allowed)
        return false;
    pass->uses[pass->use_count++] = use;
    if (!overlap(from->frame, pass, &use) || recipe_is_input(overlap(from->frame, pass, &use)))
        from->unread[index] = false;
    return true;
}

static void try_in_place(generator *from, recipe_pass *pass) {
    recipe_use use = {TW_USE_SAMPLE, pass->uses->resource, pass->uses->mip, pass->uses->layer};
    if (from->frame->resources[use.resource].format != RECIPE_BUFFER &&
        is_readable(from, pass, &use) && may_share(from->frame, pass, &use))
        pass->uses[pass->use_count++] = use;
}

static void add_inputs(generator *from, recipe_pass *pass, const shape *drawn, uint32_t count) {
    if (feature(from, 45))
        try_in_place(from, pass);
    for (int attempt = 0; count && attempt < 2 * ATTEMPTS; attempt++)
        count -= try_input(from, pass, drawn);
}

static void add_effects(generator *from, recipe_pass *pass, shape drawn) {
    pass->discards = chance(from, 20);
    pass->never_merge = chance(from, 5);
    if (drawn.mip || !chance(from, 15))
        return;
    for (int axis = 0; axis < 2; axis++) {
        pass->area[axis] = below(from, 3);
        pass->area[axis + 2] = 2 + below(from, 3);
    }
}

static void add_color(generator *from, recipe_pass *pass, shape drawn) {
    recipe_use *use = add_attachment(from, pass, TW_USE_COLOR, drawn);
    use->unblended = pass->blend && feature(from, 30);
    if (from->frame->resources[use->resource].format != RECIPE_R32_UINT && feature(from, 15))
        use->masked = 1 + below(from, 15);
}

static void make_raster(generator *from, recipe_pass *pass) {
    shape drawn = random_shape(from);
    uint32_t colors = (below(from, 11) + 3) / 4;
    pass->skippable = drawn.samples == 1 && feature(from, 7);
    if (colors && chance(from, 25))
        pass->blend = 1 + below(from, 4);
    for (uint32_t i = 0; i < colors; i++)
        add_color(from, pass, drawn);
    if (!colors || chance(from, 40))
        add_depth(from, pass, drawn, colors);
    add_inputs(from, pass, &drawn, below(from, MAX_INPUTS));
    add_effects(from, pass, drawn);
}

static recipe_use new_storage(generator *from, const recipe_pass *pass) {
    static const recipe_resource kinds[] = {
        {RECIPE_BUFFER, RECIPE_FIXED, TW_IMAGE_2D, 1, 1, 1},
        {RECIPE_BUFFER, RECIPE_FIXED, TW_IMAGE_2D, 1, 1, 1},
        {RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 1},
        {RECIPE_R32_UINT, RECIPE_HALF, TW_IMAGE_2D, 1, 3, 2},
        {RECIPE_RGBA8, RECIPE_FIXED, TW_IMAGE_3D, 1, 1, 1},
    };
    return random_part(from, TW_USE_STORAGE_WRITE,
                       add_resource(from, kinds[below(from, TW_COUNT(kinds))], pass));
}

static void make_compute(generator *from, recipe_pass *pass) {
    pass->kind = TW_PASS_COMPUTE;
    pass->skippable = chance(from, 10);
    pass->discards = chance(from, 35);
    recipe_use use = random_part(from, TW_USE_STORAGE_WRITE, random_resource(from, false));
    if (!may_store(&from->frame->resources[use.resource]) || !may_write(from, pass, &use))
        use = new_storage(from, pass);
    pass->uses[pass->use_count] = use;
    pass->uses[pass->use_count++].clear = chance(from, 30);
    use.kind = TW_USE_STORAGE_READ;
    if (chance(from, 50) && is_readable(from, pass, &use))
        pass->uses[pass->use_count++] = use;
    add_inputs(from, pass, NULL, below(from, MAX_INPUTS - 1));
}

static bool may_copy(const generator *from, const recipe_pass *pass, const recipe_use *to) {
    const recipe *frame = from->frame;
    const recipe_resource *source = &frame->resources[pass->uses[0].resource];
    const recipe_resource *target = &frame->resources[to->resource];
    return to->resource != pass->uses[0].resource && source->format == target->format &&
           target->samples == 1 && may_write(from, pass, to) &&
           (source->format == RECIPE_BUFFER || lines_up(frame, to, shape_of(frame, pass->uses)));
}

static bool make_copy(generator *from, recipe_pass *pass) {
    recipe_use source = random_part(from, TW_USE_COPY_FROM, random_resource(from, true));
    recipe_resource twin = from->frame->resources[source.resource];
    if (twin.role == RECIPE_PRESENT || twin.type != TW_IMAGE_2D ||
        !is_readable(from, pass, &source))
        return false;
    pass->kind = TW_PASS_COPY;
    pass->uses[0] = source;
    pass->uses[1] = random_part(from, TW_USE_COPY_TO, random_resource(from, false));
    if (!may_copy(from, pass, &pass->uses[1])) {
        twin.samples = 1;
        pass->uses[1] =
            (recipe_use){TW_USE_COPY_TO, add_resource(from, twin, pass), source.mip, source.layer};
    }
    // A transfer pass sees all mips, a fallback's one texel, and the screen in its real format.
    const recipe_resource *target = &from->frame->resources[pass->uses[1].resource];
    pass->recorded = (twin.mips == 1 || source.mip != TW_NONE) && !twin.has_fallback &&
                     (target->mips == 1 || pass->uses[1].mip != TW_NONE) &&
                     target->role != RECIPE_PRESENT && chance(from, 50);
    pass->use_count = 2;
    from->unread[source.resource] = false;
    return true;
}

static void append(generator *from, recipe_pass pass) {
    for (const recipe_use *use = pass.uses; use < pass.uses + pass.use_count; use++) {
        if (!recipe_writes(&pass, use))
            continue;
        from->unread[use->resource] = true;
        from->ever_written[use->resource] |= recipe_cells(from->frame, use);
        *(pass.when_mask ? &from->written[use->resource][recipe_option_of(&pass)][!!pass.when_value]
                         : &from->always_written[use->resource]) |= recipe_cells(from->frame, use);
    }
    pass.salt = below(from, UINT32_MAX);
    *TW_PUSH(from->arena, &from->frame->passes) = pass;
}

static void add_pass(generator *from) {
    recipe_pass pass = {.keep = chance(from, 4)};
    uint32_t options = from->frame->option_count;
    if (options && chance(from, options > 2 ? 75 : 30)) {
        pass.when_mask = (uint64_t)1 << below(from, options);
        pass.when_value = chance(from, 60) ? pass.when_mask : 0;
    }
    if (feature(from, 16))
        make_compute(from, &pass);
    else if (!feature(from, 10) || !make_copy(from, &pass))
        make_raster(from, &pass);
    append(from, pass);
}

static void add_overlay(generator *from, uint32_t inputs) {
    recipe_pass overlay = {
        .uses = {{TW_USE_COLOR, 0, TW_NONE, TW_NONE}}, .use_count = 1, .blend = TW_BLEND_ADD};
    add_inputs(from, &overlay, &(shape){RECIPE_FULL, 0, 1, 1}, inputs);
    append(from, overlay);
}

// Gathers what is unread into the present image, perhaps by a copy that the compiler can remove.
static void add_ending(generator *from) {
    shape whole = {RECIPE_FULL, 0, 1, 1};
    recipe_pass gather = {.uses = {{TW_USE_COLOR, 0, TW_NONE, TW_NONE}}, .use_count = 1};
    bool copies = feature(from, 30);
    if (copies) {
        whole.samples = chance(from, 30) ? 4 : 1;
        gather.uses[0].resource = add_resource(
            from, (recipe_resource){RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, whole.samples, 1, 1},
            &gather);
    }
    if (from->ever_written[0] || chance(from, 15))
        gather.blend = TW_BLEND_ADD;
    add_inputs(from, &gather, &whole, MAX_INPUTS);
    append(from, gather);
    if (copies)
        append(from, (recipe_pass){TW_PASS_COPY,
                                   {{TW_USE_COPY_FROM, gather.uses[0].resource, TW_NONE, TW_NONE},
                                    {TW_USE_COPY_TO, 0, TW_NONE, TW_NONE}},
                                   2});
    while (feature(from, 25)) {
        recipe_pass effect = {.uses = {{TW_USE_COLOR, 0, TW_NONE, TW_NONE}}, .use_count = 1};
        effect.when_mask = from->frame->option_count != 0;
        try_in_place(from, &effect);
        append(from, effect);
    }
    if (chance(from, 50))
        add_overlay(from, 2);
}

static generator *start(tw_arena *arena, uint64_t seed, bool plain) {
    generator *from = TW_NEW(arena, generator, 1);
    from->arena = arena;
    from->seed = seed;
    from->plain = plain;
    from->frame = TW_NEW(arena, recipe, 1);
    from->frame->resources[from->frame->resource_count++] =
        (recipe_resource){RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 1, RECIPE_PRESENT};
    return from;
}

static recipe *finish(generator *from) {
    add_ending(from);
    if (feature(from, 60))
        recipe_add_gates(from->frame, from->seed);
    return from->frame;
}

recipe *recipe_generate(tw_arena *arena, uint64_t seed, bool plain) {
    generator *from = start(arena, seed, plain);
    from->frame->option_count = feature(from, 40) ? 2 : 0;
    from->frame->samples_by_option = from->frame->option_count && chance(from, 50);
    for (uint32_t count = 3 + below(from, 7); count; count--)
        add_pass(from);
    return finish(from);
}

recipe *recipe_generate_wide(tw_arena *arena, uint64_t seed) {
    generator *from = start(arena, seed, false);
    from->frame->option_count = 20 + below(from, RECIPE_MAX_OPTIONS - 19);
    from->frame->samples_by_option = chance(from, 50);
    for (uint32_t count = from->frame->option_count + below(from, 8); count; count--) {
        add_pass(from);
        if (count % 5 == 0)
            add_overlay(from, MAX_INPUTS);
    }
    return finish(from);
}

uint64_t recipe_random_setting(const recipe *frame, uint64_t *seed) {
    uint32_t percent = 25 * (1 + test_random(seed, 3));
    uint64_t setting = 0;
    for (uint32_t i = 0; i < frame->option_count; i++)
        setting |= (uint64_t)(test_random(seed, 100) < percent) << i;
    return setting;
}
