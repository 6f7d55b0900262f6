// When a build runs again, and what it leaves alone.
#include "tests/testing.h"

#include <string.h>

#define COMPILE "tilewright compile src/a.yaml -p desktop -I first -I second "

static int write_project(void **state) {
    (void)state;
    test_run_ok("rm -rf src first second out .ninja_* build.ninja && mkdir first out");
    test_write("src/a.yaml", "tilewright: 1\nshaders: {a: {compute: a.comp}}\n");
    test_write("src/a.comp", "#version 450\n#include \"lib/value.glsl\"\n"
                             "layout(binding = 0) buffer Result { uint value; };\n"
                             "void main() { value = VALUE; }\n");
    test_write("second/lib/value.glsl", "#define VALUE 100\n");
    return 0;
}

static void assert_pack_has(const char *pack, int value) {
    assert_contains(
        test_run_ok(
            "tilewright extract %s --shader a --stage compute -o out/a.spv && spirv-dis out/a.spv",
            pack)
            .output,
        tw_format(test_arena(), "%%uint_%d ", value));
}

// `tool` builds the pack, and a game that includes its header and says "game" when compiled.
static void assert_builds_just_enough(const char *tool, const char *pack) {
    const char *places[] = {"second/lib/value.glsl", "first/lib/value.glsl", "src/lib/value.glsl"};
    assert_contains(test_run_ok("%s", tool).output, "game");
    for (size_t i = 0; i < TW_COUNT(places); i++) {
        test_write(places[i], tw_format(test_arena(), "#define VALUE %zu\n", 101 + i));
        assert_null(strstr(test_run_ok("%s", tool).output, "game.c"));
        assert_pack_has(pack, 101 + (int)i);
        assert_null(strstr(test_run_ok("%s", tool).output, "1 shader"));
    }
    test_run_ok("sed -i 's/uint value;/uint value, more;/' src/a.comp");
    assert_contains(test_run_ok("%s", tool).output, "game.c");
}

#define RULE COMPILE "-o out/a.pack --header out/a.h --depfile out/a.d"

static void make_builds_just_enough(void **state) {
    (void)state;
    test_write("Makefile", "out/game: out/a.h\n\t@echo game.c; touch $@\n"
                           "out/a.pack:\n\t@" RULE "\nout/a.h: out/a.pack ;\n-include out/a.d\n");
    assert_builds_just_enough("make", "out/a.pack");
}

static void ninja_builds_just_enough(void **state) {
    (void)state;
    test_write("build.ninja", "rule pack\n  command = " RULE "\n  depfile = out/a.d\n  restat = 1\n"
                              "rule game\n  command = echo game.c; touch $out\n"
                              "build out/a.pack | out/a.h: pack\nbuild out/game: game out/a.h\n");
    assert_builds_just_enough("ninja", "out/a.pack");
}

static void cmake_builds_just_enough(void **state) {
    const char *generators[] = {"Ninja", "Unix Makefiles"};
    test_write("game.c", "#include \"a.h\"\nint main(void) { return 0; }\n");
    test_write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
               "include(\"$ENV{SOURCE}/cmake/AddPack.cmake\")\nadd_executable(game game.c)\n"
               "tilewright_add_pack(game SOURCE src/a.yaml PLATFORM desktop INCLUDE_DIRECTORIES "
               "first second)\n");
    for (size_t i = 0; i < TW_COUNT(generators); i++) {
        write_project(state);
        test_run_ok("cmake -B out -G '%s'", generators[i]);
        assert_builds_just_enough("cmake --build out", "out/game.packs/a.pack");
    }
}

// Each is written into the folder where the other's include was looked for first.
static void packs_beside_their_shaders_come_to_rest(void **state) {
    (void)state;
    test_write("Makefile",
               "all: src/1.pack src/2.pack\n"
               "%.pack:\n\t@" COMPILE "-o $@ --depfile $*.d\n-include src/1.d src/2.d\n");
    test_run_ok("make && make && make --question");
    test_write("build.ninja",
               "rule pack\n  command = " COMPILE "-I . -I third -o $out --depfile a.d\n"
               "  depfile = a.d\n  deps = gcc\nbuild a.pack: pack\n");
    test_run_ok("mv second third && ninja");
    assert_contains(test_run_ok("ninja").output, "no work to do");
    test_run_ok("rm -r third");
}

// The depfile is a pipe, which holds the command between reading its inputs and writing the pack.
static void a_save_during_a_build_is_not_lost(void **state) {
    (void)state;
    test_write("save.sh",
               "mkfifo out/a.d\n" RULE " &\nbuild=$!\n"
               "timeout 60 sh -c 'until ls out/a.h.*.tmp; do sleep 0.01; done' >/dev/null 2>&1\n"
               "echo '#define VALUE 200' > second/lib/value.glsl\n"
               "exec 3<> out/a.d\nwait $build\n");
    test_run_ok("sh -e save.sh");
    assert_pack_has("out/a.pack", 200);
}

static void watching_sees_an_include_appear(void **state) {
    (void)state;
    test_write("watch.sh",
               "rm -r first second\n: > log\n" COMPILE "-o out/a.pack --watch >> log 2>&1 &\n"
               "trap 'kill $!' EXIT\n"
               "builds() { timeout 20 sh -c \"until [ \\$(grep -c Watching log) -ge $1 ]; do sleep "
               "0.02; done\"; }\n"
               "add() { mkdir -p $1/lib; echo \"#define VALUE $2\" > value; mv value "
               "$1/lib/value.glsl; }\n"
               "builds 1\nadd second 300\nbuilds 2\ncp out/a.pack out/before.pack\nadd first "
               "301\nbuilds 3\n");
    test_run_ok("sh -e watch.sh");
    assert_pack_has("out/before.pack", 300);
    assert_pack_has("out/a.pack", 301);
}

static void no_subcommand_replaces_its_own_files(void **state) {
    (void)state;
    test_write(
        "src/f.yaml",
        "tilewright: 1\nuse: a.yaml\nresources: {screen: {import: present}, kept: {export: true}}\n"
        "passes: [{name: p, color: [screen, kept]}]\n");
    test_write("src/base.yaml", "extends: desktop\n");
    test_write("src/phone.yaml", "extends: base.yaml\n");
    test_run_ok("tilewright compile src/f.yaml -p desktop -I second -o src/f.pack && "
                "cp src/f.pack src/old.pack && ln -s src link && cksum src/* > out/sums");
    const char *commands[] = {
        COMPILE "-o src/n.pack --header ./link/n.pack",
        COMPILE "-o src/n.pack --depfile second/lib/value.glsl",
        "tilewright run src/f.pack --extent 8x8 -o link/f.pack",
        "tilewright run src/f.pack --extent 8x8 -o src/n.png --save kept=src/../src/n.png",
        "tilewright report src/f.pack --against src/old.pack -o src/old.pack",
        "tilewright explain src/f.yaml -p desktop -o src/a.yaml",
        "tilewright explain src/f.yaml -p desktop -o src/a.comp",
        "tilewright explain src/f.yaml -p src/phone.yaml -o src/phone.yaml",
        "tilewright platforms src/phone.yaml -o src/base.yaml",
    };
    for (size_t i = 0; i < TW_COUNT(commands); i++) {
        test_result result = test_run("%s", commands[i]);
        assert_contains(result.errors, "[output-clash]");
        assert_int_equal(result.status, 1);
    }
    test_run_ok("cksum src/* | cmp - out/sums");
    test_run_ok(COMPILE "-o /dev/null --header /dev/null");
}

#define CAMERA_STAGE \
    "#version 450\nstruct Lens { float %s; };\nlayout(binding = 0) uniform Camera { %s } c;\n%s"

static const char *compile_camera(const char *vertex_members, const char *fragment_members) {
    test_write("src/s.vert", tw_format(test_arena(), CAMERA_STAGE, "focus", vertex_members,
                                       "void main() { gl_Position = c.eye; }"));
    test_write("src/s.frag", tw_format(test_arena(), CAMERA_STAGE, "depth", fragment_members,
                                       "out vec4 o; void main() { o = c.eye; }"));
    test_write("src/s.yaml", "tilewright: 1\nshaders: {s: {vertex: s.vert, fragment: s.frag}}\n");
    return test_run_ok("tilewright compile src/s.yaml -p desktop -o out/s.pack --header out/s.h")
        .errors;
}

static void stages_may_name_a_blocks_members_differently(void **state) {
    (void)state;
    assert_string_equal(
        compile_camera("mat4 proj; Lens lens; vec4 eye;", "mat4 projection; Lens glass; vec4 eye;"),
        "");
    test_write("out/use.c",
               "#include \"s.h\"\nstatic_assert(offsetof(s_s_Camera, eye) == 80, \"\");\n");
    test_run_ok("cc -std=c11 -fsyntax-only out/use.c");
    assert_contains(compile_camera("vec4 at; vec4 eye;", "vec4 eye; vec4 at;"), "[no-struct]");
    assert_contains(compile_camera("vec4 at; vec4 eye;", "ivec4 cell; vec4 eye;"), "[no-struct]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(make_builds_just_enough, write_project),
        cmocka_unit_test_setup(ninja_builds_just_enough, write_project),
        cmocka_unit_test_setup(cmake_builds_just_enough, write_project),
        cmocka_unit_test_setup(packs_beside_their_shaders_come_to_rest, write_project),
        cmocka_unit_test_setup(a_save_during_a_build_is_not_lost, write_project),
        cmocka_unit_test_setup(watching_sees_an_include_appear, write_project),
        cmocka_unit_test_setup(no_subcommand_replaces_its_own_files, write_project),
        cmocka_unit_test_setup(stages_may_name_a_blocks_members_differently, write_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
