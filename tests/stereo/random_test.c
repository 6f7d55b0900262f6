// Seeded frames with rate maps, as whole plans and as pieces. Without the features each must draw
// what it draws with no maps, and on Turnip and RADV the validation layer must be silent.
// An async pass writes one map, and some passes are `secondary`. With an argument, local read
// draws.
#include "support/text.h"
#include "tests/images.h"
#include "tests/stereo/shims.h"

enum { PASSES = 6, SWITCHES = 9 };

static bool is_local_read;

#define PICK(seed, ...) \
    pick(seed, (const char *[]){__VA_ARGS__}, sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))

static const char *pick(uint64_t *seed, const char *const *choices, size_t count) {
    return choices[test_random(seed, (uint32_t)count)];
}

static int write_shaders(void **state) {
    (void)state;
#define HEAD "#version 450\n#include <tw/pass.glsl>\n"
#define FRAGMENT(type, value)                                                           \
    HEAD "layout(location = 0) in vec2 uv;\nlayout(location = 0) out " type " color;\n" \
         "void main() { color = " value "; }\n"
#define COMPUTE(value)                                              \
    HEAD "layout(local_size_x = 4, local_size_y = 4) in;\n"         \
         "void main() { ivec2 at = ivec2(gl_GlobalInvocationID);\n" \
         "if (all(lessThan(at, imageSize(TW_IMAGE(map)))))\n"       \
         "imageStore(TW_IMAGE(map), at, " value "); }\n"
    test_write("start.frag", FRAGMENT("vec4", "vec4(uv, 0.5, 1)"));
    test_write("read.frag", FRAGMENT("vec4", "TW_READ(from).gbra * 0.75 + uv.xyxy * 0.25"));
    test_write("sample.frag", FRAGMENT("vec4", "texture(TW_TEXTURE(from), uv).brga"));
    // The offset keeps pixels' centres off the edges of tiles, where rounding picks the texel.
    test_write("show.frag", FRAGMENT("vec4", "vec4(texture(TW_TEXTURE(from), uv + 3e-4).r) / 16"));
    test_write("rates.frag", FRAGMENT("uvec4", "uvec4(uv.x < 0.5 ? 5 : 0)"));
    test_write("rates.comp", COMPUTE("uvec4((at.x + at.y) % 2 * 5)"));
    test_write("densities.frag", FRAGMENT("vec4", "vec4(0.5)"));
    return 0;
}

// Passes go from one image to the next. Half of the seeds have no imported density map, so that
// Adreno takes the shading rates.
static void add_pass(tw_text *text, uint64_t *seed, uint32_t index, bool imports, bool has_maps) {
    const char *rates =
        PICK(seed, "", "", "computed", "computed", "drawn", "drawn.previous", "given", "off");
    const char *densities =
        PICK(seed, "", "", "", imports ? "lens" : "", imports ? "lens" : "painted");
    const char *way = PICK(seed, "read", "read", "sample");
    tw_append(text, "  - {name: pass%u, color: image%u, fullscreen: %s.frag,\n", index, index + 1,
              way);
    tw_append(text, "     %s: {resource: image%u, as: from}%s", way, index,
              PICK(seed, "", "", "", ", skippable: true", ", area: [0.25, 0.25, 0.5, 0.5]"));
    if (has_maps && *rates)
        tw_append(text, ", shading_rate: %s", rates);
    if (has_maps && *densities)
        tw_append(text, ", density_map: %s", densities);
    tw_append(text, "}\n");
    if (test_random(seed, 3) == 0)
        tw_append(text, "  - {name: threads%u, color: image%u, secondary: true%s%s}\n", index,
                  index + 1, has_maps && *densities ? ", density_map: " : "",
                  has_maps ? densities : "");
    if (test_random(seed, 4) == 0)
        tw_append(text,
                  "  - {name: show%u, color: image%u, fullscreen: show.frag, blend: add,\n"
                  "     sample: {resource: computed, as: from}%s}\n",
                  index, index + 1, has_maps ? ", shading_rate: computed" : "");
}

static const char *describe(uint32_t number, bool has_maps) {
    uint64_t seed = number;
    const bool imports = number % 2, in_pieces = number / 2 % 2;
    const char *size = PICK(&seed, "1", "scene", "scene", "[70, 50]");
    tw_text text = {test_arena()};
    tw_append(&text, "tilewright: 1\nscales: {scene: [1]}\noptions:\n  never: [false, true]\n");
    for (uint32_t i = 0; in_pieces && i < SWITCHES; i++)
        tw_append(&text, "  s%u: [false, true]\n", i);
    tw_append(
        &text,
        "resources:\n  screen: {import: present}\n"
        "  image0: {size: %s, samples: %s}\n"
        "  image$i: {repeat: {i: [1, 2, 3, 4, 5, 6]}, size: image0, fallback: 0.3}\n"
        "  computed: {rate_map: shading_rate, size: image0, fallback: 0}\n"
        "  drawn: {rate_map: shading_rate, size: image0}\n"
        "  off: {rate_map: shading_rate, size: image0, fallback: 0}\n"
        "  given: {rate_map: shading_rate, size: image0, import: keep}\n"
        "  painted: {rate_map: density_map, size: image0}\n"
        "  lens: {rate_map: density_map, size: image0, import: keep}\n"
        "passes:\n"
        "  - {name: compute, compute: rates.comp, storage_write: {resource: computed, as: map},\n"
        "     covers: true, skippable: true, queue: async}\n"
        "  - {name: draw, fullscreen: rates.frag, color: drawn}\n"
        "  - {name: omit, fullscreen: rates.frag, color: off, when: never}\n"
        "  - {name: paint, fullscreen: densities.frag, color: painted}\n"
        "  - {name: start, fullscreen: start.frag, color: image0%s}\n",
        size, PICK(&seed, "1", "4"),
        !has_maps ? ""
        : imports ? ", density_map: lens"
                  : ", shading_rate: computed");
    for (uint32_t i = 0; i < PASSES; i++)
        add_pass(&text, &seed, i, imports, has_maps);
    tw_append(&text, "  - {name: finish, copy: {from: image%d, to: screen}}\n", PASSES);
    for (uint32_t i = 0; in_pieces && i < SWITCHES; i++)
        tw_append(&text, "  - {name: extra%u, when: s%u, color: screen}\n", i, i);
    return text.data;
}

static void maps_change_nothing_else(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(8);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        print_message("seed %u\n", seed);
        uint64_t random = ~(uint64_t)seed;
        const char *platform = PICK(&random, "android", "adreno-750", "desktop");
        const char *backend = is_local_read  ? "local-read"
                              : seed / 4 % 2 ? "dynamic"
                                             : "render-pass";
        const char *flag = PICK(&random, "--scale=scene=0.6@1", "--rotate=90", "--skip=compute@2",
                                "--resize=50x90@1", "--set=never=true@1");
        for (int has_maps = 0; has_maps < 2; has_maps++) {
            test_write("frame.yaml", describe(seed, has_maps));
            test_run_ok("tilewright compile frame.yaml -p %s --extent 100x60 -o frame.pack %s && "
                        "tilewright run frame.pack --frames 3 --backend %s %s -o %d.png %s",
                        platform, has_maps ? "" : "--schedule naive", backend, flag, has_maps,
                        has_maps ? "--validate --poison --async-queue" : "");
        }
        const test_image plain = test_read_png("0.png");
        assert_between(test_greatest_difference(plain, test_read_png("1.png")), 0, 1.5 / 255);
        assert_between(test_mean_luminance(plain), 0.01, 0.99);
        const char *run[] = {TW_COMMAND,
                             "run",
                             test_path("frame.pack"),
                             "--frames=3",
                             "--backend",
                             backend,
                             flag,
                             "--validate",
                             "--statistics",
                             "--async-queue",
                             NULL};
        run_on_adreno("adreno-750", run);
        if (!is_local_read) // which Debian 12's RADV lacks
            run_on_radeon(run);
    }
}

int main(int count, char **arguments) {
    (void)arguments;
    is_local_read = count > 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(maps_change_nothing_else)};
    return cmocka_run_group_tests(tests, write_shaders, NULL);
}
