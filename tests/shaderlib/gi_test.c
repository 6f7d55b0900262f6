// Probe GI and screen-space GI, against a path tracer.
#include "tests/shaderlib/path_tracer.h"

#include <math.h>

#define WHITE \
    { 0.7, 0.7, 0.7 }
#define RED \
    { 0.75, 0.08, 0.06 }
#define GREEN \
    { 0.1, 0.6, 0.12 }
#define GROUND                         \
    {                                  \
        {0, -0.5, 0}, {120, 1, 120}, { \
            0.3, 0.3, 0.3              \
        }                              \
    }

// Six metres square and three high, with a wide window toward +x.
static const traced_box room[] = {GROUND,
                                  {{0, 0.05, 0}, {6.4, 0.1, 6.4}, WHITE},
                                  {{0, 3.1, 0}, {6.4, 0.2, 6.4}, WHITE},
                                  {{-3.1, 1.5, 0}, {0.2, 3, 6.4}, RED},
                                  {{0, 1.5, -3.1}, {6.4, 3, 0.2}, WHITE},
                                  {{0, 1.5, 3.1}, {6.4, 3, 0.2}, GREEN},
                                  {{3.1, 0.35, 0}, {0.2, 0.7, 6.4}, WHITE},
                                  {{3.1, 2.85, 0}, {0.2, 0.3, 6.4}, WHITE},
                                  {{3.1, 1.5, 2.6}, {0.2, 3, 1.2}, WHITE},
                                  {{3.1, 1.5, -2.6}, {0.2, 3, 1.2}, WHITE},
                                  {{-1.2, 0.6, -1.3}, {1.1, 1.1, 1.1}, {0.15, 0.25, 0.7}}};

// It runs along z, under a bridge.
static const traced_box street[] = {GROUND,
                                    {{-7.5, 4.5, -6}, {7, 9, 11}, RED},
                                    {{-7.5, 3, 7}, {7, 6, 11}, WHITE},
                                    {{7.5, 3.5, -7}, {7, 7, 9}, WHITE},
                                    {{7.5, 5, 6}, {7, 10, 13}, {0.7, 0.6, 0.3}},
                                    {{0, 4.4, -5}, {8, 0.5, 4}, WHITE},
                                    {{2, 0.7, 1}, {1.7, 1.4, 4}, GREEN}};

static const traced_light morning = {
    {0.88, 0.31, 0.25}, 5, {0.12, 0.2, 0.42}, {0.6, 0.42, 0.3}, {0.1, 0.08, 0.06}};
static const traced_light noon = {
    {0.45, 0.8, -0.36}, 8, {0.15, 0.3, 0.65}, {0.55, 0.62, 0.7}, {0.15, 0.13, 0.1}};

#define ROOM_GRID "from: [-4, 0, -4], to: [4, 4, 4], spacing: 1"
#define STREET_GRID "from: [-12, 0, -14], to: [12, 12, 14], spacing: 2, rays: 512"

static traced_scene in_room(traced_light light) {
    return (traced_scene){room, TW_COUNT(room), {1.9, 1.6, 2.7}, {-0.6, 1.1, -1}, 70, light};
}

static traced_scene in_street(traced_light light) {
    return (traced_scene){street, TW_COUNT(street), {-1, 2.6, 11}, {0, 2.2, 0}, 55, light};
}

// A way to light the frame.
typedef struct form {
    const char *name, *uses, *platform;
    bool per_pixel;
    uint32_t frames;
} form;

#define SSGI "  - {use: <tw/ssgi.yaml>, with: {history: hdr.previous, "
static const form sky_alone = {"the sky"};
static const form probes = {"probes", .per_pixel = true};
static const form phone_probes = {"probes on a phone", "  - use: <tw/probe_gi.yaml>\n", "mali-g76"};
static const form ssgi = {"SSGI", SSGI "}}\n", .per_pixel = true, .frames = 32};
static const form ssgi_alone = {"SSGI alone", SSGI "probes: false, radius: 12}}\n", .frames = 32};
static const form phone_ssgi = {
    "SSGI on a phone",
    SSGI "normal: null, factor: 0.25, rays: 1, steps: 16, levels: 3, taps: 6}}\n", "mali-g76",
    .frames = 32};

// Gives the indirect light, and then the lit picture.
static const test_image *draw(form way, const char *scene) {
    test_write(
        "measure.frag",
        "#version 450\n"
        "#include <tw/depth_surface.glsl>\n"
        "#include <tw/indirect.glsl>\n"
        "layout(location = 0) in vec2 uv;\n"
        "layout(location = 0) out vec4 light;\n"
        "void main() {\n"
        "    TwDepthSurface at = tw_depth_surface(uv);\n"
        "    light = vec4(tw_indirect_light(at.position, at.normal, tw_to_eye(at.position)),\n"
        "                 at.distance);\n"
        "    light.rgb *= float(at.distance < TW_OPEN_SKY);\n"
        "}\n");
    const char *image = way.uses ? ", indirect_light" : "";
    return render((render_job){
        "  shadow: {depth: 16, size: [512, 512]}\n  depth: {format: D32_SFLOAT}\n"
        "  albedo: {encoding: srgb}\n  normal: {channels: 3, bits: 10}\n"
        "  hdr: {encoding: float}\n  measured: {format: R32G32B32A32_SFLOAT}\n",
        tw_format(
            test_arena(),
            "  - {name: shadow, depth: shadow, draw: {shader: lit, view: sun}}\n"
            "  - {name: gbuffer, color: [albedo, normal], depth: depth, draw: {shader: lit}}\n%s"
            "  - {name: lighting, read: [albedo, normal, depth], sample: [shadow%s],\n"
            "     color: [hdr], fullscreen: <tw/deferred.frag>, defines: {TW_PROBE_GI: %d}}\n"
            "  - {name: measure, sample: [depth, normal%s], color: [measured],\n"
            "     fullscreen: measure.frag, defines: {TW_PROBE_GI: %d}}\n",
            way.uses ? way.uses : "", image, way.per_pixel, image, way.per_pixel),
        "  lit: {keywords: {LIGHTS: null, SHADOWS: null, SKINNED: null, NORMAL_MAP: null}}\n",
        {"measured", "hdr"},
        way.platform,
        scene,
        way.frames});
}

// Gives the scene's `probes`, which name the file.
static const char *bake(traced_scene scene, const char *grid, const char *file) {
    const char *key = tw_format(test_arena(), "probes: {%s, file: %s}", grid, file);
    test_write("baked.yaml", traced_scene_file(&scene, "", key));
    test_run_ok("test -f %s || tilewright bake baked.yaml", file);
    return key;
}

#define STRIDE 6
#define ACROSS (RENDER_WIDTH / STRIDE)
#define SAMPLES (ACROSS * (RENDER_HEIGHT / STRIDE))

typedef struct reference {
    bool seen[SAMPLES];
    double light[SAMPLES][3];
} reference;

static const reference *trace(traced_scene scene) {
    reference *made = TW_NEW(test_arena(), reference, 1);
    for (uint32_t i = 0; i < SAMPLES; i++)
        made->seen[i] = trace_indirect_light(&scene, i % ACROSS * STRIDE + 3,
                                             i / ACROSS * STRIDE + 3, 2048, made->light[i]);
    return made;
}

// The sum of the differences over the sum of the light.
static double error_of(form way, traced_scene scene, const char *key, const reference *truth) {
    test_image drawn = draw(way, traced_scene_file(&scene, "", key))[0];
    double difference = 0, total = 0, sum = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const float *texel = test_texel(drawn, i % ACROSS * STRIDE + 3, i / ACROSS * STRIDE + 3);
        for (int channel = 0; channel < 3 && truth->seen[i]; channel++) {
            difference += fabs(texel[channel] - truth->light[i][channel]);
            total += truth->light[i][channel];
            sum += texel[channel];
        }
    }
    print_message("%-18s is out by %5.1f%%, and has %5.1f%% of the light\n", way.name,
                  100 * difference / total, 100 * sum / total);
    return difference / total;
}

// One bake serves both times of day.
static void check_place(traced_scene (*place)(traced_light), const char *grid, const char *file,
                        double most) {
    const char *key = bake(place(noon), grid, file);
    const traced_light times[] = {morning, noon};
    const form forms[] = {probes, phone_probes, ssgi, phone_ssgi};
    for (size_t i = 0; i < TW_COUNT(times); i++) {
        traced_scene scene = place(times[i]);
        const reference *truth = trace(scene);
        assert_between(error_of(sky_alone, scene, key, truth), 1.5 * most, 10);
        for (size_t j = 0; j < TW_COUNT(forms); j++)
            assert_between(error_of(forms[j], scene, key, truth), 0, most);
    }
}

static void a_room_matches_the_path_tracer(void **state) {
    (void)state;
    check_place(in_room, ROOM_GRID, "room.probes", 0.19);
}

static void a_street_matches_the_path_tracer(void **state) {
    (void)state;
    check_place(in_street, STREET_GRID, "street.probes", 0.14);
}

static void a_lamp_bounces_as_in_the_path_tracer(void **state) {
    (void)state;
    traced_scene scene = in_room((traced_light){{0, -1, 0}, .lamp = {0.6, 1.8, 0.2}, .candela = 6});
    scene.turn = 33;
    const char *key =
        bake(scene, "from: [-5, 0, -5], to: [5, 4, 5], spacing: 1, rays: 256", "lamp.probes");
    assert_between(error_of(probes, scene, key, trace(scene)), 0, 0.19);
}

static void ssgi_needs_no_probes(void **state) {
    (void)state;
    traced_scene scene = in_street(noon);
    const reference *truth = trace(scene);
    double plain = error_of(sky_alone, scene, "", truth);
    assert_between(error_of(ssgi_alone, scene, "", truth) / plain, 0, 0.75);
}

static double uniform(uint64_t *seed, double least, double most) {
    return least + (most - least) * test_random(seed, 1000) / 1000;
}

static float brightest(test_image image) {
    float most = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        for (size_t channel = 0; channel < 3; channel++)
            most = image.texels[4 * i + channel] <= most ? most : image.texels[4 * i + channel];
    return most;
}

// A closed hut on white ground, with walls far thinner than the probes' spacing, and a crate.
static traced_scene hut(uint64_t *seed, traced_box boxes[7]) {
    double x = uniform(seed, -0.5, 0.5), z = uniform(seed, -0.5, 0.5);
    double half = uniform(seed, 1.3, 2.2), height = uniform(seed, 2, 3);
    double wall = uniform(seed, 0.01, 0.15), across = 2 * half + wall;
    boxes[0] = (traced_box){{0, -0.5, 0}, {9, 1, 9}, WHITE};
    boxes[1] = (traced_box){{x, height, z}, {across, wall, across}, WHITE};
    for (int i = 0; i < 2; i++) {
        double side = i ? half : -half;
        boxes[2 + i] = (traced_box){{x + side, height / 2, z}, {wall, height, across}, WHITE};
        boxes[4 + i] = (traced_box){{x, height / 2, z + side}, {across, height, wall}, WHITE};
    }
    boxes[6] = (traced_box){{x - half + 0.45, 0.4, z - 0.3}, {0.6, 0.8, 0.7}, WHITE};
    return (traced_scene){boxes, 7,    {x + 0.9, 1.2, z + 0.9}, {x - 1, 1.1, z - 1},
                          110,   noon, uniform(seed, 0, 360)};
}

#define HUT_GRID "probes: {from: [-4, -1, -4], to: [4, 4, 4], spacing: 1, rays: 32, bounces: 2}"

static void no_daylight_leaks_into_a_closed_hut(void **state) {
    (void)state;
    test_seeds seeds = test_seed_range(4);
    for (uint64_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        traced_box boxes[7];
        traced_scene scene = hut(&seed, boxes);
        scene.light.lux = 0; // a shadow map leaks by itself
        const char *file = traced_scene_file(&scene, "", HUT_GRID);
        const form forms[] = {probes, number % 2 ? phone_probes : phone_ssgi};
        if (number == seeds.first)
            assert_between(brightest(draw(sky_alone, file)[0]), 0.3, 1);
        for (size_t i = 0; i < TW_COUNT(forms); i++) {
            const test_image *drawn = draw(forms[i], file);
            // The lit picture also has the sky's reflection.
            assert_between(fmaxf(brightest(drawn[0]), brightest(drawn[1])), 0, 0.001);
        }
    }
}

static void no_lamplight_leaks_out_of_it(void **state) {
    (void)state;
    test_seeds seeds = test_seed_range(3);
    for (uint64_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number + 1000;
        traced_box boxes[7];
        traced_scene inside = hut(&seed, boxes);
        inside.light = (traced_light){{0, -1, 0}, .lamp = {0.3, 1.4, 0.3}, .candela = 5};
        inside.count = 6; // it is rightly dark behind the crate
        traced_scene outside = inside;
        outside.eye[0] = outside.eye[1] = outside.eye[2] = 4.5;
        outside.fov = 60;
        assert_between(brightest(draw(probes, traced_scene_file(&outside, "", HUT_GRID))[0]), 0,
                       0.001);
        // Nor does the dark leak in.
        test_image lit = draw(probes, traced_scene_file(&inside, "", HUT_GRID))[0];
        for (size_t i = 0; i < (size_t)lit.width * lit.height; i++)
            assert_between(lit.texels[4 * i], 0.05, 10);
    }
}

// Skin is drawn over the lit picture, so it would put the open sky's light back.
static void skin_takes_the_same_light(void **state) {
    (void)state;
    uint64_t seed = 1;
    traced_box boxes[7];
    traced_scene scene = hut(&seed, boxes);
    scene.light.lux = 0;
    const char *file = traced_scene_file(&scene, "", HUT_GRID);
    static const char *const uses[][2] = {
        {"desktop", "with: {layers: [opaque]}"},
        {"desktop", "with: {layers: [opaque]}, defines: {TW_PROBE_GI: 1}"},
        {"desktop", "with: {layers: [opaque], indirect_light: indirect_light}"},
        {"mali-g76", "with: {layers: [opaque], indirect_light: indirect_light}"}};
    for (size_t i = 0; i < TW_COUNT(uses); i++) {
        const test_image *drawn = render(
            (render_job){"  depth: {format: D32_SFLOAT}\n  hdr: {encoding: float}\n",
                         tw_format(test_arena(),
                                   "  - {name: prepass, depth: depth, draw: {shader: lit}}\n"
                                   "  - use: <tw/probe_gi.yaml>\n  - {use: <tw/skin.yaml>, %s}\n",
                                   uses[i][1]),
                         .captures = {"hdr"}, .platform = uses[i][0], .scene = file});
        assert_between(brightest(drawn[0]), i ? 0 : 0.1, i ? 0.001 : 1);
    }
}

static void a_volume_relights_the_probes(void **state) {
    (void)state;
    const traced_light night = {{0, -1, 0}};
    traced_scene lit = in_room(noon), dark = in_room(night);
#define SMALL_GRID "probes: {" ROOM_GRID ", rays: 16, bounces: 2}\n"
    const char *volume = SMALL_GRID
        "volumes: [{set: {lighting.sun_direction: [0.45, 0.8, -0.36], lighting.sun_color: 8,\n"
        "  lighting.sky_zenith: [0.15, 0.3, 0.65], lighting.sky_horizon: [0.55, 0.62, 0.7],\n"
        "  lighting.sky_ground: [0.15, 0.13, 0.1]}}]";
    test_image wanted = draw(probes, traced_scene_file(&lit, "", SMALL_GRID))[0];
    test_image blended = draw(probes, traced_scene_file(&dark, "", volume))[0];
    assert_between(brightest(wanted), 0.1, 10);
    assert_between(test_greatest_difference(wanted, blended), 0, 0.005);
}

// The red panel may move, so the probes know nothing of it.
static const traced_box yard[] = {{{0, -0.5, 0}, {40, 1, 40}, WHITE},
                                  {{0, 1, 0}, {3, 2, 0.2}, RED}};
#define PANEL                                                                                    \
    "- {mesh: box, material: matte, position: [0, 1, 0], scale: [3, 2, 0.2], motion: {spin: 0}," \
    " tint: [0.75, 0.08, 0.06]}\n"                                                               \
    "probes: {from: [-8, 0, -8], to: [8, 4, 8], spacing: 4, rays: 256}"

static traced_scene in_yard(uint32_t boxes) {
    traced_scene scene = {yard, boxes, {2.5, 3, 5}, {0, 0.4, 0.8}, 50, noon};
    scene.light.sun[2] = 0.8;
    return scene;
}

// Red over green, around a point on the ground.
static void compare_redness(test_image image, double x, double z, double *drawn, double *traced) {
    traced_scene scene = in_yard(2);
    uint32_t pixel[2];
    double sums[2] = {0}, truth[3];
    traced_pixel(&scene, (double[]){x, 0, z}, pixel);
    trace_indirect_light(&scene, pixel[0], pixel[1], 8192, truth);
    for (uint32_t i = 0; i < 18; i++)
        sums[i / 9] += test_texel(image, pixel[0] + i % 3 - 1, pixel[1] + i / 3 % 3 - 1)[i / 9];
    *drawn = sums[0] / sums[1];
    *traced = truth[0] / truth[1];
}

static void colour_bleeds_where_it_should(void **state) {
    (void)state;
    traced_scene ground = in_yard(1);
    const char *file = traced_scene_file(&ground, "", PANEL);
    double drawn, traced;
    compare_redness(draw(probes, file)[0], 0, 0.6, &drawn, &traced);
    assert_between(drawn / traced, 0, 0.45);
    const form forms[] = {ssgi, phone_ssgi};
    for (size_t i = 0; i < TW_COUNT(forms); i++) {
        test_image image = draw(forms[i], file)[0];
        compare_redness(image, 0, 0.6, &drawn, &traced);
        assert_between(drawn / traced, 0.75, 1.25);
        compare_redness(image, 2, 2.6, &drawn, &traced);
        assert_between(drawn / traced, 0.8, 1.1);
        // The ground behind the panel sees only its shaded back.
        compare_redness(image, 2.2, -1.2, &drawn, &traced);
        assert_between(drawn / traced, 0.8, 1.1);
    }
}

static double mean_difference(test_image image, test_image other) {
    double sum = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        sum += fabsf(image.texels[4 * i] - other.texels[4 * i]);
    return sum / (image.width * image.height);
}

// The camera arrives where a still one stands, so its history must have followed the surfaces.
static void history_removes_noise_as_the_camera_moves(void **state) {
    (void)state;
    traced_scene still = in_yard(1), moving = still;
    moving.eye[0] -= 4.0 * 31 / 60;
    moving.target[0] -= 4.0 * 31 / 60;
    const char *file = traced_scene_file(&moving, "velocity: [4, 0, 0]", PANEL);
    const form many = {"", SSGI "rays: 16}}\n", .per_pixel = true, .frames = 32};
    const form forgetful = {"", SSGI "weight: 1}}\n", .per_pixel = true, .frames = 32};
    test_image clean = draw(many, traced_scene_file(&still, "", PANEL))[0];
    assert_between(mean_difference(draw(ssgi, file)[0], clean) /
                       mean_difference(draw(forgetful, file)[0], clean),
                   0, 0.7);
}

// Six metres a frame down a long arcade, so that every slot of the window is used many times.
static void streamed_probes_light_as_resident_ones_do(void **state) {
    (void)state;
    traced_box boxes[24] = {{{0, -0.5, -60}, {30, 1, 200}, WHITE}};
    for (uint32_t i = 1; i < TW_COUNT(boxes); i++)
        boxes[i] = (traced_box){{i % 2 ? -2.5 : 2.5, 1.5, -4.0 * i},
                                {1, 3, 5},
                                {0.1 + 0.2 * (i % 4), 0.1 + 0.3 * (i % 3), 0.1 + 0.15 * (i % 5)}};
    traced_scene scene = {boxes, TW_COUNT(boxes), {0, 1.5, 0}, {0, 0.5, -5}, 50, noon};
    form driving = probes;
    driving.frames = 13;
    test_image drawn[3];
    const char *const keys[] = {"radius: 1000", "radius: 12"};
    for (int i = 0; i < 2; i++) {
        const char *key = tw_format(
            test_arena(), "probes: {from: [-4, 0, -100], to: [4, 4, 4], spacing: 1, rays: 16, %s}",
            keys[i]);
        drawn[i] = draw(driving, traced_scene_file(&scene, "velocity: [0, 0, -360]", key))[0];
    }
    drawn[2] = draw(driving, traced_scene_file(&scene, "velocity: [0, 0, -360]", ""))[0];
    uint32_t near = 0, far = 0, unlike_the_sky = 0;
    for (size_t i = 0; i < (size_t)RENDER_WIDTH * RENDER_HEIGHT; i++) {
        const float *streamed = &drawn[1].texels[4 * i];
        float distance = streamed[3];
        if (distance > 6 && distance < 12)
            continue;
        assert_float_equal(streamed[0], drawn[distance <= 6 ? 0 : 2].texels[4 * i], 1e-5);
        near += distance <= 6;
        far += distance >= 12 && distance < 25;
        unlike_the_sky += fabsf(streamed[0] - drawn[2].texels[4 * i]) > 0.01f;
    }
    assert_true(near > 2000 && far > 200 && unlike_the_sky > 1000);
}

// Forward, multisampled, with reversed Z and an orthographic camera; scaled, and turned.
static void it_works_with_the_rest(void **state) {
    (void)state;
    test_write(
        "mixed.yaml",
        "tilewright: 1\nuse: [<tw/lit.yaml>]\nscales: {scene: [1, 0.5]}\n"
        "options: {ssgi: [true, false]}\n"
        "resources:\n  backbuffer: {import: present}\n"
        "  depth: {format: D32_SFLOAT, size: scene, samples: 4, clear: 0}\n"
        "  hdr: {encoding: float, samples: 4}\n  lit: {encoding: float, size: scene}\n"
        "passes:\n"
        "  - {name: prepass, depth: depth, state: {depth_compare: greater_or_equal},\n"
        "     draw: {shader: lit}}\n"
        "  - {use: <tw/ssgi.yaml>, when: ssgi, with: {history: lit.previous, normal: null}}\n"
        "  - {name: forward, sample: [indirect_light], color: [hdr], depth_test: depth,\n"
        "     draw: {shader: lit}, defines: {TW_PROBE_GI: 1}}\n"
        "  - {name: keep, copy: {from: hdr, to: lit}}\n"
        "  - {use: <tw/tonemap.yaml>, with: {hdr: lit, scaled: true}}\n"
        "shaders: {lit: {keywords: {LIGHTS: null, SHADOWS: null, SKINNED: null}}}\n");
    traced_scene ground = in_yard(1);
    ground.light.lux = 1.5;
    test_write("yard.yaml", traced_scene_file(&ground, "", PANEL));
    test_run_ok("sed -i 's/fov: 50/height: 6/' yard.yaml");
    test_run_ok("tilewright compile mixed.yaml -p mali-g76 -o best.pack && "
                "tilewright compile mixed.yaml -p mali-g76 -o naive.pack --schedule naive");
    const char *const runs[] = {"naive.pack", "best.pack --poison", "best.pack --rotate 90",
                                "best.pack --set ssgi=false", "best.pack --scale scene=0.5@3"};
    test_image drawn[TW_COUNT(runs)];
    for (size_t i = 0; i < TW_COUNT(runs); i++) {
        test_run_ok("tilewright run %s --scene yard.yaml --extent 122x94 --frames 16 --validate "
                    "-o mixed.png",
                    runs[i]);
        drawn[i] = test_read_png("mixed.png");
    }
    double effect = mean_difference(drawn[0], drawn[3]);
    assert_between(effect, 0.001, 0.05);
    assert_between(test_greatest_difference(drawn[0], drawn[1]), 0, 0);
    assert_between(mean_difference(drawn[0], drawn[2]) / effect, 0, 0.3);
    assert_between(mean_difference(drawn[0], drawn[4]), 0, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_room_matches_the_path_tracer),
                                       cmocka_unit_test(a_street_matches_the_path_tracer),
                                       cmocka_unit_test(a_lamp_bounces_as_in_the_path_tracer),
                                       cmocka_unit_test(ssgi_needs_no_probes),
                                       cmocka_unit_test(no_daylight_leaks_into_a_closed_hut),
                                       cmocka_unit_test(no_lamplight_leaks_out_of_it),
                                       cmocka_unit_test(skin_takes_the_same_light),
                                       cmocka_unit_test(a_volume_relights_the_probes),
                                       cmocka_unit_test(colour_bleeds_where_it_should),
                                       cmocka_unit_test(history_removes_noise_as_the_camera_moves),
                                       cmocka_unit_test(streamed_probes_light_as_resident_ones_do),
                                       cmocka_unit_test(it_works_with_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
