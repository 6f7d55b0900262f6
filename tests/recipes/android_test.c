// The recipe for Android, on a mock of its window system.
#include "examples/recipes/android/display.h"
#include "tests/recipes/phone.h"

enum { POLL_FRAMES = 30 };

static display screen;
static char windows[2];

// What `tilewright run` draws upright at the size that the viewer sees.
static test_image wanted_picture(void) {
    uint32_t rows = PANEL_HEIGHT - phone.covered_rows;
    const char *extent = phone.quarter_turns % 2
                             ? tw_format(test_arena(), "%ux%u", rows, PANEL_WIDTH)
                             : tw_format(test_arena(), "%ux%u", PANEL_WIDTH, rows);
    test_run_ok("[ -f %s.png ] || tilewright run out.pack --extent %s -o %s.png", extent, extent,
                extent);
    return test_read_png(tw_format(test_arena(), "%s.png", extent));
}

// The system gives a window before the event, and takes it after.
static void open_window(int which) {
    phone.window = (struct ANativeWindow *)&windows[which];
    display_set_window(&screen, phone.window);
}

static void close_window(void) {
    display_set_window(&screen, NULL);
    assert_int_equal(phone.surfaces + phone.swapchains, 0);
    phone.window = NULL;
}

static void start(uint32_t flags) {
    test_run_ok("[ -d starter ] || tilewright init starter");
    game_open("starter/frame.yaml", "android");
    game.desc.output = NULL;
    game.desc.flags = flags;
    game.desc.frames_in_flight = FRAMES_IN_FLIGHT;
    game_start();
    const tw_gpu *gpu = &game.gpu;
    screen = (display){gpu->instance, gpu->physical_device, gpu->device,
                       gpu->queue,    gpu->queue_family,    game.graph};
    phone = (phone_state){0};
    assert_vulkan(display_create(&screen));
    assert_int_equal(display_draw(&screen), VK_NOT_READY);
    open_window(0);
}

static void stop(void) {
    display_destroy(&screen);
    assert_int_equal(phone.surfaces + phone.swapchains, 0);
    game_close();
}

static void draw(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t presents = phone.presents;
        VkResult result = display_draw(&screen);
        assert_ok(TW_RESULT_OK);
        assert_valid(true);
        assert_int_equal(result, phone.presents > presents ? VK_SUCCESS : VK_NOT_READY);
    }
}

static void assert_shown_after(uint32_t tries) {
    draw(tries - 1);
    assert_vulkan(display_draw(&screen));
    assert_false(phone.compositor_works);
    assert_between(count_differences(phone.shown, wanted_picture(), 4), 0, 10);
}

static void the_picture_turns_with_the_phone(void **state) {
    (void)state;
    for (int direct = 0; direct < 2; direct++) {
        start(direct ? TW_GRAPH_TURN_CALLBACKS : 0);
        assert_shown_after(1);
        const uint32_t turns[] = {1, 3, 2, 0};
        for (size_t i = 0; i < TW_COUNT(turns); i++) {
            phone.quarter_turns = turns[i];
            assert_shown_after(2);
            save_picture(phone.shown, tw_format(test_arena(), "android-%u", turns[i]));
        }
        assert_shown_after(POLL_FRAMES + 1);
        assert_int_equal(phone.made_swapchains, 1 + TW_COUNT(turns));
        stop();
    }
}

static void an_older_phone_is_polled(void **state) {
    (void)state;
    start(0);
    phone.is_silent = true;
    assert_shown_after(1);
    phone.quarter_turns = 2;
    assert_shown_after(POLL_FRAMES);
    phone.covered_rows = 32;
    assert_shown_after(POLL_FRAMES);
    stop();
}

static void the_graph_outlives_its_window(void **state) {
    (void)state;
    start(0);
    assert_shown_after(1);
    uint32_t compiled = statistics_of(game.graph).compiled_pipelines;
    close_window();
    assert_int_equal(display_draw(&screen), VK_NOT_READY);

    phone.covered_rows = PANEL_HEIGHT;
    open_window(1);
    assert_int_equal(display_draw(&screen), VK_NOT_READY);
    phone.covered_rows = 0;
    assert_shown_after(1);
    assert_int_equal(statistics_of(game.graph).compiled_pipelines, compiled);
    stop();
}

static void it_recovers_from_a_failure_of_each_call(void **state) {
    (void)state;
    start(0);
    for (uint32_t call = 1; call <= 12; call++) {
        phone.quarter_turns = call % 4; // so that the failure may meet a new swapchain too
        *(call <= 6 ? &phone.calls_to_loss : &phone.calls_to_expiry) = (call - 1) % 6 + 1;
        assert_shown_after(5);
        assert_int_equal(phone.calls_to_loss + phone.calls_to_expiry, 0);
    }
    stop();
}

static void it_recovers_from_any_run_of_events(void **state) {
    (void)state;
    start(0);
    test_seeds seeds = test_seed_range(6);
    for (uint64_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        for (int event = 0; event < 12; event++) {
            uint32_t amount = test_random(&seed, 4);
            switch (test_random(&seed, 4)) {
            case 0:
                phone.quarter_turns = amount;
                break;
            case 1:
                phone.calls_to_loss = 1 + amount;
                break;
            case 2:
                phone.calls_to_expiry = 1 + amount;
                break;
            default:
                close_window();
                draw(amount);
                open_window(event % 2);
            }
            draw(test_random(&seed, 3));
        }
        assert_shown_after(6);
    }
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_picture_turns_with_the_phone),
                                       cmocka_unit_test(an_older_phone_is_polled),
                                       cmocka_unit_test(the_graph_outlives_its_window),
                                       cmocka_unit_test(it_recovers_from_a_failure_of_each_call),
                                       cmocka_unit_test(it_recovers_from_any_run_of_events)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
