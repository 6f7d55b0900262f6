#include "tests/pixels/changes.h"

#include "compiler/model/work.h"
#include "tests/testing.h"

static void choose_area(recipe_pass *pass, uint64_t *seed) {
    uint32_t mip = recipe_target(pass)->mip;
    bool in_pixels = (mip == 0 || mip == TW_NONE) && test_random(seed, 2);
    pass->area_divisor = in_pixels ? 0 : 1 + test_random(seed, 4);
    uint32_t room = in_pixels ? RECIPE_MIN_HEIGHT / 2 : pass->area_divisor;
    for (int axis = 0; axis < 2; axis++) {
        pass->area[axis + 2] = 1 + test_random(seed, room);
        pass->area[axis] = test_random(seed, room - pass->area[axis + 2] + 1);
    }
}

recipe *recipe_with_areas(const recipe *frame, uint64_t seed) {
    recipe *copy = tw_copy(test_arena(), frame, sizeof *frame);
    copy->passes.items =
        tw_copy(test_arena(), frame->passes.items, frame->passes.count * sizeof(recipe_pass));
    uint32_t percent = 30 * test_random(&seed, 4);
    uint64_t area_seed = seed;
    TW_EACH (recipe_pass, pass, copy->passes) {
        // Neighbours often have one area, as those of a split screen do.
        area_seed += test_random(&seed, 2);
        if (pass->kind == TW_PASS_RASTER && test_random(&seed, 100) < percent)
            choose_area(pass, &(uint64_t){area_seed});
    }
    return copy;
}

// Of a pass in pieces, that is known only once a setting is joined.
static bool takes_area(const tw_program *program, const recipe_pass *written, const char *name) {
    // An area would move what `uv` stands for, and the CPU does not follow that.
    for (uint32_t i = 0; i < written->use_count; i++)
        if (written->uses[i].sampling == RECIPE_AT_UV && !written->area[2])
            return false;
    if (program->pieces)
        return written->area[2];
    for (uint32_t i = 0; i < program->plan_count; i++)
        TW_EACH (const tw_step, step, program->plans[i].steps)
            TW_EACH (const tw_plan_pass, pass, step->passes)
                TW_EACH (const tw_plan_pass, member, tw_members_of(pass))
                    if (tw_id(member->declared->name) == tw_id(name) && !member->takes_area)
                        return false;
    return true;
}

static void change_area(tw_graph *graph, const char *name, recipe_pass *pass, uint64_t *seed) {
    choose_area(pass, seed);
    const uint32_t *area = pass->area;
    float fractions[4];
    for (int i = 0; i < 4 && pass->area_divisor; i++)
        fractions[i] = (float)area[i] / (float)pass->area_divisor;
    VkRect2D pixels = {{(int32_t)area[0], (int32_t)area[1]}, {area[2], area[3]}};
    assert_int_equal(pass->area_divisor ? tw_graph_set_area_fraction(graph, tw_id(name), fractions)
                                        : tw_graph_set_area(graph, tw_id(name), &pixels),
                     TW_RESULT_OK);
}

static void change_clear(tw_graph *graph, const char *name, recipe_resource *resource,
                         uint64_t *seed) {
    recipe_format format = resource->format;
    uint32_t texel = test_random(seed, UINT32_MAX), count = 4;
    if (recipe_is_depth(format)) // odd, so that it ties with no pass's depth
        texel = (texel & (format == RECIPE_DEPTH ? 0xFF : 0x1FF)) | 1;
    resource->clear = format == RECIPE_R8 ? texel & 0xFF : texel;
    double values[4];
    for (uint32_t i = 0; i < 4; i++) {
        bool is_integer = format == RECIPE_RGBA16_UINT || (recipe_is_depth(format) && i);
        values[i] = (resource->clear >> 8 * i & 0xFF) / (is_integer ? 1.0 : 255.0);
    }
    if (format == RECIPE_R32_UINT || format == RECIPE_BUFFER) {
        values[0] = texel;
        count = 1;
    }
    assert_int_equal(tw_graph_set_clear(graph, tw_id(name), values, count), TW_RESULT_OK);
}

void trial_change_values(trial *both, recipe *frame, uint64_t *seed) {
    tw_graph *graph = rig_graph(both->device);
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        const char *name = tw_format(test_arena(), "p%u", i);
        recipe_pass *pass = &frame->passes.items[i];
        if (test_random(seed, pass->area[2] ? 4 : 16) == 0 && pass->kind == TW_PASS_RASTER &&
            takes_area(rig_program(both->device), pass, name))
            change_area(graph, name, pass, seed);
    }
    // The CPU fills a persistent image at once, and the device in the first frame that uses it.
    for (uint32_t i = 0; i < frame->resource_count; i++)
        if (test_random(seed, 3) == 0 && frame->resources[i].role != RECIPE_PERSISTENT)
            change_clear(graph, tw_format(test_arena(), "r%u", i), &frame->resources[i], seed);
}
