// Random recipes like the effects at the end of an engine's frame: fullscreen passes, most of which
// replace what they draw and take recent images at their own pixel.
#include "tests/pixels/gates.h"
#include "tests/testing.h"

#define RECENT 3

typedef struct generator {
    uint64_t seed;
    recipe *frame;
    bool unread[RECIPE_MAX_RESOURCES];
} generator;

static bool chance(generator *from, uint32_t percent) {
    return test_random(&from->seed, 100) < percent;
}

static bool lists(const recipe_pass *pass, uint32_t resource) {
    for (uint32_t i = 0; i < pass->use_count; i++)
        if (pass->uses[i].resource == resource)
            return true;
    return false;
}

// The present image, if there is no other yet.
static uint32_t recent_image(generator *from) {
    const uint32_t count = from->frame->resource_count - 1;
    return count ? count - test_random(&from->seed, count < RECENT ? count : RECENT) : 0;
}

static uint32_t add_image(generator *from, recipe_format format, recipe_size size) {
    recipe_resource image = {format, size, TW_IMAGE_2D, 1, 1, 1};
    image.clear = test_random(&from->seed, format == RECIPE_R8 ? 0x100 : UINT32_MAX);
    image.clear = recipe_is_depth(format) ? 0xFF : image.clear;
    image.role = format == RECIPE_RGBA8 && chance(from, 8) ? RECIPE_EXPORTED : RECIPE_TEMPORARY;
    from->frame->resources[from->frame->resource_count] = image;
    return from->frame->resource_count++;
}

static void add_use(generator *from, recipe_pass *pass, tw_use_kind kind, uint32_t image) {
    pass->uses[pass->use_count++] = (recipe_use){kind, image, TW_NONE, TW_NONE};
    from->unread[image] = kind == TW_USE_COLOR;
}

static void add_input(generator *from, recipe_pass *pass, uint32_t image, recipe_size size) {
    if (image && !lists(pass, image) && pass->use_count < RECIPE_MAX_USES)
        add_use(from, pass,
                from->frame->resources[image].size == size && chance(from, 80) ? TW_USE_READ
                                                                               : TW_USE_SAMPLE,
                image);
}

// Now and then an image that has been read is drawn again, as in ping-pong.
static void add_color(generator *from, recipe_pass *pass, recipe_size size) {
    uint32_t image = recent_image(from);
    const recipe_resource *old = &from->frame->resources[image];
    if (!image || from->unread[image] || lists(pass, image) || old->size != size ||
        old->format != RECIPE_RGBA8 || chance(from, 40))
        image = add_image(from,
                          pass->blend || chance(from, 60) ? RECIPE_RGBA8
                                                          : RECIPE_R8 + test_random(&from->seed, 3),
                          size);
    add_use(from, pass, TW_USE_COLOR, image);
    pass->uses[pass->use_count - 1].clear = chance(from, 10);
}

static recipe_pass random_effect(generator *from) {
    const recipe_size size = chance(from, 85) ? RECIPE_FULL : RECIPE_HALF;
    recipe_pass pass = {.blend = chance(from, 10) ? TW_BLEND_ADD : TW_BLEND_NONE};
    pass.discards = chance(from, 15);
    uint32_t inputs[2] = {from->frame->resource_count - 1};
    inputs[1] = chance(from, 50) ? recent_image(from) : 0;
    for (uint32_t count = 1 + chance(from, 20); count; count--)
        add_color(from, &pass, size);
    if (chance(from, 8)) {
        add_use(from, &pass, TW_USE_DEPTH, add_image(from, RECIPE_DEPTH, size));
        pass.depth_compare = VK_COMPARE_OP_LESS;
    }
    for (size_t i = 0; i < TW_COUNT(inputs); i++)
        add_input(from, &pass, inputs[i], size);
    return pass;
}

recipe *recipe_generate_effects(tw_arena *arena, uint64_t seed, bool plain) {
    generator from = {seed, TW_NEW(arena, recipe, 1)};
    recipe *frame = from.frame;
    frame->resources[frame->resource_count++] =
        (recipe_resource){RECIPE_RGBA8, RECIPE_FULL, TW_IMAGE_2D, 1, 1, 1, RECIPE_PRESENT};
    for (uint32_t count = 3 + test_random(&from.seed, 6); count; count--)
        *TW_PUSH(arena, &frame->passes) = random_effect(&from);
    recipe_pass *last = TW_PUSH(arena, &frame->passes);
    add_use(&from, last, TW_USE_COLOR, 0);
    for (uint32_t image = 1; image < frame->resource_count; image++)
        if (from.unread[image])
            add_input(&from, last, image, RECIPE_FULL);
    TW_EACH (recipe_pass, pass, frame->passes)
        pass->salt = test_random(&from.seed, UINT32_MAX);
    if (!plain && chance(&from, 30))
        recipe_add_gates(frame, from.seed);
    return frame;
}
