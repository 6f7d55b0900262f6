// Each way of writing a light loop draws the same once unrolled, and reads at fixed offsets.
#include "tests/variants/spirv/unroll/fixture.h"

typedef struct form {
    const char *name, *body;
    const char *functions;
    uint32_t loops, dynamic_indices; // that are left
} form;

#define EACH "for (int i = 0; i < draw.count; i++) "
#define USE "add(lights[i].color);"

static const form forms[] = {
    {"for", EACH USE},
    {"uint", "for (uint i = 0u; i != uint(draw.count); ++i) " USE},
    {"while", "int i = 0; while (i < draw.count) { " USE " i += 1; }"},
    {"do", "int i = 0; do { " USE " } while (++i < draw.count); add(i);"},
    {"endless", "for (int i = 0;; i++) { if (i >= draw.count) break; " USE " }"},
    {"step in the index", "int i = 0; while (i < draw.count) add(lights[i++].color); add(i);"},
    {"constant bound", "for (int i = 0; i < 4; i++) { if (i < draw.count) " USE " }"},
    {"two bounds", "for (int i = 0; i < 5 && i < draw.count; i++) " USE},
    {"clamped bound", "for (int i = 0; i < min(draw.count, 3); i++) " USE},
    {"bound by pixel", "for (int i = 0; i < pixel % 7; i++) " USE},
    {"read in the test",
     "for (int i = 0; i < draw.count && lights[i].flags % 5u != 0u; i++) add(i);"},
    {"down", "for (int i = draw.count - 1; i >= 0; i--) " USE},
    {"down, unsigned", "for (uint i = uint(draw.count); i > 0u; i--) add(lights[i - 1u].color);"},
    {"down, in the test", "for (uint i = uint(draw.count); i-- > 0u;) " USE},
    {"down from a constant", "for (int i = 5; i >= draw.count; i--) " USE},
    {"from one", "for (int i = 1; i < draw.count; i++) " USE},
    {"from a uniform", "for (int i = draw.first; i < draw.count; i++) " USE},
    {"by two", "for (int i = draw.first; i < draw.count; i += 2) " USE},
    {"pairs", "for (int i = 0; i < draw.count / 2; i++) add(lights[2 * i].color - lights[2 * i + "
              "1].flags);"},
    {"neighbours",
     "for (int i = 0; i + 1 < draw.count; i++) add(lights[i].color - lights[i + 1].color);"},
    {"mirrored", EACH "add(lights[5 - i].color);"},
    {"fetched ahead",
     "uint next = lights[0].color; " EACH "{ add(next); next = lights[i + 1].color; }"},
    {"two counters", "for (int n = draw.count, i = 0; n > 0; n--, i++) { " USE " add(n); }"},
    {"break", "int i; for (i = 0; i < draw.count; i++) { if (chance(3u)) break; " USE " } add(i);"},
    {"continue", EACH "{ if (chance(3u)) continue; " USE " }"},
    {"continue in a while",
     "int i = 0; while (i < draw.count) { if (chance(3u)) { add(1); i++; continue; } " USE
     " i++; }",
     .loops = 1},
    {"continue, then break",
     EACH "{ add(i); if (chance(3u)) continue; " USE " if (chance(4u)) break; add(2); }",
     .loops = 1},
    {"return", EACH "{ " USE " if (chance(4u)) return; }"},
    {"discard", EACH "{ " USE " if (chance(8u)) discard; }"},
    {"always breaks", EACH "{ " USE " break; }", .loops = 1},
    {"switch",
     EACH "{ switch ((lights[i].flags + result) % 5u) { case 0u: continue; case 1u: add(1); "
          "case 2u: break; case 3u: return; default: add(3); } " USE " }"},
    {"inner loop", EACH "{ for (int j = 0; j < pixel % 3; j++) add(j); " USE " }", .loops = 6},
    {"inner array", EACH "for (int j = 0; j < 2; j++) add(lights[i].parts[j]);"},
    {"outer loop", "for (int j = 0; j < pixel % 3; j++) " EACH USE, .loops = 1},
    {"grid", "for (int y = 0; y < draw.count / 3; y++) for (int x = 0; x < 3; x++) add(lights[y * "
             "3 + x].color);"},
    {"two loops", "int i = 0; for (; i < draw.first; i++) " USE
                  " for (; i < draw.count; i++) add(lights[i].flags);"},
    {"struct copy", EACH "{ Light light = lights[i]; add(light.color + light.parts[1]); }"},
    {"index to a function", EACH "add(shade(i));",
     "uint shade(int i) { if (lights[i].flags < result) return 3u; return lights[i].color; }"},
    {"element to a function", EACH "shade(lights[i]);",
     "void shade(Light light) { add(light.flags); }"},
    {"loop in a function", "add(find(2u)); add(find(3u));",
     "int find(uint n) { " EACH "{ " USE " if (chance(n)) return i; } return -1; }"},
    {"global counter", "for (i = 0; i < draw.count; i++) shade();",
     "int i; void shade() { " USE " }"},
    {"array to a function", "shade(lights, draw.count);",
     "void shade(Light list[6], int n) { for (int i = 0; i < n; i++) add(list[i].parts[1]); }"},
    {"array copy", "Light list[6] = lights; list[1].color = result; " EACH "add(list[i].color);"},
    {"from the last", EACH "{ if (chance(3u)) break; add(lights[draw.count - 1 - i].color); }"},
    {"window", "for (int i = 0; i < draw.count - draw.first; i++) { add(i); if (chance(2u)) "
               "add(lights[draw.first + i].color); else add(lights[draw.first + i].flags); }"},
    {"window of pairs",
     "for (uint i = 0u; i < uint(draw.count - draw.first) / 2u; i++) "
     "add(lights[draw.first + 2u * i].color - lights[draw.first + 2u * i + 1u].flags);"},
    {"window in a loop",
     "for (int j = 0; j <= draw.first; j++) for (int i = 0; i < draw.count - j; i++) "
     "add(lights[i + j].color);"},
    {"float", "for (float x = 0.0; x < float(draw.count); x++) { add(lights[int(x)].color); "
              "if (chance(4u)) break; add(lights[int(x)].flags + uint(x * 1.5)); }"},
    {"float, down",
     "for (float x = 5.0; x >= float(draw.count); x -= 1.0) add(lights[uint(x)].color);"},
    {"flag",
     "int i = 0; for (bool go = draw.count > 0; go; go = ++i < draw.count && !chance(4u)) " USE},
    {"counter in a struct",
     "for (Walk at = Walk(0, draw.count); at.i < at.end; at.i++) add(lights[at.i].color);",
     "struct Walk { int i, end; };"},
    {"return from an inner loop", "add(find());",
     "int find() { " EACH "for (int j = 0; j < 2; j++) "
     "{ add(lights[i].parts[j]); if (chance(5u)) return i; } return -1; }"},
    {"ids in bytes",
     "for (int i = 0; i < draw.count - 2; i++) add(lights[bitfieldExtract(table[0], 8 * i, 8) % "
     "6u].color);",
     .dynamic_indices = 4},
    {"ids from push constants", EACH "add(lights[draw.ids[i]].color);", .dynamic_indices = 6},
    // These may make more trips than there are lights, so a loop must stay for the rest.
    {"guarded read", "for (int i = 0; i < draw.count * 2; i++) { add(i); if (i < 6) " USE " }",
     .loops = 1},
    {"guarded read, down",
     "for (int i = draw.count * 2; i >= 0; i--) { add(i); if (i < 6) " USE " }", .loops = 1},
    {"triangle",
     EACH "for (int j = i + 1; j < draw.count; j++) add(lights[i].color - lights[j].color);",
     .loops = 2},
    {"wrapped", "for (int i = 0; i < draw.count * 2; i++) add(lights[i % 6].color);", .loops = 1,
     .dynamic_indices = 1},
    // These have no counter, and their offsets are the same for the whole draw as they are.
    {"half steps",
     "for (float x = 0.0; x < float(draw.count); x += 0.5) add(lights[int(x)].color);", .loops = 1,
     .dynamic_indices = 1},
    {"mask",
     "for (int m = (1 << draw.count) - 1; m != 0; m &= m - 1) add(lights[findLSB(m)].color);",
     .loops = 1, .dynamic_indices = 1},
};

static void draws_the_same(void **state) {
    const form *loop = *state;
    write_loop(loop->functions ? loop->functions : "", loop->body);
    tw_spirv_counts counts = assert_unrolls_alike("lights");
    assert_int_equal(counts.loops, loop->loops);
    assert_int_equal(counts.dynamic_indices, loop->dynamic_indices);
}

static void draws_the_same_past_a_limit(void **state) {
    (void)state;
    static const char *const bodies[] = {
        EACH "{ if (chance(3u)) continue; " USE " if (chance(5u)) break; }",
        "int i; for (i = draw.count - 1; i >= 0; i--) { " USE " if (chance(5u)) break; } add(i);",
        EACH "add(lights[draw.ids[i]].color);",
    };
    for (size_t i = 0; i < TW_COUNT(bodies); i++) {
        write_loop("", bodies[i]);
        tw_spirv_counts two = assert_unrolls_alike("{lights: 2}");
        tw_spirv_counts four = assert_unrolls_alike("{lights: 4}");
        assert_int_equal(two.loops, 1);
        assert_true(two.instructions < four.instructions);
        assert_int_equal(assert_unrolls_alike("{lights: 6}").loops, 0);
    }
}

// Without this, equal pictures would prove nothing.
static void each_light_shows(void **state) {
    (void)state;
    write_loop("", EACH USE);
    picture drawn = render(build_loop("lights", (tw_build_options){0}).build->modules.items[0]);
    for (uint32_t count = 1; count <= LIGHT_COUNT; count++)
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++)
            assert_int_not_equal(drawn.rows[count][x], drawn.rows[count - 1][x]);
}

int main(void) {
    struct CMUnitTest tests[TW_COUNT(forms) + 2] = {cmocka_unit_test(each_light_shows),
                                                    cmocka_unit_test(draws_the_same_past_a_limit)};
    for (size_t i = 0; i < TW_COUNT(forms); i++)
        tests[i + 2] =
            (struct CMUnitTest){forms[i].name, draws_the_same, .initial_state = (void *)&forms[i]};
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
