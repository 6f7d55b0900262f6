// SPIR-V that is compiled already.
#include "support/files.h"
#include "tests/variants/drawing.h"
#include "tests/variants/fixture.h"

#include <string.h>

#define LEVEL "LEVEL: {values: [10, 77], specialization: true}"
#define FRAME(fragment)                                                                 \
    WITH_SCREEN "  g: {format: R8G8B8A8_UNORM}\n"                                       \
                "shaders: {s: {fragment: " fragment ", keywords: {" LEVEL "}}}\n"       \
                "passes:\n  - {name: paint, color: [g], fullscreen: paint.spv}\n"       \
                "  - {name: show, read: [{resource: g, binds: own}], color: [screen], " \
                "fullscreen: s, keywords: {LEVEL: 77}}\n"

static int compile_modules(void **state) {
    (void)state;
    write_glsl("paint.frag",
               "layout(location = 0) out vec4 o;\n"
               "void main() { o = vec4(floor(gl_FragCoord.xy) * vec2(20, 30), 0, 255) / 255; }\n");
    write_glsl("show.frag",
               "layout(input_attachment_index = 0, binding = 0) uniform subpassInput own;\n"
               "layout(constant_id = 4) const int LEVEL = 1;\n"
               "struct Pair { vec4 v[2]; };\n"
               "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 o;\n"
               "vec4 raised(Pair p) {\n"
               "    for (int i = 0; i < 2; i++) if (p.v[i].a > uv.x) return p.v[i] + vec4(0, 0, "
               "LEVEL, 0) / 255;\n"
               "    discard;\n}\n"
               "void main() { o = raised(Pair(vec4[2](vec4(0), subpassLoad(own)))); }\n");
    write_glsl("other.vert", "layout(location = 0) in vec4 p;\nlayout(location = 0) out vec4 q;\n"
                             "layout(binding = 1) uniform U { mat4 m; };\n"
                             "void main() { gl_Position = q = m * p; }\n");
    test_run_ok("glslc -O paint.frag -o paint.spv &&"
                "glslc show.frag -o show.spv && glslc other.vert -o other.spv &&"
                "glslangValidator -V -e Shade --source-entrypoint main show.frag -o named.spv &&"
                "glslangValidator -V -e Paint --source-entrypoint main paint.frag -o second.spv &&"
                "spirv-link --target-env vulkan1.0 other.spv named.spv second.spv -o all.spv");
    return 0;
}

static void gradient(uint32_t x, uint32_t y, int *color) {
    color[0] = 20 * (int)x;
    color[1] = 30 * (int)y;
    color[2] = 77;
}

static void save(const char *name, const void *bytes, size_t size) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_true(tw_write_file(&diagnostics, test_path(name), bytes, size));
}

static void it_is_specialized_bound_and_drawn(void **state) {
    (void)state;
    assert_pixels(draw_frame(FRAME("show.spv"), "-p desktop --depfile d --header h.h", ""),
                  gradient);
    assert_contains(test_read(test_path("d"), NULL), "show.spv");
    assert_pixels(draw_frame(FRAME("{file: all.spv, entry: Shade}"), "-p mali-g76", "--rotate 90"),
                  gradient);
    const tw_hash plain = hash_build(build_ok(FRAME("show.spv")));
    build_ok(FRAME("named.spv"));
    size_t size = 0;
    char *bytes = test_read(test_path("show.spv"), &size);
    for (char *word = bytes; word < bytes + size; word += 4)
        memcpy(word, (char[]){word[3], word[2], word[1], word[0]}, 4);
    save("swapped.SPV", bytes, size);
    assert_same_hash(hash_build(build_ok(FRAME("swapped.SPV"))), plain);
}

static void a_module_without_names_has_a_header(void **state) {
    (void)state;
    test_write("s.yaml", "tilewright: 1\nshaders: {s: {vertex: bare.spv}}\n");
    test_write(
        "use.c",
        "#include \"h.h\"\nint bound = H_BINDING_S_SET0_BINDING1, in = H_LOCATION_S_INPUT0;\n");
    test_run_ok("glslc -O other.vert -o bare.spv && "
                "tilewright compile s.yaml -p android -o s.pack --header h.h && cc -c use.c");
}

static void mistakes_have_clear_errors(void **state) {
    (void)state;
    test_run_ok("head -c 17000000 /dev/zero >huge.spv && head -c 202 show.spv >cut.spv && "
                "head -c 200 show.spv >short.spv && : >empty.spv && cp show.frag text.spv && "
                "glslc --target-env=vulkan1.3 paint.frag -o new.spv");
    static const char *const cases[][2] = {
        {"fragment: show.spv, keywords: {FOG: flag}", "macro-for-spirv"},
        {"fragment: show.spv, defines: {FOG: 1}", "macro-for-spirv"},
        {"vertex: other.vert, fragment: show.spv, keywords: {LEVEL: [1, 2]}", "macro-for-spirv"},
        {"fragment: paint.spv, keywords: {" LEVEL "}", "no-such-constant"},
        {"fragment: other.spv", "no-entry-point"},
        {"fragment: all.spv", "no-entry-point"},
        {"fragment: {file: show.spv, entry: Shade}", "no-entry-point"},
        {"fragment: new.spv", "spirv-too-new"},
        {"fragment: short.spv", "invalid-spirv"},
        {"fragment: huge.spv", "unreadable-spirv"},
        {"fragment: cut.spv", "unreadable-spirv"},
        {"fragment: empty.spv", "unreadable-spirv"},
        {"fragment: text.spv", "unreadable-spirv"},
        {"fragment: missing.spv", "unreadable-spirv"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const built made = build_with("android", (tw_build_options){0},
                                      tw_format(test_arena(), "shaders: {s: {%s}}", cases[i][0]));
        assert_reported(made.diagnostics, cases[i][1]);
        assert_null(made.build);
    }
}

// Both pass the validator.
static void odd_modules_are_taken(void **state) {
    (void)state;
    test_run_ok(
        "spirv-dis --raw-id show.spv | sed -E '0,/(OpBranchConditional %%[0-9]+) (%%[0-9]+) "
        ".*/s//\\1 \\2 \\2/' | "
        "spirv-as --target-env vulkan1.0 - -o one-way.spv && ! cmp -s show.spv one-way.spv");
    build_ok(FRAME("one-way.spv"));
    size_t size = 0;
    char *bytes = test_read(test_path("show.spv"), &size), *name = bytes;
    while (memcmp(name, "main", sizeof "main") != 0)
        name += sizeof(uint32_t);
    name[2 * sizeof(uint32_t) - 1] = '?'; // after the end of the entry point's name
    save("padded.spv", bytes, size);
    const tw_hash plain = hash_build(build_ok(FRAME("show.spv")));
    assert_same_hash(hash_build(build_ok(FRAME("padded.spv"))), plain);
}

// Most changes are near what the word was, so that many get past the validator.
static void damage(uint32_t *words, uint32_t count, uint64_t seed) {
    for (uint32_t n = 1 + test_random(&seed, 4) / 3; n--;) {
        uint32_t *word = &words[1 + test_random(&seed, count - 1)];
        const uint32_t choices[] = {*word + 1,
                                    *word - 1,
                                    *word ^ 1u << test_random(&seed, 32),
                                    words[test_random(&seed, count)],
                                    test_random(&seed, 64),
                                    UINT32_MAX};
        *word = choices[test_random(&seed, TW_COUNT(choices))];
    }
}

static void a_damaged_module_is_refused_or_harmless(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"show.spv", "shaders: {s: {fragment: damaged.spv, keywords: {" LEVEL "}}}"},
        {"all.spv",
         "shaders: {s: {vertex: damaged.spv, fragment: {file: damaged.spv, entry: Shade}}}"},
        {"show.spv",
         WITH_SCREEN "  g: {channels: 3}\nshaders: {s: {fragment: damaged.spv}}\npasses:\n"
                     "  - {name: paint, color: [g]}\n"
                     "  - {name: show, read: [{resource: g, binds: own}], color: [screen], "
                     "shaders: [s]}\n"}};
    const test_seeds seeds = test_seed_range(600);
    uint32_t taken = 0;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const char *const *chosen = cases[seed % TW_COUNT(cases)];
        size_t size = 0;
        uint32_t *words = (uint32_t *)(void *)test_read(test_path(chosen[0]), &size);
        damage(words, (uint32_t)(size / sizeof *words), seed);
        save("damaged.spv", words, size);
        const built made = build_with("desktop", (tw_build_options){.threads = 1}, chosen[1]);
        assert_true(!made.build == (made.diagnostics->errors > 0));
        taken += made.build != NULL;
    }
    assert_true(taken >= (seeds.end - seeds.first) / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_specialized_bound_and_drawn),
        cmocka_unit_test(a_module_without_names_has_a_header),
        cmocka_unit_test(mistakes_have_clear_errors),
        cmocka_unit_test(odd_modules_are_taken),
        cmocka_unit_test(a_damaged_module_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, compile_modules, free_last_build);
}
