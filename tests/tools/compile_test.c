// `tilewright compile` and `extract`, as a build system and a user call them.
#include "pack/reader.h"
#include "tests/testing.h"

#include <string.h>

#define COMPILE "tilewright compile project/frame.yaml -p mali-g76 "
#define EXTRACT "tilewright extract frame.pack --shader lit "

static int copy_project(void **state) {
    (void)state;
    return test_run("cp -r \"$SOURCE/tests/pack/fixture\" project && " COMPILE "-o frame.pack")
        .status;
}

static void assert_fails(int status, const char *wanted, const char *command) {
    test_result result = test_run("%s", command);
    assert_contains(result.errors, wanted);
    assert_int_equal(result.status, status);
}

static void the_pack_depends_on_the_inputs_alone(void **state) {
    (void)state;
    test_result cached = test_run_ok(COMPILE "-o cached.pack -j 3 && test -d .cache/tilewright");
    assert_contains(cached.output, " 0 compiled");
    assert_string_equal(cached.errors, "");
    test_run_ok(
        "mkdir 'else where' && cp -r project 'else where/\xC3\xA9' && cd 'else where/\xC3\xA9' && "
        "tilewright compile frame.yaml -p mali-g76 -o ../../moved.pack -j 1 --no-cache && "
        "tilewright compile \"$PWD/frame.yaml\" -p mali-g76 -o ../../absolute.pack");
    test_run_ok(
        "cmp frame.pack cached.pack && cmp frame.pack moved.pack && cmp frame.pack absolute.pack");
}

static void a_graph_alone_compiles_for_every_schedule(void **state) {
    (void)state;
    test_run_ok(
        "for frame in \"$SOURCE\"/tests/frames/*.yaml; do for schedule in best declared naive; do "
        "for platform in mali-g71 desktop; do tilewright compile \"$frame\" -p $platform "
        "--schedule $schedule --extent 640x360 -o graph.pack || exit; done; done; done");
}

static void a_failure_leaves_every_output_alone(void **state) {
    (void)state;
    test_run_ok("echo old > old.pack && echo old > old.h && cp -r project broken && echo 'oops' >> "
                "broken/lit.frag");
    assert_fails(1, "lit.frag:",
                 "tilewright compile broken/frame.yaml -p mali-g76 -o old.pack --header old.h");
    assert_fails(1, "[cannot-write]", COMPILE "-o old.pack --header old.h --depfile missing/old.d");
    assert_fails(1, "[output-clash]", COMPILE "-o old.pack --header ./old.pack");
    assert_fails(1, "[output-clash]", COMPILE "-o project/../project/lit.vert");
    assert_fails(2, "[usage]", COMPILE "-o old.pack --cache c --no-cache");
    assert_string_equal(test_run_ok("cat old.*").output, "old\nold\n");
}

// The folder's name has each character that needs escaping.
static void assert_rebuilds_when_needed(const char *tool) {
    test_run_ok("rm -rf 'a b#$c' out.*; mkdir 'a b#$c' && cd 'a b#$c' && "
                "printf 'tilewright: 1\\nshaders: {a: {compute: a.comp}}\\n' > ../a.yaml && "
                "printf '#version 450\\n#include <x.glsl>\\nvoid main() {}\\n' > ../a.comp && "
                "touch x.glsl");
    test_write("build.sh",
               "tilewright compile a.yaml -p desktop -I a\\ b* -o out.pack --depfile out.d\n");
    test_write("Makefile", "out.pack:\n\t@sh build.sh\n-include out.d\n");
    test_write("build.ninja",
               "rule pack\n  command = sh build.sh\n  depfile = out.d\nbuild out.pack: pack\n");
    assert_contains(test_run_ok("%s", tool).output, "1 shader");
    assert_null(strstr(test_run_ok("%s", tool).output, "1 shader"));
    assert_contains(test_run_ok("sleep 0.05 && touch a\\ b*/x.glsl && %s", tool).output,
                    "1 shader");
    assert_contains(test_run_ok("sed -i /include/d a.comp && rm a\\ b*/x.glsl && %s", tool).output,
                    "1 shader");
}

static void an_output_that_is_a_link_is_written_through(void **state) {
    (void)state;
    test_write("empty.yaml", "tilewright: 1\nshaders: {}\n");
    test_run_ok("echo old > target.pack && ln -s target.pack link.pack && "
                "tilewright compile empty.yaml -p android -o link.pack && test -L link.pack");
    test_run_ok("ln -s /dev/fd/1 output && echo before > log && "
                "tilewright report target.pack -o output >> log && test -L output");
    assert_contains(test_read(test_path("log"), NULL), "before\nandroid: ");
}

static void make_and_ninja_read_the_depfile(void **state) {
    (void)state;
    assert_rebuilds_when_needed("make");
    assert_rebuilds_when_needed("ninja");
}

static void the_header_compiles_whatever_things_are_called(void **state) {
    (void)state;
    test_write(
        "odd.yaml",
        "tilewright: 1\noptions: {quality: [low, high]}\nresources: {screen: {import: present}}\n"
        "passes:\n- {name: a-b, color: [screen], fullscreen: 'x*/y.frag'}\n- {name: a_b, color: "
        "[screen]}\n"
        "shaders: {m: {compute: m.comp, keywords: {Q: [LOW, HIGH]}}}\n");
    test_write("x*/y.frag", "#version 450\nlayout(location = 0) out vec4 color;\n"
                            "layout(push_constant) uniform P { layout(offset = 16) vec4 tint; } "
                            "p;\nvoid main() { color = p.tint; }\n");
    test_write(
        "m.comp",
        "#version 450\nstruct Light { vec3 at; float linux; vec2 cone; };\n"
        "layout(set = 0, binding = 0) uniform Frame { float delete; vec3 delete_; mat3 turn; float "
        "padding_at_4[3];\n"
        "  Light lights[2]; bool on; layout(row_major) mat2x4 wide; Light sun; int NULL; } frame;\n"
        "layout(set = 0, binding = 1) buffer Results { uint count; Light items[]; } results;\n"
        "void main() { results.items[results.count] = frame.lights[int(frame.delete)]; }\n");
    test_write(
        "use.c",
        "#include \"9 lives.h\"\n#include \"9 lives.h\"\n#include <stdio.h>\n"
        "static_assert(offsetof(pack_9_lives_m_Frame, lights[1].cone) == 128 + 32 + 16, \"\");\n"
        "static_assert(offsetof(pack_9_lives_m_Frame, turn[1][0]) == 48, \"\");\n"
        "static_assert(offsetof(pack_9_lives_m_Frame, sun) == 272, \"\");\n"
        "static_assert(sizeof(pack_9_lives_m_Results_items) == 32, \"\");\n"
        "static_assert(PACK_9_LIVES_SET_M_RESULTS == 0 && PACK_9_LIVES_BINDING_M_RESULTS == 1, "
        "\"\");\n"
        "int main(void) { printf(\"%u %u %u %u\", PACK_9_LIVES_PASS_A_B, PACK_9_LIVES_PASS_A_B_2,\n"
        "  PACK_9_LIVES_KEYWORD_Q, PACK_9_LIVES_VALUE_QUALITY_HIGH); }\n");
    test_run_ok("tilewright compile odd.yaml -p desktop -o odd.pack --header '9 lives.h' && "
                "c++ -std=gnu++11 -Wall -Wextra -Wpedantic -Werror -x c++ -fsyntax-only use.c && "
                "cc -std=gnu11 -Wall -Wextra -Wpedantic -Werror use.c -o use");
    assert_string_equal(test_run_ok("./use").output,
                        tw_format(test_arena(), "%u %u %u %u", tw_packed_hash("a-b"),
                                  tw_packed_hash("a_b"), tw_packed_hash("Q"),
                                  tw_packed_hash("high")));
}

static void debug_keeps_names(void **state) {
    (void)state;
    test_run_ok(COMPILE "--debug -o debug.pack");
    const char *disassemble = "tilewright extract %s --shader lit --stage vertex --pass gbuffer -o "
                              "m.spv && spirv-val m.spv && spirv-dis m.spv";
    assert_contains(test_run_ok(disassemble, "debug.pack").output, "OpLine");
    assert_null(strstr(test_run_ok(disassemble, "frame.pack").output, "OpName"));
}

static void a_terminal_gets_a_progress_bar(void **state) {
    (void)state;
    assert_contains(test_run_ok("script -qec '" COMPILE "-o bar.pack --no-cache' /dev/null").output,
                    "\r[#");
}

static void watching_outlasts_a_bad_edit(void **state) {
    (void)state;
    test_write(
        "watch.sh",
        "cp -r project watched\n: > log\n"
        "tilewright compile watched/frame.yaml -p mali-g76 -o watched.pack --watch >> log 2>&1 &\n"
        "trap 'kill $!' EXIT\n"
        "builds() { timeout 120 sh -c \"until [ \\$(grep -c Watching log) -ge $1 ]; do sleep 0.05; "
        "done\"; }\n"
        "builds 1\nsed -i '2i #include \"later.glsl\"' watched/tonemap.frag\n"
        "builds 2\ncmp watched.pack frame.pack\n"
        "echo '#define texture(s, uv) vec4(1)' > later.glsl\nmv later.glsl watched\n"
        "builds 3\ncat log\n");
    assert_contains(test_run_ok("sh -e watch.sh").output, "The pack is unchanged");
    assert_int_equal(test_run("cmp watched.pack frame.pack").status, 1);
}

static void extract_gives_the_variant_that_was_asked_for(void **state) {
    (void)state;
    const char *as_glsl = EXTRACT "--stage fragment --pass gbuffer %s --as glsl-es -o out.frag && "
                                  "glslangValidator out.frag && cat out.frag";
    assert_contains(test_run_ok(as_glsl, "--set NORMAL_MAP=1").output, "normal_map");
    assert_null(
        strstr(test_run_ok(as_glsl, "--set NORMAL_MAP=0 --set glow=false").output, "normal_map"));
    assert_contains(
        test_run_ok(EXTRACT "--stage vertex --pass shadow --as msl -o out && cat out").output,
        "transform");
    assert_contains(test_run_ok("tilewright extract frame.pack --shader count.comp --stage compute "
                                "--as hlsl -o out && cat out")
                        .output,
                    "numthreads(64");
}

static void an_added_keyword_leaves_look_ups_and_usage_files_working(void **state) {
    (void)state;
    test_write("grow.frag", "#version 450\nout float color;\n"
                            "void main() { color = OLD;\n#if NEW == 9\n color++;\n#endif\n}\n");
    test_write("grow.usage", "tilewright-usage 1\ns - OLD=2\n");
    test_run_ok(
        "n=0; for added in '' 'NEW: [5, 9], '; do n=$((n + 1))\n"
        "  printf 'tilewright: 1\\nshaders: {s: {fragment: grow.frag, keywords: {%%sOLD: [1, "
        "2]}}}' \"$added\" > grow.yaml\n"
        "  tilewright compile grow.yaml -p android -o grow.pack --usage grow.usage &&\n"
        "  tilewright extract grow.pack --shader s --stage fragment --set OLD=2 -o $n.spv || exit\n"
        "done; cmp 1.spv 2.spv");
    assert_fails(
        1, "grow.usage",
        "tilewright extract grow.pack --shader s --stage fragment --set OLD=2 --set NEW=9 -o out");
}

static void a_translation_has_the_constants_and_its_resources_names(void **state) {
    (void)state;
    test_write("fog.frag", "#version 450\n#include <tw/pass.glsl>\nout vec4 color;\n"
                           "void main() { color = FOG ? TW_READ(scene) * STEPS : vec4(0); }\n");
    test_write("fog.yaml", "tilewright: 1\nresources: {scene: {}, screen: {import: present}}\n"
                           "passes:\n"
                           "- {name: draw, color: [scene]}\n"
                           "- {name: fog, read: [scene], color: [screen], shaders: [fog]}\n"
                           "shaders: {fog: {fragment: fog.frag, keywords: {\n"
                           "  FOG: {values: flag, specialization: true},\n"
                           "  STEPS: {values: [4, 37], specialization: true}}}}\n");
    const char *text =
        test_run_ok("tilewright compile fog.yaml -p desktop -o fog.pack -q && "
                    "tilewright extract fog.pack --shader fog --stage fragment --set FOG=1 "
                    "--set STEPS=37 --as msl -o fog.metal && cat fog.metal")
            .output;
    assert_contains(text, "FOG_tmp : true;");
    assert_contains(text, "STEPS_tmp : 37;");
    assert_contains(text, "tw_scene [[texture(0)]]");
}

static void glsl_es_has_one_version_for_both_stages_and_the_passs_views(void **state) {
    (void)state;
    test_write("sky.vert", "#version 450\n#extension GL_EXT_multiview : require\n"
                           "void main() { gl_Position = vec4(gl_ViewIndex); }\n");
    test_write("sky.frag", "#version 450\nuniform samplerCubeArray skies;\nout vec4 color;\n"
                           "void main() { color = texture(skies, gl_FragCoord); }\n");
    test_write("sky.yaml", "tilewright: 1\nresources: {eyes: {layers: 3, export: true}}\n"
                           "passes: [{name: sky, color: [eyes], shaders: [sky]}]\n"
                           "shaders: {sky: {vertex: sky.vert, fragment: sky.frag}}\n");
    const char *text = test_run_ok("tilewright compile sky.yaml -p desktop -o sky.pack -q && for "
                                   "stage in vertex fragment; do "
                                   "tilewright extract sky.pack --shader sky --stage $stage --as "
                                   "glsl-es -o es.$(echo $stage | cut -c-4) || exit; "
                                   "done && glslangValidator -l es.vert es.frag >&2 && cat es.vert")
                           .output;
    assert_contains(text, "#version 320 es");
    assert_contains(text, "num_views = 3");
}

static void extract_says_why_it_cannot(void **state) {
    (void)state;
    assert_fails(1, "[output-clash]", EXTRACT "--stage vertex --pass gbuffer -o ./frame.pack");
    assert_fails(1, "[output-clash]", "tilewright report frame.pack -o frame.pack");
    assert_fails(2, "give --pass", EXTRACT "--stage fragment -o out");
    assert_fails(1, "did you mean 'LIGHTS'?", EXTRACT "--stage vertex --set LIGHT=2 -o out");
    assert_fails(1, "it has 0, 2, 4", EXTRACT "--stage vertex --set LIGHTS=many -o out");
    assert_fails(1, "no pass 'tonemap'", EXTRACT "--stage vertex --pass tonemap -o out");
    assert_fails(1, "no stage 'compute'", EXTRACT "--stage compute --pass shadow -o out");
    assert_fails(1, "rule 'SHADOWS != NONE",
                 EXTRACT "--stage vertex --pass shadow --set SHADOWS=PCF -o out");
    assert_fails(1, "override 'mobile'",
                 EXTRACT "--stage vertex --pass shadow --set SHADOWS=PCSS --set LIGHTS=2 -o out");
    assert_fails(1, "[bad-pack]",
                 "tilewright extract project/frame.yaml --shader a --stage vertex -o out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pack_depends_on_the_inputs_alone),
        cmocka_unit_test(a_graph_alone_compiles_for_every_schedule),
        cmocka_unit_test(a_failure_leaves_every_output_alone),
        cmocka_unit_test(an_output_that_is_a_link_is_written_through),
        cmocka_unit_test(make_and_ninja_read_the_depfile),
        cmocka_unit_test(the_header_compiles_whatever_things_are_called),
        cmocka_unit_test(debug_keeps_names),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(watching_outlasts_a_bad_edit),
        cmocka_unit_test(extract_gives_the_variant_that_was_asked_for),
        cmocka_unit_test(an_added_keyword_leaves_look_ups_and_usage_files_working),
        cmocka_unit_test(a_translation_has_the_constants_and_its_resources_names),
        cmocka_unit_test(glsl_es_has_one_version_for_both_stages_and_the_passs_views),
        cmocka_unit_test(extract_says_why_it_cannot),
    };
    return cmocka_run_group_tests(tests, copy_project, NULL);
}
