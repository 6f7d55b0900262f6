// Frames that leave out turns and mips draw what they do when written with just the others.
#include "tests/pixels/rig.h"
#include "tests/testing.h"

#include <string.h>

// Every texel of every mip that the sampler has goes into the result, and so does their number.
static const char stir[] =
    "#version 450\n"
    "#include <tw/pass.glsl>\n"
    "layout(location = 0) out vec4 color;\n"
    "uint stir(uint hash, uint value) {\n"
    "    hash = (hash ^ value) * 0x9E3779B1u + 0x7F4A7C15u;\n"
    "    return hash ^ hash >> 15;\n"
    "}\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
    "    uint hash = stir(stir(uint(SALT), at.x), at.y);\n"
    "#if TW_HAS(source)\n"
    "    for (int mip = 0; mip < textureQueryLevels(TW_TEXTURE(source)); mip++) {\n"
    "        ivec2 size = max(textureSize(TW_TEXTURE(source), 0) >> mip, 1);\n"
    "        hash = stir(hash, packUnorm4x8(texelFetch(TW_TEXTURE(source), at % size, mip)));\n"
    "    }\n"
    "#endif\n"
    "    color = unpackUnorm4x8(hash & 0x3F3F3F3Fu);\n"
    "}\n";

#define STIR(from, to, salt)                                  \
    "sample: [{resource: " from ", as: source}], color: [" to \
    "], fullscreen: stir.frag, defines: {SALT: " salt "}"

// It takes the size, the mips, and the ranges of the way down and the way up.
// clang-format off
static const char chain[] =
    "tilewright: 1\n"
    "scales: {scene: [1]}\n"
    "resources:\n"
    "  screen: {import: present}\n"
    "  chain: {size: %s, mips: %s, sampler: {filter: nearest}}\n"
    "passes:\n"
    "  - {name: base, color: [chain], fullscreen: stir.frag, defines: {SALT: 1}}\n"
    "  - {name: down$i, repeat: {i: %s}, " STIR("chain.mip$(i - 1)", "chain.mip$i", "2") "}\n"
    "  - {name: again, " STIR("chain.previous", "chain.mip0", "5") ", blend: add}\n"
    "  - {name: up$i, repeat: {i: %s}, " STIR("chain.mip$i", "chain.mip$(i - 1)", "3") ", blend: add}\n"
    "  - {name: show, " STIR("chain", "screen", "4") "}\n";
// clang-format on

static const uint32_t *look(rig *playing, VkExtent2D extent, int frames) {
    for (int frame = 0; frame < frames; frame++)
        rig_record(playing);
    rig_finish(playing);
    return tw_copy(test_arena(), rig_look(playing, "screen"), 4ull * extent.width * extent.height);
}

static const uint32_t *draw_plainly(const char *description, VkExtent2D extent, int frames) {
    rig *playing = rig_start(test_write("plain.yaml", description),
                             &(rig_options){"desktop", TW_SCHEDULE_NAIVE}, extent);
    const uint32_t *pixels = look(playing, extent, frames);
    rig_stop(playing);
    return pixels;
}

static const char *written_chain(uint32_t width, uint32_t height, uint32_t mips) {
    tw_arena *arena = test_arena();
    return tw_format(arena, chain, tw_format(arena, "[%u, %u]", width, height),
                     tw_format(arena, "%u", mips),
                     mips > 1 ? tw_format(arena, "1..%u", mips - 1) : "0",
                     mips > 1 ? tw_format(arena, "%u..1", mips - 1) : "0");
}

static void a_full_chain_follows_the_window(void **state) {
    (void)state;
    static const struct {
        VkExtent2D extent;
        uint32_t mips;
    } windows[] = {{{21, 13}, 5}, {{1, 1}, 1}, {{2, 64}, 7}, {{3, 1}, 2}};
    const rig_options setups[] = {{"mali-g76", .poison = true, .screen = {1}},
                                  {"desktop", .backend = TW_BACKEND_DYNAMIC}};
    test_write("stir.frag", stir);
    const char *path = test_write("full.yaml", tw_format(test_arena(), chain, "scene", "full",
                                                         "1..chain.last_mip", "chain.last_mip..1"));
    const uint32_t *wanted[TW_COUNT(windows)];
    for (size_t i = 0; i < TW_COUNT(windows); i++) {
        VkExtent2D extent = windows[i].extent;
        wanted[i] =
            draw_plainly(written_chain(extent.width, extent.height, windows[i].mips), extent, 2);
    }
    for (size_t s = 0; s < TW_COUNT(setups); s++) {
        rig *playing = rig_start(path, &setups[s], (VkExtent2D){8, 8});
        for (size_t i = 0; i < TW_COUNT(windows); i++) {
            VkExtent2D extent = windows[i].extent;
            rig_resize(playing, extent, setups[s].screen);
            assert_memory_equal(look(playing, extent, 2), wanted[i],
                                4ull * extent.width * extent.height);
        }
        rig_stop(playing);
    }
}

// Without its history, so that a frame doesn't depend on the scale before it.
static const char *without_history(const char *description) {
    const char *line = strstr(description, "  - {name: again");
    return tw_format(test_arena(), "%.*s%s", (int)(line - description), description,
                     strchr(line, '\n') + 1);
}

static void a_full_chain_follows_its_scale(void **state) {
    (void)state;
    const VkExtent2D extent = {32, 16};
    test_write("stir.frag", stir);
    const char *full =
        tw_format(test_arena(), chain, "scene", "full", "1..chain.last_mip", "chain.last_mip..1");
    const uint32_t *wanted = draw_plainly(without_history(written_chain(8, 4, 4)), extent, 1);
    const rig_options options = {"android", .poison = true};
    rig *playing = rig_start(test_write("full.yaml", without_history(full)), &options, extent);
    const uint32_t *before = look(playing, extent, 1);
    assert_int_equal(tw_graph_set_scale(rig_graph(playing), tw_id("scene"), 0.25F), TW_RESULT_OK);
    assert_memory_equal(look(playing, extent, 1), wanted, 4ull * extent.width * extent.height);
    assert_int_equal(tw_graph_set_scale(rig_graph(playing), tw_id("scene"), 1), TW_RESULT_OK);
    assert_memory_equal(look(playing, extent, 1), before, 4ull * extent.width * extent.height);
    rig_stop(playing);

    // History is resampled into more and into fewer mips, under the validation layer.
    playing = rig_start(test_write("history.yaml", full), &options, extent);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(
            tw_graph_set_scale(rig_graph(playing), tw_id("scene"), frame % 2 ? 0.1F : 1),
            TW_RESULT_OK);
        rig_record(playing);
    }
    rig_finish(playing);
    rig_stop(playing);
}

// Draws the frame with each count of the repeat, most first, and compares it with the frame whose
// parameter `n` is that count.
static void compare_turns(const char *description, const char *repeat, uint32_t least,
                          uint32_t most) {
    const VkExtent2D extent = {96, 64};
    const size_t size = 4ull * extent.width * extent.height;
    const uint32_t *wanted[8];
    const char *written = NULL;
    for (uint32_t count = least; count <= most; count++) {
        written =
            tw_format(test_arena(), "tilewright: 1\nparameters: {n: %u}\n%s", count, description);
        wanted[count] = draw_plainly(written, extent, 1);
        if (count > least)
            assert_memory_not_equal(wanted[count], wanted[count - 1], size);
    }
    rig *playing = rig_start(test_write("turns.yaml", written),
                             &(rig_options){"mali-g76", .poison = true}, extent);
    for (uint32_t count = most + 1; count-- > least;) {
        assert_int_equal(tw_graph_set_turns(rig_graph(playing), tw_id(repeat), count),
                         TW_RESULT_OK);
        assert_memory_equal(look(playing, extent, 1), wanted[count], size);
    }
    rig_stop(playing);
}

static void bloom_has_as_many_levels_as_are_asked_for(void **state) {
    (void)state;
    test_write("stir.frag", stir);
    compare_turns("resources: {screen: {import: present}, hdr: {}}\n"
                  "passes:\n"
                  "  - {name: base, color: [hdr], fullscreen: stir.frag, defines: {SALT: 1}}\n"
                  "  - {use: <tw/bloom.yaml>, name: lens, with: {levels: $n, threshold: 0.01}}\n"
                  "  - {name: show, " STIR("lens_bloom.mip0", "screen", "4") "}\n",
                  "lens_bloom_levels", 1, 3);
}

static void a_used_file_is_repeated_into_tiles(void **state) {
    (void)state;
    test_write("stir.frag", stir);
    test_write("light.yaml",
               "tilewright: 1\ninputs: [atlas, moments]\nparameters: {tile: 0}\n"
               "passes:\n"
               "  - {name: cast, color: [moments], fullscreen: stir.frag, defines: {SALT: $tile}}\n"
               "  - {name: blur, " STIR("moments", "moments",
                                        "7") "}\n"
                                             "  - {name: put, " STIR(
                                                 "moments", "atlas",
                                                 "8") ", area: [$(8 * tile), 0, 8, 8]}\n");
    compare_turns(
        "resources: {screen: {import: present}, moments: {size: [8, 8]},\n"
        "            atlas: {size: [16, 8], clear: 0.5, fallback: 0.5}}\n"
        "passes:\n"
        "  - {use: light.yaml, name: light$i, with: {tile: $i}, repeat: {i: $n}, turns: lights}\n"
        "  - {name: show, " STIR("atlas", "screen", "4") "}\n",
        "lights", 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_chain_follows_the_window),
        cmocka_unit_test(a_full_chain_follows_its_scale),
        cmocka_unit_test(bloom_has_as_many_levels_as_are_asked_for),
        cmocka_unit_test(a_used_file_is_repeated_into_tiles),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
