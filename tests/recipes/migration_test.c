// The recipe for moving a renderer over: every stage draws the old renderer's picture.
#include "examples/recipes/migration/stages.h"
#include "tests/recipes/boxes.h"

// The layer finds hazards only within a command buffer, so two frames share one.
static test_image draw_twice(renderer *r) {
    VkCommandBuffer commands = tw_gpu_begin(&game.gpu);
    tw_gpu_image earlier;
    assert_valid(tw_gpu_create_image(&game.gpu, &game.screen.info, &earlier));
    assert_ok(renderer_draw(r, commands, earlier.image));
    assert_ok(renderer_draw(r, commands, game.screen.image));
    test_image picture = game_submit();
    tw_graph_forget_image(game.graph, earlier.image);
    tw_gpu_destroy_image(&game.gpu, &earlier);
    return picture;
}

static test_image draw_the_old_way(const old_renderer *old) {
    VkCommandBuffer commands = tw_gpu_begin(&game.gpu);
    old_draw_scene(old, commands);
    old_draw_glow(old, commands);
    old_draw_tonemap(old, commands);
    return game_submit();
}

static void check_stage(int stage, const char *platform) {
    print_message("stage %d\n", stage);
    game_open(tw_format(test_arena(), "$RECIPES/migration/stage%d.yaml", stage), platform);
    if (stage < 3) // poison needs a usage that the old renderer's images lack
        game.desc.flags = 0;
    game_start();
    world scene = *boxes_create(false);
    old_renderer old = {game.gpu.device, &scene, 1.5f, {WIDTH, HEIGHT}, game.screen.view};
    old_create(&old);
    test_image wanted = draw_the_old_way(&old);
    assert_between(test_mean_luminance(wanted), 0.3, 0.7);

    // What the old images are left with must not pass for the new frame's work.
    uint32_t object_count = scene.object_count;
    scene.object_count = 0;
    assert_true(test_mean_luminance(draw_the_old_way(&old)) == 0);
    scene.object_count = object_count;

    renderer r = {stage, &old, game.graph};
    assert_ok(renderer_start(&r));
    test_image picture = draw_twice(&r);
    save_picture(picture, "migration");
    assert_int_equal(count_differences(picture, wanted, 1), 0);
    old_destroy(&old);

    renderer_stop(&r);
    boxes_destroy();
    game_close();
}

static void each_stage_draws_the_same_picture(void **platform) {
    for (int stage = 1; stage <= 4; stage++)
        check_stage(stage, *platform);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH_PLATFORM(each_stage_draws_the_same_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
