// Frames that read a multisampled image, drawn as rewritten and as the naive plan has them.
#include "tests/images.h"

#include "support/names.h"
#include "support/text.h"

#include <string.h>

#define ONE_STEP (1.01 / 255)
#define MARK "\"resolve-on-tile\""

#define FRAGMENT(declarations, body)                                            \
    "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) in vec2 uv;\n" \
    "layout(location = 0) out vec4 result;\n" declarations "\nvoid main() { " body " }\n"

// Each sample has a value of its own, so every pixel is like one on an edge.
#define NOISE                                                                                \
    "uvec4 noise() {\n"                                                                      \
    "    uvec2 p = uvec2(gl_FragCoord.xy);\n"                                                \
    "    uvec4 h = p.x * 7919u + p.y * 104729u + uint(gl_SamplePosition.x * 16) * 31337u + " \
    "uvec4(1, 2, 3, 4);\n"                                                                   \
    "#if TW_VIEW_COUNT > 1\n    h += gl_ViewIndex * 77u;\n#endif\n"                          \
    "    h *= 2654435761u;\n    h = (h ^ h >> 15) * 2246822519u;\n    return h >> 24;\n}"

static const char *const files[][2] = {
    {"noise.frag", FRAGMENT(NOISE, "result = 0.1 + vec4(noise()) / 300; gl_FragDepth = result.a;")},
    {"ids.frag", "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) out uvec4 id;\n" NOISE
                 "\nvoid main() { id = noise(); }\n"},
    {"triangle.vert",
     "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() {\n"
     "    uv = vec2[](vec2(-0.9, -0.8), vec2(0.95, -0.3), vec2(-0.2, 0.9))[gl_VertexIndex];\n"
     "    gl_Position = vec4(uv, 0.5, 1);\n}\n"},
    {"whole.vert", "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() {\n"
                   "    uv = vec2(gl_VertexIndex & 2, gl_VertexIndex << 1 & 2);\n"
                   "    gl_Position = vec4(uv * 2 - 1, 0, 1);\n}\n"},
    {"tint.frag", FRAGMENT("", "result = vec4(0.5 + 0.4 * uv, 0.3, 0.5);")},
    {"tone.frag",
     FRAGMENT("", "vec4 c = TW_READ(color); result = c * (1.4 - 0.5 * c) * TW_SAMPLE_COUNT;")},
    {"guarded.frag", FRAGMENT("", "\n#if TW_HAS(color)\nresult = TW_READ(color);\n#endif\n")},
    {"fog.frag", FRAGMENT("", "result = mix(TW_READ(color), vec4(0.7), TW_READ(depth).x);")},
    {"show_id.frag", FRAGMENT("", "result = vec4(TW_READ(color)) / 255;")},
    {"grade.frag", FRAGMENT("", "result = 0.2 + 0.7 * TW_READ(ldr).bgra;")},
    {"both.frag", FRAGMENT("", "result = 0.5 * (TW_READ(color) + TW_READ(other));")},
    {"shift.frag", FRAGMENT("", "result = texture(TW_TEXTURE(source), uv + 0.1);")},
    {"sampling.frag", FRAGMENT("", "result = 0.9 * texture(TW_TEXTURE(source), uv);")},
    {"holes.frag", FRAGMENT("", "if (fract(5 * uv.x) < 0.3) discard; result = TW_READ(color);")},
    {"layers.frag", FRAGMENT("", "result = texture(TW_TEXTURE(eyes), vec3(uv, uv.x > 0.5));")},
    {"steps.frag", FRAGMENT("", "vec4 c = TW_READ(color);\n"
                                "result = 0.5 + 2 * abs(STEPS - round(STEPS));")},
    {"bound.frag", "#version 450\nlayout(set = 0, binding = 3) uniform sampler2D scene;\n"
                   "layout(location = 0) out vec4 result;\n"
                   "void main() { result = texelFetch(scene, ivec2(gl_FragCoord.xy), 0); }\n"},
    {"integers.yaml",
     "extends: mali-g76\nformats: {R8G8B8A8_UINT: [sample, attach, multisample]}\n"},
    {"tone.hlsl", "#include <tw/pass.hlsl>\n"
                  "float4 main() : SV_Target { return 0.9 * TW_READ(color); }\n"},
};

static int write_files(void **state) {
    (void)state;
    for (size_t i = 0; i < TW_COUNT(files); i++)
        test_write(files[i][0], files[i][1]);
    return 0;
}

// A frame in which `scene` and `glass` draw `color`, and these passes follow.
typedef struct frame {
    const char *passes;
    const char *resources, *color; // each may be NULL
} frame;

#define TONEMAP(more) "  - {name: tonemap, read: [color], color: [screen], " more "}\n"
#define PLAIN TONEMAP("fullscreen: tone.frag")
#define TO_LDR "  - {name: tonemap, read: [color], color: [ldr], fullscreen: tone.frag}\n"

static void write_frame(frame made) {
    test_write("frame.yaml",
               tw_format(test_arena(),
                         "tilewright: 1\n"
                         "shaders: {triangle: {vertex: triangle.vert, fragment: tint.frag},\n"
                         "          whole: {vertex: whole.vert, fragment: guarded.frag},\n"
                         "          part: {vertex: triangle.vert, fragment: guarded.frag}}\n"
                         "resources:\n  screen: {import: present}\n  color: {%s}\n"
                         "  depth: {depth: 24, samples: 4}\n%s\npasses:\n"
                         "  - {name: scene, color: [color], depth: depth, fullscreen: noise.frag}\n"
                         "  - {name: glass, color: [color], depth_test: depth, blend: alpha,\n"
                         "     fullscreen: triangle, skippable: true}\n%s",
                         made.color ? made.color : "samples: 4",
                         made.resources ? made.resources : "", made.passes));
}

static const char *explained(const char *platform) {
    return test_run_ok("tilewright explain frame.yaml -p %s --format json", platform).output;
}

static void compile(const char *platform) {
    test_run_ok("tilewright compile frame.yaml -p %s -o best.pack && "
                "tilewright compile frame.yaml -p %s --schedule naive -o naive.pack",
                platform, platform);
}

static float difference_from_naive(const char *flags) {
    test_run_ok(
        "tilewright run naive.pack --extent 46x30 --frames 3 %s -o naive.png && "
        "tilewright run best.pack --extent 46x30 --frames 3 %s --validate --poison -o best.png",
        flags, flags);
    return test_greatest_difference(test_read_png("naive.png"), test_read_png("best.png"));
}

static void expect_naive_picture(const char *flags) {
    assert_between(difference_from_naive(flags), 0, ONE_STEP);
    assert_between(test_mean_luminance(test_read_png("naive.png")), 0.05, 0.95);
}

static void expect_rewritten(const char *platform, const char *text) {
    assert_contains(explained(platform), text);
    compile(platform);
    expect_naive_picture("");
}

static void a_tonemap_stays_in_the_render_pass(void **state) {
    (void)state;
    static const char *const platforms[] = {"mali-g76", "android", "adreno-640"};
    write_frame((frame){PLAIN, .color = "format: A2B10G10R10_UNORM_PACK32, samples: 4"});
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        expect_rewritten(platforms[i],
                         "'tonemap' stays in the multisampled render pass, resolving 'color'");
        assert_contains(explained(platforms[i]), "\"traffic_bytes\": 10368000");
        expect_naive_picture("--rotate 90");
    }
    assert_null(strstr(explained("desktop"), MARK));
    assert_null(strstr(explained("android --no-rewrites"), MARK));
}

static void it_follows_what_the_application_changes(void **state) {
    (void)state;
    write_frame((frame){PLAIN});
    expect_rewritten("android", MARK);
    expect_naive_picture("--format B8G8R8A8_UNORM");
    expect_naive_picture("--format A2B10G10R10_UNORM_PACK32 --rotate 180");
    expect_naive_picture("--skip glass --resize 31x47@1");
    expect_naive_picture("--area tonemap=5,3,30,20@1 --clear screen=0.2,0.4,0.6,1");
    expect_naive_picture("--backend dynamic");
    assert_contains(
        test_run_ok("tilewright run best.pack --extent 8x8 --validate --dump steps && ls steps")
            .output,
        "00-tonemap-screen.png");
}

static void it_follows_scales_and_options(void **state) {
    (void)state;
    test_write(
        "frame.yaml",
        "tilewright: 1\noptions: {msaa: [4, 1], grade: [true, false]}\nscales: {view: [1.0]}\n"
        "resources:\n  screen: {import: present}\n  color: {size: view, samples: $msaa}\n"
        "  ldr: {size: view}\n  shown: {size: view, channels: 2, export: true}\npasses:\n"
        "  - {name: scene, color: [color], fullscreen: tint.frag}\n"
        "  - {name: tonemap, read: [color], color: [ldr], fullscreen: tone.frag}\n"
        "  - {name: grade, when: grade, read: [ldr], color: [shown], fullscreen: grade.frag}\n"
        "  - {name: more, when: not grade, read: [color], color: [shown], fullscreen: holes.frag}\n"
        "  - {name: up, sample: [{resource: shown, as: source}], color: [screen],\n"
        "     fullscreen: shift.frag}\n");
    expect_rewritten("mali-g76", MARK);
    expect_naive_picture("--scale view=0.6@1");
    expect_naive_picture("--set msaa=1@1 --set grade=false@1 --set msaa=4@2 --rotate 270");
}

// The shader magnifies any distance from a value that the format has.
static void the_mean_is_rounded_to_the_format(void **state) {
    (void)state;
    static const char *const formats[][2] = {
        {"R8G8B8A8_UNORM", "c * 255"},
        {"R5G6B5_UNORM_PACK16", "c * vec4(31, 63, 31, 1)"},
        {"A2B10G10R10_UNORM_PACK32", "c * vec4(1023, 1023, 1023, 3)"},
        {"R16G16B16A16_SFLOAT", "c * exp2(10 - floor(log2(c) + 1e-5))"},
        {"B10G11R11_UFLOAT_PACK32", "c * exp2(vec4(6, 6, 5, 0) - floor(log2(c) + 1e-5))"},
    };
    for (size_t i = 0; i < TW_COUNT(formats); i++) {
        write_frame((frame){
            tw_format(test_arena(), TONEMAP("fullscreen: steps.frag, defines: {STEPS: '%s'}"),
                      formats[i][1]),
            .color = tw_format(test_arena(), "format: %s, samples: 4", formats[i][0])});
        expect_rewritten("mali-g76", MARK);
    }
}

static void srgb_is_averaged_as_light(void **state) {
    (void)state;
    write_frame((frame){TONEMAP("fullscreen: holes.frag"), .color = "encoding: srgb, samples: 4"});
    expect_rewritten("android", MARK);
}

static void depth_and_integers_give_their_first_sample(void **state) {
    (void)state;
    write_frame(
        (frame){"  - {name: fog, read: [color, depth], color: [screen], fullscreen: fog.frag}\n"});
    expect_rewritten("mali-g76", "resolving 'color' and 'depth'");
    expect_naive_picture("--rotate 90");
    expect_rewritten("adreno-750", "resolving 'color' and 'depth'");
    test_write("frame.yaml", "tilewright: 1\nresources:\n  screen: {import: present}\n"
                             "  color: {encoding: uint, samples: 4}\npasses:\n"
                             "  - {name: scene, color: [color], fullscreen: ids.frag}\n" TONEMAP(
                                 "fullscreen: show_id.frag"));
    expect_rewritten("integers.yaml", MARK);
}

static void shaders_of_other_kinds_resolve_too(void **state) {
    (void)state;
    write_frame(
        (frame){"  - {name: tonemap, read: [{resource: color, binds: scene}], color: [screen],\n"
                "     fullscreen: bound.frag}\n"});
    expect_rewritten("android", MARK);
    write_frame((frame){TONEMAP("fullscreen: tone.hlsl")});
    expect_rewritten("android", MARK);
    test_run_ok("tilewright compile frame.yaml -p android --debug -o best.pack");
    expect_naive_picture("");
}

static void a_sampled_image_gets_both_rewrites(void **state) {
    (void)state;
    write_frame(
        (frame){"  - {name: tonemap, sample: [{resource: color, as: source}], color: [ldr],\n"
                "     fullscreen: sampling.frag}\n"
                "  - {name: grade, sample: [{resource: ldr, as: source}], color: [screen],\n"
                "     fullscreen: sampling.frag}\n",
                "  ldr: {}"});
    expect_rewritten("android", "'tonemap' and 'grade' stay");
    assert_contains(explained("android"), "\"own-pixel\"");
    assert_contains(explained("android"), "\"traffic_bytes\": 10368000");
    expect_naive_picture("--rotate 270");
}

static void later_fullscreen_passes_join(void **state) {
    (void)state;
    write_frame((frame){TO_LDR
                        "  - {name: grade, read: [ldr], color: [screen], fullscreen: grade.frag}\n"
                        "  - {name: tint, color: [screen], blend: alpha, fullscreen: tint.frag,\n"
                        "     area: [0.25, 0, 0.5, 0.5]}\n",
                        "  ldr: {}"});
    expect_rewritten("android", "'tonemap', 'grade' and 'tint' stay");
    expect_naive_picture("--rotate 90 --area tint=3,4,20,9@1");
    expect_rewritten("adreno-640", MARK);
}

// A triangle's edges would be smoothed in the multisampled render pass.
static void other_passes_follow_the_resolve(void **state) {
    (void)state;
    write_frame((frame){PLAIN
                        "  - {name: ui, color: [screen], blend: alpha, fullscreen: triangle}\n",
                        .color = "encoding: float, samples: 4"});
    expect_rewritten("mali-g76", "'tonemap' stays");
}

static void a_resolve_that_others_need_is_kept(void **state) {
    (void)state;
    write_frame((frame){
        PLAIN "  - {name: thumbnail, sample: [{resource: color, as: source}], color: [small],\n"
              "     fullscreen: shift.frag}\n",
        "  small: {size: 0.5, export: true}"});
    expect_rewritten("adreno-640", MARK);
    test_run_ok("for p in best naive; do tilewright run $p.pack --extent 46x30 --poison "
                "--save small=$p.bin || exit; done; cmp best.bin naive.bin");
}

static void a_single_sampled_image_is_still_fetched(void **state) {
    (void)state;
    write_frame(
        (frame){"  - {name: paint, color: [other], fullscreen: tint.frag}\n"
                "  - {name: mix, read: [other, color], color: [screen], fullscreen: both.frag}\n",
                "  other: {channels: 1}"});
    expect_rewritten("mali-g76", MARK);
    expect_naive_picture("--rotate 90");
}

static void each_view_is_resolved(void **state) {
    (void)state;
    test_write("frame.yaml",
               "tilewright: 1\nresources:\n  screen: {import: present}\n"
               "  color: {samples: 4, layers: 2}\n  eyes: {layers: 2}\npasses:\n"
               "  - {name: scene, color: [color], fullscreen: noise.frag}\n"
               "  - {name: tonemap, read: [color], color: [eyes], fullscreen: tone.frag}\n"
               "  - {name: show, sample: [eyes], color: [screen], fullscreen: layers.frag}\n");
    expect_rewritten("mali-g76", MARK);
}

static void a_vertex_shader_that_covers_may_be_the_users(void **state) {
    (void)state;
    write_frame((frame){TONEMAP("fullscreen: whole, covers: true")});
    expect_rewritten("android", MARK);
    expect_naive_picture("--rotate 90");
}

// The image has the screen's size only while the scale is 1.
static void a_scaled_scene_stays_on_the_tile_at_the_full_scale(void **state) {
    (void)state;
    test_write("frame.yaml",
               "tilewright: 1\noptions: {msaa: [4, 1]}\nscales: {view: [1.0]}\n"
               "resources:\n  screen: {import: present}\n  color: {size: view, samples: $msaa}\n"
               "  depth: {depth: 16, size: view, samples: $msaa}\npasses:\n"
               "  - {name: scene, color: [color], depth: depth, fullscreen: triangle}\n"
               "  - {name: tonemap, sample: [{resource: color, as: source}], color: [screen],\n"
               "     fullscreen: sampling.frag}\n"
               "shaders: {triangle: {vertex: triangle.vert, fragment: tint.frag}}\n");
    expect_rewritten("android", "is now a `read` while the scale 'view' is 1");
    assert_contains(explained("android"), "\"traffic_bytes\": 10368000");
    expect_naive_picture("--scale view=0.6@1");
    expect_naive_picture("--scale view=0.6 --scale view=1@2 --format B8G8R8A8_UNORM");
    expect_naive_picture("--set msaa=1@1 --scale view=0.5@2 --resize 31x47@2");
    test_run_ok("sed -i 's/1.0/0.5/' frame.yaml");
    assert_null(strstr(explained("android"), "own-pixel"));
}

static void advice_names_what_is_in_the_way(void **state) {
    (void)state;
    write_frame((frame){TONEMAP("fullscreen: whole")});
    assert_contains(explained("android"),
                    "said `covers: true`, it could resolve 'color' on the tile");
    static const char *const telling[] = {"gl_SampleID", "shaded.x",
                                          "interpolateAtOffset(uv, vec2(0.1)).x"};
    write_frame((frame){TONEMAP("fullscreen: telling.frag")});
    for (size_t i = 0; i < TW_COUNT(telling); i++) {
        test_write("telling.frag",
                   tw_format(test_arena(),
                             "#version 450\n#include <tw/pass.glsl>\n"
                             "layout(location = 0) %s;\nlayout(location = 0) out vec4 result;\n"
                             "void main() {\n  result = TW_READ(color);\n  result += %s;\n}\n",
                             i == 1 ? "sample in vec2 shaded" : "in vec2 uv", telling[i]));
        assert_contains(explained("android"), "if 'tonemap' had no sample built-ins");
        assert_contains(explained("android"), "of its own in telling.frag:7,");
    }
    assert_null(strstr(explained("desktop"), "allow-resolve"));
}

static void frames_that_only_look_rewritable_are_left_alone(void **state) {
    (void)state;
    static const frame frames[] = {
        {TONEMAP("covers: false")},
        {TONEMAP("shaders: [part]")},
        {TONEMAP("fullscreen: part")},
        {"  - {name: tonemap, read: [color], color: [kept], fullscreen: tone.frag, skippable: "
         "true}\n",
         "  kept: {persistent: true}"},
        {TONEMAP("fullscreen: tone.frag, merge: false")},
        {TONEMAP("fullscreen: tone.frag, depth_test: flat"), "  flat: {depth: 16, fallback: 1}"},
        {"  - {name: under, color: [screen], fullscreen: tint.frag}\n" TONEMAP(
            "fullscreen: holes.frag")},
        {"  - {name: tonemap, read: [color], color: [kept], fullscreen: holes.frag}\n",
         "  kept: {persistent: true}"},
        {"  - {name: tonemap, read: [{resource: color.previous, as: color}], color: [screen],\n"
         "     fullscreen: tone.frag}\n"},
        {"  - {name: blur, sample: [{resource: color, as: source}], color: [screen],\n"
         "     fullscreen: shift.frag}\n"},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        write_frame(frames[i]);
        if (strstr(explained("mali-g76"), MARK))
            fail_msg("rewritten: %s", frames[i].passes);
    }
}

static void shaders_that_could_tell_are_left_alone(void **state) {
    (void)state;
    static const char *const shaders[] = {
        FRAGMENT("", "result = TW_READ(color) + gl_SampleID;"),
        FRAGMENT("", "result = TW_READ(color) * gl_SamplePosition.x;"),
        FRAGMENT("", "result = TW_READ(color) * gl_SampleMaskIn[0];"),
        FRAGMENT("", "result = TW_READ(color); gl_SampleMask[0] = 1;"),
        FRAGMENT("", "result = TW_READ(color) * interpolateAtSample(uv, 0).x;"),
        FRAGMENT("layout(set = 0, binding = 0) buffer Count { uint count; };",
                 "result = TW_READ(color); atomicAdd(count, 1);"),
        FRAGMENT("layout(set = 0, binding = 0) uniform sampler2D own;",
                 "result = TW_READ(color) + texture(own, uv);"),
        "#version 450\n#include <tw/pass.glsl>\nlayout(location = 0) sample in vec2 uv;\n"
        "layout(location = 0) out vec4 result;\nvoid main() { result = TW_READ(color) * uv.x; }\n",
    };
    write_frame((frame){TONEMAP("fullscreen: telling.frag")});
    for (size_t i = 0; i < TW_COUNT(shaders); i++) {
        test_write("telling.frag", shaders[i]);
        if (strstr(explained("mali-g76"), MARK))
            fail_msg("rewritten: %s", shaders[i]);
    }
}

static void the_shader_translates(void **state) {
    (void)state;
    write_frame((frame){PLAIN});
    test_run_ok(
        "tilewright compile frame.yaml -p android -o best.pack && "
        "for language in glsl-es msl hlsl; do tilewright extract best.pack --shader tone.frag "
        "--pass tonemap --stage fragment --as $language -o out.txt || exit; done");
}

// ---- Random frames ----

static const char *pick(uint64_t *seed, const char *const *choices, uint32_t count) {
    return choices[test_random(seed, count)];
}
#define PICK(seed, ...) \
    pick(seed, (const char *[]){__VA_ARGS__}, TW_COUNT(((const char *[]){__VA_ARGS__})))

static void add_random_pass(tw_text *text, uint64_t *seed, uint32_t number, tw_strings *written) {
    const char *target = PICK(seed, "a", "a", "b", "c", "screen");
    const char *source = pick(seed, written->items, written->count);
    tw_append(text, "  - {name: p%u, ", number);
    if (!test_random(seed, 8)) {
        tw_append(text, "color: [color], depth_test: depth, blend: alpha, fullscreen: triangle}\n");
        return;
    }
    const uint32_t kind = test_random(seed, 10);
    tw_append(text, "color: [%s], ", target);
    if (kind < 2)
        tw_append(text, "sample: [{resource: %s, as: source}], fullscreen: %s", source,
                  PICK(seed, "shift.frag", "sampling.frag", "sampling.frag"));
    else if (kind < 4)
        tw_append(text, "fullscreen: %s", PICK(seed, "tint.frag", "tint.frag", "triangle"));
    else if (kind < 6 && strcmp(source, "color") != 0)
        tw_append(text, "read: [color, {resource: %s, as: other}], fullscreen: both.frag", source);
    else
        tw_append(text, "read: [{resource: %s, as: color}], fullscreen: %s", source,
                  PICK(seed, "guarded.frag", "guarded.frag", "holes.frag"));
    tw_append(text, "%s}\n",
              PICK(seed, "", "", "", "", ", blend: alpha", ", write_mask: rg", ", clear: true",
                   ", area: [0.25, 0, 0.5, 0.75]"));
    if (strcmp(target, "screen") != 0)
        *TW_PUSH(test_arena(), written) = target;
}

static void random_frames_draw_the_naive_picture(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(12);
    uint32_t rewritten = 0;
    for (uint32_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        tw_text passes = {test_arena()};
        tw_strings written = {0};
        *TW_PUSH(test_arena(), &written) = "color";
        for (uint32_t i = 1 + test_random(&seed, 5); i--;)
            add_random_pass(&passes, &seed, i, &written);
        tw_append(&passes,
                  "  - {name: last, read: [{resource: %s, as: color}], color: [screen],\n"
                  "     fullscreen: tone.frag, blend: alpha}\n",
                  written.items[written.count - 1]);
        const char *resources =
            PICK(&seed, "  a: {clear: 0.5}\n  b: {}\n  c: {export: true}",
                 "  a: {encoding: float}\n  b: {persistent: true}\n  c: {fallback: 1}");
        const char *flags = PICK(&seed, "", "--rotate 90", "--skip glass@2");
        // A turn changes the order of the sum. Of unorms, a mean halfway between two steps may then
        // be rounded the other way, which a chain of passes magnifies.
        write_frame((frame){passes.data, resources,
                            strstr(flags, "rotate") ? "encoding: float, samples: 4" : NULL});
        const char *platform =
            PICK(&seed, "mali-g76", "android", "adreno-640", "adreno-750", "apple-m1");
        if (!strstr(explained(platform), MARK))
            continue;
        rewritten++;
        compile(platform);
        if (difference_from_naive(flags) > ONE_STEP)
            fail_msg("seed %u on %s:\n%s", number, platform, passes.data);
    }
    print_message("%u of %u were rewritten\n", rewritten, seeds.end - seeds.first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tonemap_stays_in_the_render_pass),
        cmocka_unit_test(it_follows_what_the_application_changes),
        cmocka_unit_test(it_follows_scales_and_options),
        cmocka_unit_test(the_mean_is_rounded_to_the_format),
        cmocka_unit_test(srgb_is_averaged_as_light),
        cmocka_unit_test(depth_and_integers_give_their_first_sample),
        cmocka_unit_test(shaders_of_other_kinds_resolve_too),
        cmocka_unit_test(a_sampled_image_gets_both_rewrites),
        cmocka_unit_test(later_fullscreen_passes_join),
        cmocka_unit_test(other_passes_follow_the_resolve),
        cmocka_unit_test(a_resolve_that_others_need_is_kept),
        cmocka_unit_test(a_single_sampled_image_is_still_fetched),
        cmocka_unit_test(each_view_is_resolved),
        cmocka_unit_test(a_vertex_shader_that_covers_may_be_the_users),
        cmocka_unit_test(a_scaled_scene_stays_on_the_tile_at_the_full_scale),
        cmocka_unit_test(advice_names_what_is_in_the_way),
        cmocka_unit_test(frames_that_only_look_rewritable_are_left_alone),
        cmocka_unit_test(shaders_that_could_tell_are_left_alone),
        cmocka_unit_test(the_shader_translates),
        cmocka_unit_test(random_frames_draw_the_naive_picture),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
