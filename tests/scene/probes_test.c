// Streaming and relighting probes: how much a frame does, and what happens to a bad bake.
#include "tests/scene/rig.h"

#include <tilewright/probes.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 64, BRICK_BYTES = 83472, BRICKS = 40 * 2, WINDOW = 6 * 2 };

static struct disk {
    char *bytes;
    size_t size;
    uint32_t reads[BRICKS];
    tw_result answer;
} disk;
static uint32_t allocations;

// A strip of 40 by 2 bricks, each 4 metres wide, along x.
static int set_up(void **unused) {
    (void)unused;
    test_write("strip.yaml", "scene: 1\nprobes: {from: [0, 0, 0], to: [160, 1, 8], spacing: 1, "
                             "rays: 16, file: strip.probes}\n");
    test_run_ok("tilewright bake strip.yaml");
    disk.bytes = test_read(test_path("strip.probes"), &disk.size);
    return rig_set_up("overrides.yaml");
}

static tw_result read_disk(void *user, uint64_t offset, void *bytes, size_t size) {
    assert_ptr_equal(user, &disk);
    assert_true(offset + size <= disk.size);
    if (offset && disk.answer)
        return disk.answer;
    if (offset)
        disk.reads[(offset - HEADER_BYTES) / BRICK_BYTES]++;
    memcpy(bytes, disk.bytes + offset, size);
    return TW_RESULT_OK;
}

static void *allocate(void *user, size_t size, size_t alignment, VkSystemAllocationScope scope) {
    (void)user;
    (void)scope;
    allocations++;
    alignment = alignment < 64 ? 64 : alignment;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void *reallocate(void *user, void *old, size_t size, size_t alignment,
                        VkSystemAllocationScope scope) {
    (void)user;
    (void)alignment;
    (void)scope;
    allocations++;
    return realloc(old, size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static tw_probes_desc from_disk(void) {
    return (tw_probes_desc){sizeof(tw_probes_desc), .size = disk.size, .read = read_disk,
                            .user = &disk,          .radius = 8,       .loads_per_frame = 1,
                            .relights_per_frame = 5};
}

static void open_with_probes(rig *state) {
    static const VkAllocationCallbacks counting = {NULL, allocate, reallocate, release};
    tw_scene_desc scene = rig_scene_desc();
    tw_probes_desc desc = from_disk();
    scene.allocator = &counting;
    disk = (struct disk){disk.bytes, disk.size};
    assert_true(rig_open(state, "own", &scene));
    OK(tw_scene_set_probes(state->scene, &desc));
}

static tw_probe_statistics draw_at(rig *state, float x, bool cut) {
    tw_view_desc view = {sizeof view, {x, 1, 4}, {x, 1, 0}, .cut = cut};
    tw_probe_statistics statistics = {sizeof statistics};
    OK(tw_scene_set_view(state->scene, "main", &view));
    assert_non_null(rig_draw(state));
    OK(tw_scene_get_probe_statistics(state->scene, &statistics));
    return statistics;
}

static void a_long_drive_reads_each_brick_once_and_allocates_nothing(void **unused) {
    (void)unused;
    rig state;
    open_with_probes(&state);
    assert_int_equal(draw_at(&state, 0, false).loaded, WINDOW);
    draw_at(&state, 0, false);
    draw_at(&state, 0, false);
    assert_int_equal(state.statistics.uploaded_bytes, 0);
    allocations = 0;
    for (int step = 0; step < 170; step++) {
        // It also wavers, by a metre.
        tw_probe_statistics now = draw_at(&state, (float)(step - step % 2 * 2), false);
        assert_true(now.held == WINDOW && now.loaded <= 1 && now.waiting <= 1);
    }
    assert_int_equal(allocations, 0);
    for (int i = 0; i < BRICKS; i++)
        assert_int_equal(disk.reads[i], 1);
    rig_close(&state);
}

static void a_jump_loads_the_nearest_first_and_a_cut_loads_all(void **unused) {
    (void)unused;
    rig state;
    open_with_probes(&state);
    draw_at(&state, 0, false);
    assert_int_equal(draw_at(&state, 82, false).waiting, WINDOW - 1);
    assert_int_equal(disk.reads[20] + disk.reads[60], 1);
    assert_int_equal(draw_at(&state, 130, true).loaded, WINDOW);
    assert_int_equal(draw_at(&state, -1e6f, true).waiting, 0);
    rig_close(&state);
}

static void a_moving_sun_relights_every_brick_in_turn(void **unused) {
    (void)unused;
    rig state;
    open_with_probes(&state);
    draw_at(&state, 0, false);
    tw_lighting_desc lighting = {sizeof lighting, .sun_direction = {1, 1, 0}, .sun_color = {3}};
    OK(tw_scene_set_lighting(state.scene, &lighting));
    const uint32_t relit[] = {5, 5, 2, 0};
    for (size_t i = 0; i < TW_COUNT(relit); i++)
        assert_int_equal(draw_at(&state, 0, false).relit, relit[i]);
    lighting.exposure = 2;
    OK(tw_scene_set_lighting(state.scene, &lighting));
    assert_int_equal(draw_at(&state, 0, false).relit, 0);
    OK(tw_scene_dim_probe_lamps(state.scene, 0.5f));
    assert_int_equal(draw_at(&state, 0, false).stale, WINDOW - 5);
    assert_int_equal(tw_scene_dim_probe_lamps(state.scene, NAN), TW_RESULT_INVALID_ARGUMENT);
    rig_close(&state);
}

static void no_frame_waits_for_a_read_or_fails_with_one(void **unused) {
    (void)unused;
    rig state;
    open_with_probes(&state);
    disk.answer = TW_RESULT_NOT_READY;
    assert_int_equal(draw_at(&state, 0, false).waiting, WINDOW);
    disk.answer = TW_RESULT_CALLBACK_FAILED;
    assert_int_equal(draw_at(&state, 0, false).damaged, 1);
    assert_contains(rig_message(), "cannot be read");
    disk.answer = TW_RESULT_OK;
    disk.bytes[HEADER_BYTES + 3 * BRICK_BYTES + 5000] ^= 4;
    tw_probe_statistics now = draw_at(&state, 0, true);
    disk.bytes[HEADER_BYTES + 3 * BRICK_BYTES + 5000] ^= 4;
    assert_true(now.damaged == 2 && now.loaded == WINDOW - 2);
    assert_contains(rig_message(), "brick 3 of the probes' file is damaged");
    rig_close(&state);
}

static void a_bad_bake_leaves_the_old_one(void **unused) {
    (void)unused;
    rig state;
    open_with_probes(&state);
    tw_probes_desc desc = {sizeof desc, disk.bytes, disk.size};
    for (int bit = 0; bit < 8 * HEADER_BYTES; bit++) {
        ((unsigned char *)disk.bytes)[bit / 8] ^= 1u << bit % 8;
        assert_int_equal(tw_scene_set_probes(state.scene, &desc), TW_RESULT_INVALID_ARGUMENT);
        ((unsigned char *)disk.bytes)[bit / 8] ^= 1u << bit % 8;
    }
    for (desc.size = 0; desc.size < disk.size; desc.size += desc.size < 99 ? 1 : 99991)
        assert_int_equal(tw_scene_set_probes(state.scene, &desc), TW_RESULT_INVALID_ARGUMENT);
    desc = (tw_probes_desc){sizeof desc, disk.bytes, disk.size, .key = 7};
    assert_int_equal(tw_scene_set_probes(state.scene, &desc), TW_RESULT_INVALID_ARGUMENT);
    assert_contains(rig_message(), "baked for another scene");
    assert_int_equal(draw_at(&state, 0, false).held, WINDOW);

    memcpy(&desc.key, disk.bytes + 16, sizeof desc.key);
    desc.radius = INFINITY;
    OK(tw_scene_set_probes(state.scene, &desc));
    assert_int_equal(draw_at(&state, 0, false).loaded, BRICKS);
    OK(tw_scene_set_probes(state.scene, NULL));
    assert_int_equal(draw_at(&state, 0, false).held, 0);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_drive_reads_each_brick_once_and_allocates_nothing),
        cmocka_unit_test(a_jump_loads_the_nearest_first_and_a_cut_loads_all),
        cmocka_unit_test(a_moving_sun_relights_every_brick_in_turn),
        cmocka_unit_test(no_frame_waits_for_a_read_or_fails_with_one),
        cmocka_unit_test(a_bad_bake_leaves_the_old_one)};
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
