// Every example draws the same upright picture however the phone is held.
#include "tests/examples/example.h"

static void it_is_upright_at_every_rotation(void **state) {
    const example *shown = *state;
    test_image upright = example_draw(*shown, "");
    assert_between(test_mean_luminance(upright), 0.02, 0.98);
    for (int degrees = 90; degrees < 360; degrees += 90) {
        test_image turned =
            example_draw(*shown, tw_format(test_arena(), "--rotate %d --validate", degrees));
        // A triangle's edge through a pixel's centre falls to another side once it is turned.
        assert_between(test_share_brighter(turned, upright, 0.01F) +
                           test_share_brighter(upright, turned, 0.01F),
                       0, 0.001);
    }
}

int main(void) {
    static example examples[] = {{"deferred", "mali-g76"},
                                 {"dungeon", "android"},
                                 {"harbor", "apple-m1"},
                                 {"openworld", "adreno-640", .frames = 2}};
    struct CMUnitTest tests[TW_COUNT(examples)];
    for (size_t i = 0; i < TW_COUNT(examples); i++)
        tests[i] = (struct CMUnitTest){examples[i].name, it_is_upright_at_every_rotation,
                                       .initial_state = &examples[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
