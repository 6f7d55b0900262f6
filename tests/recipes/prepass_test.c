// The recipe for a depth prepass.
#include "examples/recipes/prepass/prepass.h"
#include "tests/recipes/boxes.h"

#include <math.h>

static prepass_renderer renderer;
static VkQueryPool queries;

static void sunlight(const hit *at, float light[3]) {
    float facing = fmaxf(dot(at->normal, (float[]){0.36f, 0.8f, 0.48f}), 0);
    light[0] = light[1] = light[2] = 0.2f + 0.8f * facing;
}

static tw_result count_shading(void *user, const tw_pass_context *context) {
    vkCmdBeginQuery(context->commands, queries, 0, VK_QUERY_CONTROL_PRECISE_BIT);
    tw_result result = draw_world_pass(user, context);
    vkCmdEndQuery(context->commands, queries, 0);
    return result;
}

// `shaded` gets the fragments that the forward pass wrote.
static test_image draw(const char *options, uint32_t *shaded) {
    assert_ok(tw_graph_set_options(game.graph, options));
    vkCmdResetQueryPool(game_begin_frame(), queries, 0, 1);
    test_image picture = game_end_frame();
    assert_vulkan(vkGetQueryPoolResults(game.gpu.device, queries, 0, 1, sizeof *shaded, shaded,
                                        sizeof *shaded, VK_QUERY_RESULT_WAIT_BIT));
    return picture;
}

static void the_same_picture_is_shaded_once_a_pixel(void **platform) {
    game_open("$RECIPES/prepass/frame.yaml", *platform);
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .features.occlusionQueryPrecise = VK_TRUE};
    game_replace_device(&features, game.gpu.api_version);
    VkQueryPoolCreateInfo pool = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryCount = 1};
    assert_vulkan(vkCreateQueryPool(game.gpu.device, &pool, NULL, &queries));
    game.desc.flags |= TW_GRAPH_TURN_CALLBACKS;
    game_start();
    assert_ok(prepass_start(&renderer, game.graph, boxes_create(true)));
    assert_ok(
        tw_graph_set_callback(game.graph, tw_id("forward"), count_shading, &renderer.forward));
    test_image wanted = cast_picture(sunlight);
    uint32_t covered = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        covered += wanted.texels[i * 4] > 0;

    for (uint32_t turns = 0; turns < 2; turns++) {
        game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, turns);
        uint32_t compiled = statistics_of(game.graph).compiled_pipelines, with, without;
        test_image picture = draw("prepass=true", &with);
        save_picture(picture, "prepass");
        assert_int_equal(game.frame->step_count, 1);
        assert_between(count_differences(picture, wanted, 1), 0, 30);
        assert_between(count_differences(picture, draw("prepass=false", &without), 0), 0, 2);
        assert_between(with, 0.99 * covered, 1.01 * covered);
        assert_between(without, 1.2 * covered, 3 * covered);
        assert_int_equal(statistics_of(game.graph).compiled_pipelines, compiled);
    }
    vkDestroyQueryPool(game.gpu.device, queries, NULL);
    boxes_destroy();
    game_close();
}

static void it_works_with_reversed_z(void **platform) {
    test_run_ok("cp -r \"$SOURCE/examples/recipes\" . && sed -i "
                "'s/\\[surface]}/[surface], state: {depth_compare: greater_or_equal}}/' "
                "recipes/prepass/frame.yaml");
    game_open("recipes/prepass/frame.yaml", *platform);
    game.desc.options = "prepass=false";
    game_start();
    world scene = *boxes_create(true);
    for (int z = 2; z < 16; z += 4)
        scene.camera[z] = scene.camera[z + 1] - scene.camera[z];
    assert_ok(prepass_start(&renderer, game.graph, &scene));
    test_image wanted = cast_picture(sunlight);
    assert_between(count_differences(game_draw(), wanted, 1), 0, 30);
    assert_ok(tw_graph_set_options(game.graph, "prepass=true"));
    assert_between(count_differences(game_draw(), wanted, 1), 0, 30);
    boxes_destroy();
    game_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH_PLATFORM(the_same_picture_is_shaded_once_a_pixel),
                                       ON_PLATFORM(it_works_with_reversed_z, "adreno-640")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
