// The recipe for a shadow atlas, against rays cast to each light.
#include "examples/recipes/atlas/shadows.h"
#include "tests/recipes/boxes.h"

#include <math.h>
#include <string.h>

enum { LIGHT_COUNT = 6 };
// Shadow maps and rays disagree only along the edges of shadows.
#define assert_shows(picture, wanted) \
    assert_between(count_differences(picture, wanted, 6), 0, 0.02 * WIDTH * HEIGHT)

static shadow_renderer renderer;
static uint32_t shining; // a bit for each light that the reference has

static void place_light(uint32_t i, float angle) {
    static const VkRect2D tiles[LIGHT_COUNT] = {
        {{0, 0}, {1024, 1024}},    {{1024, 0}, {512, 512}},  {{1536, 0}, {512, 512}},
        {{1024, 512}, {768, 512}}, {{0, 1024}, {512, 1024}}, {{1536, 1536}, {512, 512}}};
    viewpoint from = {{4 * cosf(angle), 4, 4 * sinf(angle)},
                      {cosf(angle + 1), 0, sinf(angle + 1)},
                      {0.55f, 0.55f}};
    light *placed = &renderer.lights[i];
    *placed = (light){.tile = tiles[i], .color = {0.2f, 0.2f, 0.2f}};
    placed->color[i % 3] = 0.6f;
    memcpy(placed->position, from.eye, sizeof from.eye);
    view_matrix(&from, placed->view);
    renderer.stale[i] = true;
}

static void spot_lights(const hit *at, float sum[3]) {
    sum[0] = sum[1] = sum[2] = 0.03f;
    for (uint32_t i = 0; i < LIGHT_COUNT; i++) {
        const light *from = &renderer.lights[i];
        float clip[4], toward[3];
        for (int row = 0; row < 4; row++) {
            const float *column = from->view + row;
            clip[row] = dot((float[]){column[0], column[4], column[8]}, at->position) + column[12];
        }
        for (int c = 0; c < 3; c++)
            toward[c] = from->position[c] - at->position[c];
        float cone = 1 - (clip[0] * clip[0] + clip[1] * clip[1]) / (clip[3] * clip[3]);
        float facing = dot(at->normal, toward) / sqrtf(dot(toward, toward));
        if (!(shining >> i & 1) || cone <= 0 || facing <= 0 || cast_ray(at->position, toward).seen)
            continue;
        for (int c = 0; c < 3; c++)
            sum[c] += from->color[c] * cone * facing;
    }
}

static test_image cast_with(uint32_t lights) {
    shining = lights;
    return cast_picture(spot_lights);
}

static test_image draw(uint32_t wanted_tiles) {
    game_begin_frame();
    assert_ok(shadows_update(&renderer, game.graph, game.frame));
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < MAX_UPDATES; i++)
        tiles += tw_graph_pass(game.graph, renderer.tiles[i])->runs;
    assert_int_equal(tiles, wanted_tiles);
    return game_end_frame();
}

static void start(const char *platform) {
    game_open("$RECIPES/atlas/frame.yaml", platform);
    game_start();
    assert_ok(shadows_start(&renderer, game.graph, boxes_create(false)));
    assert_int_equal(statistics_of(game.graph).compiled_pipelines, 2);
    renderer.light_count = LIGHT_COUNT;
    for (uint32_t i = 0; i < LIGHT_COUNT; i++)
        place_light(i, (float)i * 1.05f + 0.3f);
}

static void stop(void) {
    boxes_destroy();
    game_close();
}

static void only_stale_tiles_are_drawn(void **platform) {
    start(*platform);
    assert_shows(draw(4), cast_with(0xF));
    test_image all = draw(2);
    save_picture(all, "atlas");
    assert_shows(all, cast_with(0x3F));
    assert_int_equal(count_differences(draw(0), all, 0), 0);

    place_light(3, 0.9f);
    test_image moved = draw(1);
    assert_shows(moved, cast_with(0x3F));
    assert_between(count_differences(moved, all, 6), 0.1 * WIDTH * HEIGHT, WIDTH * HEIGHT);

    // The atlas has a size of its own, so a new screen costs no tiles.
    game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, 1);
    assert_between(count_differences(draw(0), moved, 1), 0, 20);

    renderer.light_count = 2;
    assert_shows(draw(0), cast_with(0x3));
    stop();
}

static void lost_tiles_are_drawn_again(void **platform) {
    start(*platform);
    draw(4);
    test_image all = draw(2);

    assert_ok(tw_graph_reload(game.graph, game.pack));
    draw(4);
    assert_int_equal(count_differences(draw(2), all, 0), 0);

    // This frame takes the light as drawn, and is then never recorded.
    place_light(0, 2.0f);
    game_begin_frame();
    assert_ok(shadows_update(&renderer, game.graph, game.frame));
    draw(4);
    assert_shows(draw(2), cast_with(0x3F));
    stop();
}

static void busy_lights_starve_no_other(void **platform) {
    start(*platform);
    draw(4);
    memset(renderer.stale, true, MAX_UPDATES);
    assert_shows(draw(4), cast_with(0x3F));
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH_PLATFORM(only_stale_tiles_are_drawn),
                                       ON_PLATFORM(lost_tiles_are_drawn_again, "adreno-640"),
                                       ON_PLATFORM(busy_lights_starve_no_other, "android")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
