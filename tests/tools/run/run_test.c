// `tilewright run`: its flags, its outputs, and packs that expect things of an application.
#include "tests/images.h"

#include <string.h>

#define RUN "tilewright run frame.pack --extent 8x4 --validate "

static void write_shader(const char *name, const char *declarations, const char *value) {
    test_write(name, tw_format(test_arena(),
                               "#version 450\n#include <tw/pass.glsl>\n%s\n"
                               "layout(location = 0) out vec4 color;\n"
                               "void main() { color = %s; }\n",
                               declarations, value));
}

static void compile(const char *description) {
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", description));
    test_run_ok("tilewright compile frame.yaml -p desktop -o frame.pack");
}

static void assert_pixel(const char *picture, const uint8_t expected[4]) {
    const float *texel = test_texel(test_read_png(picture), 7, 3);
    for (int i = 0; i < 4; i++)
        assert_between(texel[i] * 255, expected[i] - 1.01, expected[i] + 1.01);
}

static void assert_fails(const char *command, int status, const char *message) {
    test_result result = test_run("%s", command);
    assert_contains(result.errors, message);
    assert_int_equal(result.status, status);
}

static void every_present_format_gives_the_same_picture(void **state) {
    (void)state;
    static const char *const formats[] = {"R8G8B8A8_UNORM", "B8G8R8A8_UNORM",
                                          "A2B10G10R10_UNORM_PACK32", "R16G16B16A16_SFLOAT",
                                          "B10G11R11_UFLOAT_PACK32"};
    write_shader("fill.frag", "", "vec4(1, 0.5, 0.25, 1)");
    for (size_t i = 0; i < TW_COUNT(formats); i++) {
        compile(tw_format(test_arena(),
                          "resources: {screen: {import: present, format: %s}}\n"
                          "passes: [{name: fill, color: [screen], fullscreen: fill.frag}]\n",
                          formats[i]));
        test_run_ok(RUN "-o out.png");
        assert_pixel("out.png", (uint8_t[]){255, 128, 64, 255});
    }
}

static void what_an_application_would_supply_is_zero(void **state) {
    (void)state;
    write_shader(
        "own.frag",
        "layout(set = 0, binding = 0) uniform Own { vec4 tint; };\n"
        "layout(set = 0, binding = 1) uniform sampler2D images[2];\n"
        "layout(set = 1, binding = 0) uniform samplerCube sky;\n"
        "layout(set = 1, binding = 1) uniform sampler2DShadow shadow;\n"
        "layout(set = 2, binding = 3) readonly buffer List { vec4 items[]; };\n"
        "layout(set = 2, binding = 4) uniform usamplerBuffer texels;\n"
        "layout(push_constant) uniform Push { vec4 pushed; };",
        "vec4(0, 0.5, 0, 1) + tint + texture(images[1], vec2(0)) + texture(sky, vec3(1)) + "
        "texture(shadow, vec3(1)) + items[9] + vec4(texelFetch(texels, 0)) + pushed + "
        "TW_READ(kept) + TW_READ(covered)");
    compile("resources: {screen: {import: present, format: R8G8B8A8_UNORM},\n"
            "            kept: {import: keep}, covered: {channels: 4}}\n"
            "passes: [{name: theirs, color: [covered], covers: true},\n"
            "         {name: own, read: [kept, covered], color: [screen], fullscreen: own.frag},\n"
            "         {name: ui, color: [screen]}]\n");
    test_run_ok(RUN "--poison --frames 3 -o out.png");
    assert_pixel("out.png", (uint8_t[]){0, 128, 0, 255});
}

static void a_shader_without_the_scene_gets_positions(void **state) {
    (void)state;
    test_write("raw.vert",
               "#version 450\nlayout(location = 0) in vec3 position;\n"
               "layout(location = 5) in vec4 other;\n"
               "layout(set = 0, binding = 0) uniform Camera { vec4 shift; };\n"
               "void main() { gl_Position = vec4(position.xz, 0, 1) + other + shift; }\n");
    write_shader("raw.frag", "", "vec4(1)");
    compile("resources: {screen: {import: present}}\n"
            "shaders: {raw: {vertex: raw.vert, fragment: raw.frag}}\n"
            "passes: [{name: raw, color: [screen], state: {cull: none},\n"
            "          draw: {shader: raw, view: drone}}]\n");
    test_run_ok(RUN "-o out.png");
    assert_pixel("out.png", (uint8_t[]){255, 255, 255, 255});
}

// Nothing but the validation layer can tell whether these are set up rightly.
static void an_engines_frame_runs_without_the_engine(void **state) {
    (void)state;
    test_write("own.vert",
               "#version 450\nlayout(location = 0) in vec4 position;\n"
               "layout(location = 1) in ivec2 cell;\nlayout(location = 4) in mat4 model;\n"
               "layout(push_constant) uniform Push { mat4 camera; };\n"
               "void main() { gl_Position = camera * model * position + cell.x; }\n");
    write_shader("own.frag",
                 "layout(set = 1, binding = 0, r32ui) uniform uimage2D counter;\n"
                 "layout(set = 1, binding = 1) uniform sampler2DMS samples;",
                 "imageAtomicAdd(counter, ivec2(0), 1u) + texelFetch(samples, ivec2(0), 0)");
    write_shader("show.frag", "",
                 "vec4(0, 0, 1, 1) + texture(TW_TEXTURE(sky), vec3(1)) + "
                 "texture(TW_TEXTURE(fog), vec3(0)) + texture(TW_TEXTURE(made), vec2(0))");
    test_write("frame.yaml",
               "tilewright: 1\n"
               "resources:\n"
               "  screen: {import: present}\n"
               "  sky: {import: keep, type: cube, size: [8, 8], mips: 3}\n"
               "  fog: {import: keep, type: 3d, size: [4, 4, 4]}\n"
               "  depth: {import: keep, depth: 24, stencil: true}\n"
               "  mesh: {import: keep, bytes: 256}\n"
               "  ids: {export: host, encoding: uint}\n"
               "  draws: {bytes: 20}\n"
               "  made: {size: 0.3}\n"
               "shaders: {own: {vertex: own.vert, fragment: own.frag}}\n"
               "passes:\n"
               "  - {name: cull, kind: compute, storage_write: [draws, made], covers: true}\n"
               "  - {name: pick, color: [ids], depth: depth, indirect: [draws], vertices: [mesh]}\n"
               "  - {name: nothing, color: [screen], draw: {layers: [opaque]}}\n"
               "  - {name: world, color: [screen], depth: depth, draw: {shader: own}}\n"
               "  - {name: show, sample: [sky, fog, made], color: [screen], blend: add,\n"
               "     fullscreen: show.frag}\n"
               "  - {name: ui, color: [screen], area: [100, 100, 50, 50], shaders: [own]}\n");
    static const char *const platforms[] = {"mali-g76", "desktop"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        test_run_ok("tilewright compile frame.yaml -p %s -o frame.pack", platforms[i]);
        test_run_ok("tilewright run frame.pack --extent 37x19 --frames 3 --validate -o out.png");
        assert_pixel("out.png", (uint8_t[]){0, 0, 255, 255});
        test_run_ok("tilewright run frame.pack --extent 1x1 --validate --poison --dump all");
    }
}

static void compile_counter(void) {
    write_shader("step.frag", "", "vec4(10.0 / 255.0)");
    write_shader("show.frag", "", "vec4(TW_READ(total).r, 0, 0, 1)");
    write_shader("blue.frag", "", "vec4(0, 0, 1, 0)");
    compile(
        "options: {blue: [false, true]}\n"
        "resources: {screen: {import: present, format: R8G8B8A8_UNORM},\n"
        "            total: {channels: 1, persistent: true}}\n"
        "passes: [{name: step, color: [total], blend: add, fullscreen: step.frag, skippable: "
        "true},\n"
        "         {name: show, read: [total], color: [screen], fullscreen: show.frag},\n"
        "         {name: blue, when: blue, color: [screen], blend: add, fullscreen: blue.frag}]\n");
}

static void settings_apply_at_their_frames(void **state) {
    (void)state;
    compile_counter();
    test_run_ok(RUN "--frames 5 --skip step@1 --skip step@3 --set blue=true@4 -o out.png");
    assert_pixel("out.png", (uint8_t[]){30, 0, 255, 255});
    test_run_ok(RUN "--frames 4 --set blue=true@4 --backend render-pass -o out.png");
    assert_pixel("out.png", (uint8_t[]){40, 0, 0, 255});
    test_run_ok(RUN "--frames 2 --skip step --set blue=1 --backend dynamic -o out.png");
    assert_pixel("out.png", (uint8_t[]){0, 0, 255, 255});
}

static void turns_apply_from_their_frames(void **state) {
    (void)state;
    write_shader("step.frag", "", "vec4(10.0 / 255.0)");
    compile("resources: {screen: {import: present, format: R8G8B8A8_UNORM}}\n"
            "passes: [{name: step$i, repeat: {i: 4}, turns: steps, color: [screen], blend: add,\n"
            "          fullscreen: step.frag}]\n");
    test_run_ok(RUN "--frames 3 --turns steps=1 --turns steps=3@1 --turns steps=2@3 -o out.png");
    assert_pixel("out.png", (uint8_t[]){30, 30, 30, 30});
    assert_fails(RUN "-o out.png --turns steps=5", 1, "at most 4 turns");
    assert_fails(RUN "-o out.png --turns step=1", 1, "did you mean 'steps'");
    assert_fails(RUN "-o out.png --turns steps=-1", 2, "a whole number");
}

static void resources_are_saved_and_dumped(void **state) {
    (void)state;
    compile_counter();
    test_run_ok(RUN "--frames 2 --save total=total.bin --dump images");
    size_t size = 0;
    const char *bytes = test_read(test_path("total.bin"), &size);
    assert_int_equal(size, 8 * 4);
    assert_int_equal(bytes[31], 20);
    assert_pixel("images/00-step-total.png", (uint8_t[]){20, 20, 20, 255});
    assert_pixel("images/01-show-screen.png", (uint8_t[]){20, 0, 0, 255});
}

static void multisampled_images_are_dumped_too(void **state) {
    (void)state;
    write_shader("green.frag", "", "vec4(0, 1, 0, 1)");
    write_shader("copy.frag", "", "TW_READ(smooth_color)");
    compile(
        "resources: {screen: {import: present}, smooth_color: {channels: 4, samples: 4},\n"
        "            depth: {depth: 24, stencil: true, samples: 4, clear: 0.2}}\n"
        "passes: [{name: fill, color: [smooth_color], fullscreen: green.frag},\n"
        "         {name: theirs, color: [smooth_color], depth: depth},\n"
        "         {name: copy, read: [smooth_color], color: [screen], fullscreen: copy.frag}]\n");
    assert_string_equal(test_run_ok(RUN "--dump smooth").errors, "");
    assert_pixel("smooth/00-theirs-smooth_color.png", (uint8_t[]){0, 255, 0, 255});
    assert_pixel("smooth/00-theirs-depth.png", (uint8_t[]){51, 51, 51, 255});
}

static void supersampling_takes_the_mean_of_the_light(void **state) {
    (void)state;
    write_shader("stripes.frag", "", "vec4(int(gl_FragCoord.x) & 1, gl_FragCoord.y > 6.0, 0, 1)");
    compile("resources: {screen: {import: present, format: R8G8B8A8_SRGB}}\n"
            "passes: [{name: stripes, color: [screen], fullscreen: stripes.frag}]\n");
    test_run_ok(RUN "--supersample 2 -o out.png");
    assert_int_equal(test_read_png("out.png").width, 8);
    assert_pixel("out.png", (uint8_t[]){188, 255, 0, 255});
}

static void faults_are_named_and_leave_the_picture_alone(void **state) {
    (void)state;
    compile_counter();
    test_write("old.png", "old");
    assert_fails(RUN "-o old.png --set bleu=true", 1, "did you mean 'blue'");
    assert_fails(RUN "-o old.png --set blue=maybe", 1, "maybe");
    assert_fails(RUN "-o old.png --set blue", 2, "OPTION=V");
    assert_fails(RUN "-o old.png --skip step@soon", 2, "PASS@FRAME");
    assert_fails(RUN, 2, "--output");
    assert_fails("VK_LAYER_PATH=none " RUN "-o old.png", 1, "[no-validation-layer]");
    assert_fails("tilewright run none.pack -o old.png", 1, "[cannot-read]");
    assert_fails("tilewright run frame.yaml -o old.png", 1, "[damaged-pack]");

    compile("resources: {out: {channels: 4, export: true}}\n"
            "passes: [{name: fill, color: [out], fullscreen: blue.frag}]\n");
    assert_fails(RUN "-o old.png", 1, "[no-present-image]");
    compile("resources: {screen: {import: present}, wide: {size: 4, export: true}}\n"
            "passes: [{name: fill, color: [screen]}, {name: widen, color: [wide]}]\n");
    assert_fails(RUN "-o old.png --extent 16000x1", 1, "'wide'");
    compile("shaders: {alone: {fragment: blue.frag}}\n");
    assert_fails(RUN "-o old.png", 1, "[no-frame]");
    assert_string_equal(test_read(test_path("old.png"), NULL), "old");
}

static size_t saved_bytes(const char *name) {
    size_t size = 0;
    test_read(test_path(name), &size);
    return size;
}

static void buffers_and_imports_take_sizes(void **state) {
    (void)state;
    write_shader("size.frag", "", "vec4(vec2(textureSize(TW_TEXTURE(video), 0)) / 255, 0, 1)");
    compile("resources:\n"
            "  screen: {import: present, format: R8G8B8A8_UNORM}\n"
            "  video: {import: keep, resizable: true, mips: full}\n"
            "  mask: {import: keep, size: video}\n"
            "  sparks: {bytes: 16, resizable: true, export: true}\n"
            "passes:\n"
            "  - {name: stamp, color: [mask, video]}\n"
            "  - {name: move, kind: compute, storage_write: [sparks]}\n"
            "  - {name: show, color: [screen], sample: [video], fullscreen: size.frag}\n");
    test_run_ok(RUN "--poison --frames 3 --resize 9x4@1 --size video=9x9 --size video=40x20@2 "
                    "--size sparks=2KiB@1 "
                    "--save sparks=sparks.bin -o out.png");
    assert_pixel("out.png", (uint8_t[]){40, 20, 0, 255});
    assert_int_equal(saved_bytes("sparks.bin"), 2048);
    assert_fails(RUN "--size mask=4x4 -o out.png", 1, "[cannot-size]");
    assert_fails(RUN "--size sparks=4x -o out.png", 2, "--size takes");
}

// `count` draws only where the stencil of `mark` has outlived a clear of depth, and nowhere once
// depth is cleared to another value than the far one.
static void a_raster_pass_clears_storage_and_depth_to_the_given_values(void **state) {
    (void)state;
    write_shader("white.frag", "", "vec4(1)");
    write_shader("count.frag",
                 "layout(early_fragment_tests) in; TW_BUFFER(counts) { uint pixels; } counted;",
                 "vec4(atomicAdd(counted.pixels, 1))");
    compile("resources:\n"
            "  screen: {import: present}\n"
            "  depth: {depth: 24, stencil: true}\n"
            "  counts: {bytes: 4, export: true}\n"
            "passes:\n"
            "  - {name: mark, fullscreen: white.frag, color: screen, depth: depth, area: [0, 0, 3, "
            "2],\n"
            "     state: {depth_compare: always, stencil: {pass: replace, reference: 1}}}\n"
            "  - {name: early, fullscreen: count.frag, color: screen, storage_read: counts,\n"
            "     storage_write: counts, keep: true, blend: add}\n"
            "  - {name: count, fullscreen: count.frag, color: screen, depth: depth,\n"
            "     storage_read: counts, storage_write: counts, clear: [counts, depth.depth],\n"
            "     state: {depth_compare: equal, stencil: {compare: equal, reference: 1}}}\n");
    static const char *const backends[] = {"render-pass", "dynamic"};
    for (size_t i = 0; i < 2 * TW_COUNT(backends); i++) {
        test_run_ok(RUN
                    "--poison --frames 2 --backend %s --clear counts=100@1 %s --save counts=n.bin",
                    backends[i / 2], i % 2 ? "--clear depth=0.5@1" : "");
        assert_int_equal(*(uint32_t *)test_read(test_path("n.bin"), NULL), i % 2 ? 100 : 106);
    }
}

// Where the device lacks ray queries, the default that has them gives way.
static void rays_and_addresses_get_placeholders_or_are_left_off(void **state) {
    (void)state;
    test_run_ok("cp \"$SOURCE\"/tests/runtime/data/traced.* . && "
                "tilewright compile traced.yaml -p desktop -o frame.pack && " RUN
                "--poison -o off.png");
    assert_pixel("off.png", (uint8_t[]){51, 0, 0, 255});
    test_result result = test_run_ok(
        "sed -i 's/false, true/true, false/' traced.yaml && "
        "tilewright compile traced.yaml -p desktop -o frame.pack && " RUN "--poison -o on.png");
    bool refused = strstr(result.errors, "[fallback-setting]");
    assert_pixel("on.png", (uint8_t[]){51, refused ? 0 : 255, 0, 255});
}

static void a_buffer_reference_gets_the_buffer_of_its_name(void **state) {
    (void)state;
    write_shader("show.frag",
                 "#extension GL_EXT_buffer_reference : require\n"
                 "layout(buffer_reference) readonly buffer Words { uint first; };\n"
                 "struct Pair { Words other, red; };\n"
                 "layout(push_constant) uniform Pushed { float unused; Pair pair; };\n"
                 "layout(set = 0, binding = 0) uniform Own { Words green; };",
                 "vec4(pair.red.first, green.first, pair.other.first, 255) / 255");
    compile("resources:\n  screen: {import: present, format: R8G8B8A8_UNORM}\n"
            "  red: {bytes: 4, persistent: true, clear: 40}\n  green: {bytes: 4, fallback: 80}\n"
            "passes:\n  - {name: show, color: screen, fullscreen: show.frag, storage_read:\n"
            "      [{resource: red, address: true}, {resource: green, address: true}]}\n");
    test_run_ok(RUN "-o out.png");
    assert_pixel("out.png", (uint8_t[]){40, 80, 0, 255});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_present_format_gives_the_same_picture),
        cmocka_unit_test(rays_and_addresses_get_placeholders_or_are_left_off),
        cmocka_unit_test(a_buffer_reference_gets_the_buffer_of_its_name),
        cmocka_unit_test(what_an_application_would_supply_is_zero),
        cmocka_unit_test(a_shader_without_the_scene_gets_positions),
        cmocka_unit_test(an_engines_frame_runs_without_the_engine),
        cmocka_unit_test(settings_apply_at_their_frames),
        cmocka_unit_test(turns_apply_from_their_frames),
        cmocka_unit_test(buffers_and_imports_take_sizes),
        cmocka_unit_test(a_raster_pass_clears_storage_and_depth_to_the_given_values),
        cmocka_unit_test(resources_are_saved_and_dumped),
        cmocka_unit_test(multisampled_images_are_dumped_too),
        cmocka_unit_test(supersampling_takes_the_mean_of_the_light),
        cmocka_unit_test(faults_are_named_and_leave_the_picture_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
