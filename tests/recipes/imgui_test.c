// The recipe for Dear ImGui, on ImGui's own Vulkan back end.
#include "tests/recipes/game.h"
#include "tests/recipes/menu.h"

#include <string.h>

// On a phone, fog adds a subpass, and so gives `ui` another form.
static const char *const frame =
    "tilewright: 1\n"
    "options: {fog: [false, true], merged: [true, false]}\n"
    "resources:\n"
    "  backbuffer: {import: present}\n"
    "  hdr: {channels: 3, encoding: ufloat, bits: 5}\n"
    "  haze: {channels: 1, clear: 0.5}\n"
    "passes:\n"
    "  - {name: scene, color: [hdr], fullscreen: scene.frag}\n"
    "  - {name: haze, when: fog, color: [haze]}\n"
    "  - {name: fog, when: fog, read: [haze], color: [hdr], blend: add, fullscreen: fog.frag}\n"
    "  - {name: tonemap, read: [hdr], color: [backbuffer], fullscreen: tonemap.frag}\n"
    "  - {name: ui, color: [backbuffer], blend: alpha, merge: $merged}\n";

static void start(const char *platform, tw_backend backend, uint32_t flags) {
    test_run_ok("[ -d starter ] || tilewright init starter");
    test_write("starter/fog.frag", "#version 450\n#include <tw/pass.glsl>\n"
                                   "layout(location = 0) out vec4 color;\n"
                                   "void main() { color = TW_READ(haze).rrrr; }\n");
    game_open(test_write("starter/menu.yaml", frame), platform);
    game.desc.backend = backend;
    game.desc.flags |= flags;
    game_start();
    assert_ok(menu_open(&game.desc, game.gpu.queue, game.graph));
}

static void stop(void) {
    menu_close();
    game_close();
}

static test_image draw(bool pressed) {
    VkCommandBuffer commands = game_begin_frame();
    assert_ok(menu_build(game.graph, game.frame, commands, pressed));
    test_image picture = game_end_frame();
    assert_ok(menu_apply(game.graph));
    return picture;
}

// ImGui takes a few frames to lay a window out and to find what the mouse is over.
static test_image draw_settled(void) {
    draw(false);
    draw(false);
    return draw(false);
}

static void assert_has_menu(test_image picture) {
    uint32_t swatch = 0, text = 0;
    for (uint32_t at = 0; at < WIDTH * HEIGHT; at++) {
        const float *texel = &picture.texels[at * 4];
        const float wanted[3] = {SWATCH_RED, SWATCH_GREEN, SWATCH_BLUE};
        uint32_t x = at % WIDTH, y = at / WIDTH;
        bool matches = true;
        for (int c = 0; c < 3; c++)
            matches &= 255 * texel[c] > wanted[c] - 2.5f && 255 * texel[c] < wanted[c] + 2.5f;
        if (x - SWATCH_X < SWATCH_SIDE && y - SWATCH_Y < SWATCH_SIDE)
            assert_true(matches);
        swatch += matches;
        text += x - 16 < 150 && y - 16 < 90 && test_luminance(texel) > 0.98f;
    }
    assert_between(swatch, SWATCH_SIDE * SWATCH_SIDE, SWATCH_SIDE * SWATCH_SIDE + 50);
    assert_between(text, 250, 700);
}

static void a_click_switches_an_option(void **platform) {
    start(*platform, TW_BACKEND_RENDER_PASS, 0);
    test_image clear = draw_settled();
    save_picture(clear, "imgui");
    assert_has_menu(clear);
    tw_pass_info before = *tw_graph_pass(game.graph, tw_id("ui"));
    draw(true);
    test_image foggy = draw_settled();
    assert_string_equal(tw_graph_option(game.graph, tw_id("fog")), "true");
    assert_has_menu(foggy);
    assert_between(test_share_brighter(foggy, clear, 0.1f), 0.3, 1);
    if (strcmp(*platform, "desktop") != 0) {
        assert_int_equal(game.frame->step_count, 1);
        assert_int_not_equal(tw_graph_pass(game.graph, tw_id("ui"))->subpass, before.subpass);
    }

    game_set_screen(VK_FORMAT_R8G8B8A8_UNORM, 0);
    assert_has_menu(draw(false));
    assert_ok(tw_graph_reload(game.graph, game.pack));
    assert_has_menu(draw(false));
    stop();
}

static void a_pass_that_never_merges_keeps_its_form(void **platform) {
    start(*platform, TW_BACKEND_RENDER_PASS, 0);
    assert_ok(tw_graph_set_options(game.graph, "merged=false"));
    draw_settled();
    uint32_t form = tw_graph_pass(game.graph, tw_id("ui"))->form;
    draw(true);
    assert_has_menu(draw_settled());
    assert_string_equal(tw_graph_option(game.graph, tw_id("fog")), "true");
    assert_int_equal(tw_graph_pass(game.graph, tw_id("ui"))->form, form);
    stop();
}

static void the_menu_stays_upright(void **platform) {
    for (int direct = 0; direct < 2; direct++) {
        start(*platform, TW_BACKEND_RENDER_PASS, direct ? TW_GRAPH_TURN_CALLBACKS : 0);
        test_image upright = draw_settled();
        for (uint32_t turns = 1; turns < 4; turns++) {
            game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, turns);
            test_image picture = draw(false);
            save_picture(picture, "imgui-turned");
            assert_int_equal(game.frame->has_intermediate, !direct);
            assert_has_menu(picture);
            assert_between(count_differences(picture, upright, 4), 0, 40);
        }
        stop();
    }
}

static void the_font_outlives_an_abandoned_frame(void **platform) {
    start(*platform, TW_BACKEND_RENDER_PASS, 0);
    VkCommandBuffer commands = game_begin_frame();
    assert_ok(menu_build(game.graph, game.frame, commands, false));
    assert_has_menu(draw_settled());
    stop();
}

static void dynamic_rendering_is_refused(void **platform) {
    start(*platform, TW_BACKEND_DYNAMIC, 0);
    VkCommandBuffer commands = game_begin_frame();
    assert_int_equal(menu_build(game.graph, game.frame, commands, false),
                     TW_RESULT_INVALID_ARGUMENT);
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_PLATFORM(a_click_switches_an_option),
        ON_PLATFORM(a_pass_that_never_merges_keeps_its_form, "android"),
        ON_PLATFORM(the_menu_stays_upright, "android"),
        ON_PLATFORM(the_font_outlives_an_abandoned_frame, "android"),
        ON_PLATFORM(dynamic_rendering_is_refused, "desktop")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
