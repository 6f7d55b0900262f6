// Files as people save them give the same pack as clean ones, and outputs are never left in part.
#include "tests/graph/reading.h"

#define COMPILE "tilewright compile frame.yaml -p phone.yaml -q --no-cache -o frame.pack "
#define ALL_OUTPUTS COMPILE "--header frame.h --depfile frame.d "

static int compile_clean_files(void **state) {
    (void)state;
    write_description("clean/frame.yaml", "options: {glow: [true, false]}\n"
                                          "resources:\n"
                                          "  screen: {import: present}\n"
                                          "  a: {channels: 3, bits: 10, size: 0.5}\n"
                                          "  b: {channels: 3, bits: 10, size: [64, 32]}\n"
                                          "passes:\n"
                                          "  - {name: draw, color: [a]}\n"
                                          "  - {name: more, color: [b], merge: false}\n"
                                          "  - use: post/écran ü.yaml");
    write_description("clean/post/écran ü.yaml", "shaders: {show: {fragment: show.frag}}\n"
                                                 "passes:\n"
                                                 "  - name: show\n"
                                                 "    sample: [a, b]\n"
                                                 "    color: [screen]\n"
                                                 "    fullscreen: show\n"
                                                 "    when: glow or\n"
                                                 "      desktop");
    test_write("clean/post/show.frag", "#version 450\n#include \"色.glsl\"\n"
                                       "layout(location = 0) out vec4 color;\n"
                                       "void main() { color = TINT; }\n");
    test_write("clean/post/色.glsl", "#define TINT \\\n    vec4(0.5)\n");
    test_write("clean/phone.yaml", "extends: mali-g71\ntile_bits: 192\nextent: [800, 600]\n");
    test_run_ok("cd clean; " ALL_OUTPUTS);
    return 0;
}

// Runs a command that edits a copy of the files, whose names are in $all and $yaml.
static void assert_same_pack_after(const char *edit) {
    test_run_ok("set -e; rm -rf 'Größe 日本'; cp -r clean 'Größe 日本'; cd 'Größe 日本'\n"
                "yaml='*.yaml post/*.yaml'; all=\"$yaml post/*.frag post/*.glsl\"; %s\n"
                "diff -rq . ../clean && exit 1\n"
                "rm frame.pack; cd ..; here='Größe 日本'\n"
                "tilewright compile \"$here/frame.yaml\" -p \"$here/phone.yaml\" -o again.pack\n"
                "cmp again.pack clean/frame.pack",
                edit);
}

static void encodings_and_line_ends(void **state) {
    (void)state;
    assert_same_pack_after("sed -i '1s/^/\xEF\xBB\xBF/' $all");
    assert_same_pack_after("sed -i 's/$/\\r/' $all");
    assert_same_pack_after("truncate -s -1 $all");
    assert_same_pack_after("sed -i 's/$/ \\t/' $yaml");
    assert_same_pack_after("for f in $yaml; do iconv -t UTF-16 \"$f\" >wide; mv wide \"$f\"; done");
    assert_same_pack_after(
        "sed -i '1i # Größe ≥ ½ 🙂' $yaml; sed -i '1i // 影 – é' post/*.[fg]*");
}

static void other_ways_to_write_the_same_yaml(void **state) {
    (void)state;
    assert_same_pack_after("sed -i -E 's/([ []) *([0-9.]+|false)([],}]|$)/\\1\"\\2\"\\3/g' $yaml");
    assert_same_pack_after("sed -i -e '1i ---' -e '$a ...' $yaml");
    assert_same_pack_after(
        "sed -i 's/true/True/; s/false}/NO}/; s/0.5/.50/; s/present/Present/' $yaml");
    assert_same_pack_after(
        "sed -i 's/a: {/a: \\&image {/; s/b: {.*, size/b: {<<: *image, size/' $yaml");
    assert_same_pack_after("echo 'x-small: &small {tile_bits: 192, extent: [1, 1]}\n"
                           "extends: mali-g71\nextent: [800, 600]\n<<: [*small]' >phone.yaml");
}

// `failure` runs in a copy whose description has changed since its outputs were made.
static void assert_outputs_survive(const char *failure) {
    test_run_ok("set -e; rm -rf kept; cp -r clean kept; cd kept; sed -i s/draw/other/ frame.yaml\n"
                "%s\nfor f in frame.pack frame.h frame.d; do cmp $f ../clean/$f; done\n" ALL_OUTPUTS
                "\n! cmp -s frame.h ../clean/frame.h",
                failure);
}

static void a_full_disk_leaves_every_output_whole(void **state) {
    (void)state;
    assert_outputs_survive("(ulimit -f 1; " ALL_OUTPUTS "2>&1 || true) | grep cannot-write\n"
                           "[ \"$(ls)\" = \"$(ls ../clean)\" ]");
}

// Nobody reads the pipe, so the command waits there with the new header half way to its place.
static void a_kill_leaves_every_output_whole(void **state) {
    (void)state;
    assert_outputs_survive("mkfifo pipe; " COMPILE "--header frame.h --depfile pipe &\n"
                           "until ls frame.h?*; do kill -0 $!; sleep 0.05; done\n"
                           "kill -KILL $!; wait $! && exit 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_and_line_ends),
        cmocka_unit_test(other_ways_to_write_the_same_yaml),
        cmocka_unit_test(a_full_disk_leaves_every_output_whole),
        cmocka_unit_test(a_kill_leaves_every_output_whole),
    };
    return cmocka_run_group_tests(tests, compile_clean_files, NULL);
}
