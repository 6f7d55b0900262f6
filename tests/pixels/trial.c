#include "tests/pixels/trial.h"

#include "tests/pixels/gates.h"
#include "tests/testing.h"

const char *write_recipe(const recipe *frame) {
    tw_arena *arena = test_arena();
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].kind != TW_PASS_COPY)
            test_write(recipe_shader_name(arena, frame, i), recipe_shader(arena, frame, i));
    return test_write("frame.yaml", recipe_yaml(arena, frame));
}

trial trial_start(const recipe *frame, const rig_options *options) {
    return (trial){frame, rig_start(write_recipe(frame), options, TRIAL_EXTENT),
                   evaluation_start(test_arena(), frame, TRIAL_EXTENT)};
}

static void set_skip(tw_graph *graph, char letter, uint32_t number, bool skipped) {
    tw_pass_id id = tw_id(tw_format(test_arena(), "%c%u", letter, number));
    assert_int_equal(tw_graph_skip_pass(graph, id, skipped), TW_RESULT_OK);
}

static void set_gates(tw_graph *graph, const recipe *frame, uint32_t choice) {
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        const recipe_pass *pass = &frame->passes.items[i];
        if (pass->skippable)
            set_skip(graph, 'p', i, recipe_skips_pass(choice, i));
        if (pass->group)
            set_skip(graph, 'g', pass->group, recipe_skips_group(choice, pass->group));
    }
    if (recipe_turns(frame, choice) != TW_NONE)
        assert_int_equal(tw_graph_set_turns(graph, tw_id("n"), recipe_turns(frame, choice)),
                         TW_RESULT_OK);
}

void trial_frame(trial *both, uint64_t setting, uint32_t choice) {
    tw_graph *graph = rig_graph(both->device);
    for (uint32_t i = 0; i < both->frame->option_count; i++)
        assert_int_equal(tw_graph_set_option(graph, tw_id(tw_format(test_arena(), "o%u", i)),
                                             (uint32_t)(setting >> i & 1)),
                         TW_RESULT_OK);
    set_gates(graph, both->frame, choice);
    rig_record(both->device);
    evaluate_frame(both->reference, setting, choice);
}

void trial_resize(trial *both, VkExtent2D extent, rig_screen screen) {
    rig_resize(both->device, extent, screen);
    evaluation_resize(both->reference, extent);
}

void trial_rescale(trial *both, bool lowered) {
    float value = lowered ? 0.75F * RECIPE_LOWERED / 100 : 0.75F;
    assert_int_equal(tw_graph_set_scale(rig_graph(both->device), tw_id("scene"), value),
                     TW_RESULT_OK);
    evaluation_rescale(both->reference, lowered);
}

static const char *difference_in(trial *both, uint32_t index) {
    const char *name = tw_format(test_arena(), "r%u", index);
    const cpu_image *wanted = &both->reference->images[index];
    const uint32_t *found = rig_look(both->device, name);
    if (!found)
        return wanted->written ? tw_format(test_arena(), "the plan lacks %s", name) : NULL;
    for (uint32_t i = 0; i < evaluation_texel_count(both->reference, index, 0); i++)
        if (found[i] != wanted->texels[0][i])
            return tw_format(test_arena(), "texel %u of %s is %08X, and should be %08X", i, name,
                             found[i], wanted->texels[0][i]);
    return NULL;
}

// The present image comes last, since a fault shows there too, further from its cause.
const char *trial_difference(trial *both) {
    rig_finish(both->device);
    const char *difference = NULL;
    for (uint32_t i = 1; i < both->frame->resource_count && !difference; i++) {
        recipe_role role = both->frame->resources[i].role;
        if (role != RECIPE_TEMPORARY && role != RECIPE_PERSISTENT)
            difference = difference_in(both, i);
    }
    return difference ? difference : difference_in(both, 0);
}

void trial_compare(trial *both) {
    const char *difference = trial_difference(both);
    if (difference) {
        rig_stop(both->device);
        fail_msg("%s", difference);
    }
}
