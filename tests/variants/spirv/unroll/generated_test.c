// Random loops draw the same once unrolled.
#include "support/text.h"
#include "tests/variants/spirv/unroll/fixture.h"

#define PICK(generate, list) (list)[test_random(&(generate)->seed, TW_COUNT(list))]

// In each, '@' is the counter, which is within the array in the body. `step` goes before each
// `continue`.
typedef struct loop_shape {
    const char *opening, *step, *closing;
} loop_shape;

static const loop_shape shapes[] = {
    {"for (@ = 0; @ < draw.count; @++) {", "", "}"},
    {"for (@ = 1; @ < draw.count; @ += 2) {", "", "}"},
    {"for (@ = 0; @ < 3; @++) {", "", "}"},
    {"for (@ = 0; @ < 4 && @ < pixel % 6; @++) {", "", "}"},
    {"for (@ = draw.first; @ < draw.count; @++) {", "", "}"},
    {"for (@ = draw.count - 1; @ >= 0; @--) {", "", "}"},
    {"for (@ = draw.count - 1; @ > draw.first; @ -= 2) {", "", "}"},
    {"for (@ = 4; @ > draw.first; @--) {", "", "}"},
    {"@ = 0; while (@ < draw.count) {", "@++;", "@++; }"},
    {"@ = -1; while (++@ < draw.count) {", "", "}"},
    {"@ = 0; while (true) { if (@ == draw.count) break;", "@++;", "@++; }"},
    {"for (float @_ = 0.0; @_ < float(draw.count); @_++) { @ = int(@_);", "", "}"},
    {"for (int @_ = 0; @_ < draw.count - draw.first; @_++) { @ = draw.first + @_;", "", "}"},
    {"for (int @_ = 1; @_ <= draw.count; @_++) { @ = draw.count - @_;", "", "}"},
    {"@ = 0; do {", "", "} while (++@ < draw.count);"},
    {"@ = draw.first; do {", "", "} while (@-- > 0 && !chance(5u));"},
};

static const char *const reads[] = {
    "add(lights[@].color);",
    "add(lights[5 - @].flags);",
    "add(lights[@ / 2].parts[@ & 1]);",
    "add(lights[draw.ids[@]].color);",
    "if (@ + 2 < draw.count) add(lights[@ + 2].color);",
    "{ Light light = lights[@]; kept += light.flags; }",
    "add(shade(@));",
    "if (@ < draw.count) add(lights[draw.count - 1 - @].flags);",
    "kept = kept * 3u + uint(@);",
    "add(kept + table[@]);",
};

static const char *const conditions[] = {
    "chance(2u)",          "chance(4u)", "@ == 2", "@ > draw.first", "(lights[@].flags & 4u) != 0u",
    "@ < 3 && chance(2u)",
};

typedef struct generator {
    uint64_t seed;
    tw_text text;
    uint32_t loops; // so far; each has a counter of its own
} generator;

typedef struct context {
    const loop_shape *shape;
    char counter;
    uint32_t depth, loop_depth;
} context;

static void write_text(generator *generate, context within, const char *text) {
    for (const char *at = text; *at; at++)
        tw_append_bytes(&generate->text, *at == '@' ? &within.counter : at, 1);
    tw_append(&generate->text, "\n");
}

static void write_statements(generator *generate, context within);

static void write_random_loop(generator *generate, context within) {
    within.shape = &PICK(generate, shapes);
    within.counter = (char)('i' + generate->loops++);
    within.loop_depth++;
    write_text(generate, within, within.shape->opening);
    write_statements(generate, within);
    write_text(generate, within, within.shape->closing);
    if (test_random(&generate->seed, 2))
        write_text(generate, within, "add(@);");
}

// Statements that may end in a jump.
static void write_arm(generator *generate, context within) {
    static const char *const endings[] = {"",          "",        "",
                                          "break;",    "break;",  "continue;",
                                          "continue;", "return;", "if (chance(4u)) discard;"};
    write_statements(generate, within);
    const char *ending = PICK(generate, endings);
    if (*ending == 'c')
        write_text(generate, within, within.shape->step);
    write_text(generate, within, ending);
}

static void write_if(generator *generate, context within) {
    write_text(generate, within, tw_format(test_arena(), "if (%s) {", PICK(generate, conditions)));
    write_arm(generate, within);
    if (test_random(&generate->seed, 3) == 0) {
        write_text(generate, within, "} else {");
        write_arm(generate, within);
    }
    write_text(generate, within, "}");
}

static void write_switch(generator *generate, context within) {
    write_text(generate, within, "switch ((result >> 20) % 3u) { case 0u:");
    write_arm(generate, within);
    write_text(generate, within, "break; case 1u:");
    write_arm(generate, within);
    write_text(generate, within, "}");
}

static void write_statements(generator *generate, context within) {
    within.depth++;
    for (uint32_t left = 1 + test_random(&generate->seed, within.depth == 1 ? 4 : 2); left;
         left--) {
        uint32_t choice = test_random(&generate->seed, within.depth * 3 + 6);
        if (choice < 3 && within.depth < 4)
            write_if(generate, within);
        else if (choice == 3 && within.depth < 3)
            write_switch(generate, within);
        else if (choice == 4 && within.loop_depth < 2 && generate->loops < 3)
            write_random_loop(generate, within);
        else
            write_text(generate, within, PICK(generate, reads));
    }
}

static void random_loops_draw_the_same(void **state) {
    (void)state;
    static const char *const entries[] = {"lights", "lights", "{lights: 1}", "{lights: 3}"};
    test_seeds seeds = test_seed_range(16);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        generator generate = {seed, {test_arena()}};
        tw_append(&generate.text, "// seed %u\nint i = 0, j = 0, k = 0; uint kept = 0u;\n", seed);
        write_random_loop(&generate, (context){0});
        tw_append(&generate.text, "add(kept);");
        write_loop("uint shade(int i) { if (chance(3u)) return 1u; return lights[i].flags; }",
                   generate.text.data);
        assert_unrolls_alike(PICK(&generate, entries));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_loops_draw_the_same)};
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
