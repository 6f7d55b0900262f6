#include "tests/rewrites/crowded.h"

#include "tests/pixels/gates.h"
#include "tests/testing.h"

typedef struct generator {
    tw_arena *arena;
    uint64_t seed;
    recipe *frame;
    recipe_resource shape;    // of all but the screen
    uint32_t live[8], living; // the colours that await a reader
    uint32_t depth;           // the latest, or 0
} generator;

static uint32_t below(generator *from, uint32_t bound) {
    return test_random(&from->seed, bound);
}

static bool chance(generator *from, uint32_t percent) {
    return below(from, 100) < percent;
}

static recipe_use *add_use(recipe_pass *pass, tw_use_kind kind, uint32_t resource) {
    pass->uses[pass->use_count] = (recipe_use){kind, resource, TW_NONE, TW_NONE};
    return &pass->uses[pass->use_count++];
}

static uint32_t add_image(generator *from, recipe_format format) {
    recipe_resource image = from->shape;
    image.format = format;
    image.clear = below(from, UINT32_MAX);
    if (format == RECIPE_R8 || recipe_is_depth(format))
        image.clear = (image.clear & 0xFF) | 1; // odd, so that no pass's depth ties with it
    if (format == RECIPE_RGBA8 && image.samples == 1 && chance(from, 12))
        image.role = RECIPE_IMPORTED + below(from, 4);
    if (image.role == RECIPE_IMPORTED)
        image.clear = 0;
    from->frame->resources[from->frame->resource_count] = image;
    return from->frame->resource_count++;
}

static bool lists(const recipe_pass *pass, uint32_t resource) {
    for (uint32_t i = 0; i < pass->use_count; i++)
        if (pass->uses[i].resource == resource)
            return true;
    return false;
}

// Now and then it draws to an old image again, which may be dead by then or not.
static uint32_t add_color(generator *from, recipe_pass *pass) {
    static const recipe_format formats[] = {RECIPE_RGBA8, RECIPE_RGBA8, RECIPE_RGBA8, RECIPE_R8,
                                            RECIPE_R32_UINT};
    uint32_t image = below(from, from->frame->resource_count);
    const uint32_t kinds = pass->blend ? 1 : TW_COUNT(formats) - (from->shape.samples > 1);
    if (!chance(from, 25) || !image || from->frame->resources[image].format != RECIPE_RGBA8 ||
        lists(pass, image))
        image = add_image(from, formats[below(from, kinds)]);
    recipe_use *use = add_use(pass, TW_USE_COLOR, image);
    use->clear = chance(from, 12);
    if (from->frame->resources[image].format == RECIPE_RGBA8 && chance(from, 15))
        use->masked = 1 + below(from, 15);
    return image;
}

static void add_depth(generator *from, recipe_pass *pass) {
    const bool tests = from->depth && chance(from, 30);
    if (!from->depth || (!tests && chance(from, 70)))
        from->depth = add_image(from, RECIPE_DEPTH);
    add_use(pass, tests ? TW_USE_DEPTH_TEST : TW_USE_DEPTH, from->depth);
    pass->depth_compare = VK_COMPARE_OP_LESS;
}

// An image may stay alive for one more reader, but never more than two do.
static void add_inputs(generator *from, recipe_pass *pass, uint32_t percent_kept) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < from->living; i++) {
        const uint32_t image = from->live[i];
        if (lists(pass, image))
            continue;
        add_use(pass, chance(from, 4) ? TW_USE_SAMPLE : TW_USE_READ, image);
        if (kept < 2 && chance(from, percent_kept))
            from->live[kept++] = image;
    }
    from->living = kept;
}

static void append(generator *from, recipe_pass pass) {
    pass.salt = below(from, UINT32_MAX);
    *TW_PUSH(from->arena, &from->frame->passes) = pass;
}

static void add_pass(generator *from) {
    recipe_pass pass = {.discards = chance(from, 35)};
    if (chance(from, 25))
        pass.blend = 1 + below(from, 4);
    const uint32_t colors = 1 + below(from, 2);
    for (uint32_t i = 0; i < colors; i++)
        add_color(from, &pass);
    if (chance(from, 30))
        add_depth(from, &pass);
    add_inputs(from, &pass, 20);
    for (uint32_t i = 0; i < colors; i++)
        from->live[from->living++] = pass.uses[i].resource;
    append(from, pass);
}

// It adds to an image that is alive, in the settings that have its option on.
static void add_optional_pass(generator *from) {
    const uint32_t image = from->live[from->living - 1];
    recipe_pass pass = {.when_mask = 1, .when_value = 1, .discards = true};
    add_use(&pass, TW_USE_COLOR, image);
    from->frame->option_count = 1;
    append(from, pass);
}

// A multisampled frame ends in an image that resolves into the screen.
static void add_ending(generator *from) {
    const bool copies =
        from->shape.samples > 1 && from->shape.size == RECIPE_FULL && from->shape.layers == 1;
    recipe_pass pass = {.discards = chance(from, 30), .blend = chance(from, 25) ? TW_BLEND_ADD : 0};
    const uint32_t target = copies ? add_image(from, RECIPE_RGBA8) : 0;
    add_use(&pass, TW_USE_COLOR, target);
    add_inputs(from, &pass, 0);
    for (uint32_t i = 1; i < pass.use_count; i++)
        if (from->shape.size != RECIPE_FULL || from->shape.layers > 1)
            pass.uses[i].kind = TW_USE_SAMPLE;
    append(from, pass);
    recipe_pass copy = {TW_PASS_COPY};
    add_use(&copy, TW_USE_COPY_FROM, target);
    add_use(&copy, TW_USE_COPY_TO, 0);
    if (copies)
        append(from, copy);
}

recipe *recipe_generate_crowded(tw_arena *arena, uint64_t seed) {
    generator from = {
        arena, seed, TW_NEW(arena, recipe, 1), {RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 1}};
    from.frame->resources[from.frame->resource_count++] = from.shape;
    from.frame->resources->role = RECIPE_PRESENT;
    if (chance(&from, 20))
        from.shape.samples = 4;
    else if (chance(&from, 15))
        from.shape.layers = 2;
    else if (chance(&from, 15))
        from.shape.size = RECIPE_SCALED;
    for (uint32_t count = 3 + below(&from, 4); count; count--) {
        add_pass(&from);
        if (chance(&from, 8))
            add_optional_pass(&from);
    }
    add_ending(&from);
    if (chance(&from, 35))
        recipe_add_gates(from.frame, from.seed);
    return from.frame;
}
