// `compile --compiler`, with glslangValidator as the program.
#include "tests/variants/drawing.h"

#include <string.h>

#define FRAME                                                                                     \
    WITH_SCREEN "  g: {format: R8G8B8A8_UNORM}\n"                                                 \
                "shaders: {s: {fragment: {file: 'a b;$$c.hlsl', entry: Paint}, keywords: {BLUE: " \
                "[1, 77]}}}\n"                                                                    \
                "passes:\n  - {name: paint, color: [g], fullscreen: s, keywords: {BLUE: 77}}\n"   \
                "  - {name: show, read: [g], color: [screen], fullscreen: show.hlsl}\n"
#define COUNTED "-p mali-g76 -I inc --cache cache --compiler 'hlsl=bin/glslangValidator'"

static int write_sources(void **state) {
    (void)state;
    test_write("inc/steps.h", "static const float2 steps = float2(20, 30);\n");
    test_write("a b;$c.hlsl", "#include \"steps.h\"\n"
                              "float4 Paint(float4 at : SV_Position) : SV_Target {\n"
                              "    return float4(floor(at.xy) * steps, BLUE, 255) / 255;\n}\n");
    test_write("show.hlsl",
               "#include \"tw/pass.hlsl\"\nfloat4 main() : SV_Target { return TW_READ(g); }\n");
    test_write(
        "bin/glslangValidator",
        "#!/bin/sh\n[ \"$1\" = --version ] || echo run >>runs\nexec glslangValidator \"$@\"\n");
    test_run_ok("chmod +x bin/glslangValidator");
    return 0;
}

static void gradient(uint32_t x, uint32_t y, int *color) {
    color[0] = 20 * (int)x;
    color[1] = 30 * (int)y;
    color[2] = 77;
}

static void it_makes_the_modules(void **state) {
    (void)state;
    assert_pixels(draw_frame(FRAME, "-p desktop -I inc --compiler .hlsl=glslangValidator", ""),
                  gradient);
    assert_pixels(
        draw_frame(FRAME,
                   "-p mali-g76 --depfile d --compiler 'hlsl=glslc -x hlsl -Iinc {defines} "
                   "{includes} -fshader-stage={stage} -fentry-point={entry} "
                   "\"--target-env={vulkan}\" {input} -o {output}'",
                   "--rotate 90"),
        gradient);
    assert_contains(test_read(test_path("d"), NULL), "inc/steps.h");
    assert_contains(test_read(test_path("d"), NULL), "glslc");
}

static void resources_without_registers_get_bindings(void **state) {
    (void)state;
    test_write("s.hlsl", "cbuffer C { float4 c; }\nTexture2D t;\n"
                         "float4 main() : SV_Target { return c + t.Load(0); }\n");
    test_write("frame.yaml", "tilewright: 1\nshaders: {s: {fragment: s.hlsl}}\n");
    test_run_ok(
        "tilewright compile frame.yaml -p desktop -o a.pack --compiler hlsl=glslangValidator");
}

static bool runs_it(const char *change) {
    return *test_run_ok("%s; : >runs; mkdir -p tmp; TMPDIR=tmp tilewright compile frame.yaml -q -o "
                        "a.pack " COUNTED " && rmdir tmp && cat runs",
                        change)
                .output;
}

static void it_runs_only_when_an_input_or_itself_has_changed(void **state) {
    (void)state;
    test_write("frame.yaml", "tilewright: 1\n" FRAME);
    assert_true(runs_it("true"));
    assert_false(runs_it("cp a.pack first.pack; touch inc/steps.h bin/*"));
    test_run_ok("cmp a.pack first.pack");
    assert_true(runs_it("echo '#define MORE' >>inc/steps.h"));
    assert_true(runs_it("echo '# another release' >>bin/glslangValidator"));
}

static void its_messages_are_passed_on(void **state) {
    (void)state;
    test_write("bad.hlsl", "float4 main() : SV_Target {\n    return nope;\n}\n");
    const char *bad = "shaders: {s: {fragment: bad.hlsl}}\n";
    const char *errors = compile_errors(bad, "-p desktop --compiler hlsl=glslangValidator");
    assert_contains(errors, "bad.hlsl:2:5: error: glslangValidator exited with");
    assert_contains(errors, "'nope'");
    assert_contains(compile_errors(bad, "-p desktop --compiler 'hlsl=true {input} {output}'"),
                    "wrote no SPIR-V");
    assert_contains(compile_errors(bad, "-p desktop --compiler 'hlsl=cp {input} {output}'"),
                    "wrote no SPIR-V");
    assert_contains(compile_errors(bad, "-p desktop --compiler hlsl=./nowhere/dxc"),
                    "[no-compiler]");
    test_write("bad.hlsl", "float4 Pixel() : SV_Target { return 1; }\n");
    assert_contains(compile_errors(bad, "-p desktop --compiler hlsl=glslangValidator"),
                    "[no-entry-point]");
    test_write("bad.hlsl", "#error stop\nvoid main() {}\n");
    assert_contains(compile_errors(bad, "-p desktop --compiler hlsl=glslangValidator"), "stop");
    test_write("warn.frag", "#version 450\n#extension GL_NOT_THERE : warn\nvoid main() {}\n");
    test_write("frame.yaml", "tilewright: 1\nshaders: {s: {fragment: warn.frag}}\n");
    assert_contains(test_run_ok("tilewright compile frame.yaml -p desktop -o a.pack --compiler "
                                "'frag=glslc {input} -o {output}'")
                        .errors,
                    "warn.frag:2:1: warning: ");
}

static void what_it_could_not_be_told_is_refused(void **state) {
    (void)state;
    static const char *const flags[][2] = {{"hlsl", "EXTENSION=COMMAND"},
                                           {"hlsl=", "no command"},
                                           {"hlsl=mine", "{input} and {output}"},
                                           {"hlsl=dxc \"a", "quote"},
                                           {"hlsl=mine {input} {output} {nope}", "placeholder"}};
    for (size_t i = 0; i < TW_COUNT(flags); i++) {
        const test_result result = test_run(
            "tilewright compile frame.yaml -p desktop -o a.pack --compiler '%s'", flags[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.errors, flags[i][1]);
    }
    assert_contains(compile_errors(FRAME, "-p desktop --compiler 'hlsl=glslc {input} -o {output}'"),
                    "{defines}");
    test_write("word.hlsl", "#if Q == high\n#endif\nvoid main() {}\n");
    assert_contains(compile_errors("options: {q: [low, high]}\n"
                                   "shaders: {s: {fragment: word.hlsl, defines: {Q: $q}}}\n",
                                   "-p desktop --compiler hlsl=glslangValidator"),
                    "[not-for-compiler]");
}

// These stand in for DXC and Slang, only to show what they are given.
static void known_programs_get_their_own_flags(void **state) {
    (void)state;
    test_write("s.slang", "import lib.my_noise;\n#if N\n#endif\n");
    test_write("lib/my-noise.slang", "\n");
    test_write(
        "frame.yaml",
        "tilewright: 1\nshaders: {s: {compute: {file: s.slang, entry: Go}, defines: {N: 2}}}\n");
    test_write("s.comp", "#version 450\nvoid main() {}\n");
    test_write("bin/dxc", "#!/bin/sh\necho \"$@\" >given\nfor word; do case $word in *.spv) cp "
                          "s.spv $word;; esac; done\n");
    test_run_ok("chmod +x bin/dxc && cp bin/dxc bin/slangc && "
                "glslangValidator -V -e Go --source-entrypoint main s.comp -o s.spv");
    const char *command = "tilewright compile frame.yaml -q -p android -o a.pack --depfile d "
                          "--compiler 'slang=bin/%s' && cat given d";
    assert_contains(
        test_run_ok(command, "dxc -HV 2021").output,
        "-HV 2021 -spirv -fspv-reflect -fspv-target-env=vulkan1.1 -T cs_6_2 -E Go -DN=2 -I");
    const char *given = test_run_ok(command, "slangc").output;
    assert_contains(given, "-entry Go -stage compute -DN=2");
    assert_contains(given, "lib/my-noise.slang");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_makes_the_modules),
        cmocka_unit_test(resources_without_registers_get_bindings),
        cmocka_unit_test(it_runs_only_when_an_input_or_itself_has_changed),
        cmocka_unit_test(its_messages_are_passed_on),
        cmocka_unit_test(what_it_could_not_be_told_is_refused),
        cmocka_unit_test(known_programs_get_their_own_flags),
    };
    return cmocka_run_group_tests(tests, write_sources, NULL);
}
