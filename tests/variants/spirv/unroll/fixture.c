#include "tests/variants/spirv/unroll/fixture.h"

#include <string.h>

static const char *const declarations =
    "struct Light { uint color, flags, parts[2]; };\n"
    "layout(set = 0, binding = 0) uniform Scene { Light lights[6]; uint table[16]; };\n"
    "layout(push_constant) uniform Draw { int count, first, ids[6]; } draw;\n"
    "layout(location = 0) out uint result;\n"
    "#define pixel int(gl_FragCoord.x)\n"
    "void add(uint x) { result = (result ^ x) * 2654435761u + 1u; }\n"
    "void add(int x) { add(uint(x)); }\n"
    "bool chance(uint n) { return (result >> 16) % n == 0u; }\n";

void write_loop(const char *functions, const char *body) {
    test_write("lights.glsl", declarations);
    write_glsl("loop.frag", tw_format(test_arena(),
                                      "#include \"lights.glsl\"\n"
                                      "%s\n"
                                      "void main() { result = 1u; add(pixel);\n"
                                      "%s\n"
                                      "add(7); }\n",
                                      functions, body));
}

built build_loop(const char *entries, tw_build_options options) {
    return build_with(
        "desktop", options,
        tw_format(test_arena(), "shaders: {loop: {fragment: loop.frag, unroll: [%s]}}", entries));
}

static tw_module only_module(built result) {
    if (!result.build)
        print_error("%s", test_read(test_path("loop.frag"), NULL));
    assert_no_errors(result.diagnostics);
    return result.build ? result.build->modules.items[0] : (tw_module){0};
}

tw_spirv_counts assert_unrolls_alike(const char *entries) {
    picture expected = render(only_module(build_loop("", (tw_build_options){.debug = true})));
    tw_module unrolled = only_module(build_loop(entries, (tw_build_options){0}));
    picture actual = render(unrolled);
    for (uint32_t count = 0; count <= LIGHT_COUNT; count++)
        if (memcmp(expected.rows[count], actual.rows[count], sizeof actual.rows[count]) != 0)
            fail_msg("with %u lights and `unroll: [%s]`, this draws something else:\n%s", count,
                     entries, test_read(test_path("loop.frag"), NULL));
    return tw_count_spirv(unrolled.words, unrolled.word_count);
}
