// Chunks along a road: what is drawn, what is freed, and that frames don't wait.
#include "tests/runtime/heap.h"
#include "tests/scene/rig.h"
#include "tools/scene_file/chunks.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <tilewright/world.h>

#define CHUNKS 240
#define SPACING 10.0f
#define MAX_VERTICES 4000

typedef struct place {
    uint32_t number, loads;
    bool fails, names_no_mesh;
    sem_t *started, *may_finish; // or NULL
} place;

static place places[CHUNKS];
static tw_chunk_id ids[CHUNKS];
static VkDevice device;
static atomic_long device_bytes;

static int set_up(void **unused) {
    (void)unused;
    return rig_set_up("textured.yaml");
}

static uint32_t color_of(uint32_t number) {
    const uint32_t colors[] = {RED, GREEN, BLUE, RED | GREEN, GREEN | BLUE, WHITE, RED | BLUE};
    return colors[number % TW_COUNT(colors)];
}

// A cube that its own texture colours, and its own clip lifts into the middle of the picture. Its
// mesh has a size of its own, with the corners last. Nothing checks results, as a careless loader
// wouldn't.
static tw_result load(void *user, tw_chunk_content *content) {
    place *chunk = user;
    chunk->loads++;
    if (chunk->started) {
        sem_post(chunk->started);
        sem_wait(chunk->may_finish);
    }
    uint64_t seed = chunk->number;
    uint32_t spare = test_random(&seed, MAX_VERTICES - 8), indices[36],
             pixel = color_of(chunk->number);
    float positions[MAX_VERTICES * 3] = {0};
    tw_mesh_desc mesh = rig_cube();
    for (uint32_t i = 0; i < 36; i++) {
        indices[i] = mesh.indices[i] + spare;
        positions[spare * 3 + i % 24] = mesh.positions[i % 24];
    }
    mesh = (tw_mesh_desc){sizeof mesh, spare + 8, 36, indices, positions, .margin = 2};
    tw_material_desc material = {sizeof material, .keywords = "SKINNED"};
    tw_object_desc object = {sizeof object, .layers = "opaque",
                             .transform = rig_place((float)chunk->number * SPACING, -4, -1, 2)};
    const tw_transform lifts[] = {rig_place(0, 2, 0, 1), rig_place(0, 2, 0, 1),
                                  rig_place(0, 2, 0, 1)};
    tw_clip_desc clip = {sizeof clip, 1 + chunk->number % 3, 1, lifts};
    tw_chunk_add_texture(content,
                         &(tw_texture_desc){sizeof(tw_texture_desc), 1, 1, (uint8_t *)&pixel},
                         &material.color_texture);
    tw_chunk_add_material(content, &material, &object.material);
    tw_chunk_add_mesh(content, &mesh, &mesh.coarser);
    tw_chunk_add_mesh(content, &mesh, &object.mesh);
    tw_chunk_add_clip(content, &clip, &object.clip);
    tw_object_id objects[2] = {0};
    tw_chunk_add_object(content, &object, &objects[0]);
    object.mesh = chunk->names_no_mesh ? object.material : object.mesh;
    tw_chunk_add_object(content, &object, &objects[1]);
    tw_chunk_add_hlod(
        content, &(tw_hlod_desc){sizeof(tw_hlod_desc), 15, 1, 1, 0, objects, objects + 1}, NULL);
    tw_chunk_add_occluder(
        content, &(tw_occluder_desc){sizeof(tw_occluder_desc), objects[0], rig_place(0, 0, 0, 1)});
    return chunk->fails ? TW_RESULT_UNKNOWN_NAME : TW_RESULT_OK;
}

static VkResult allocate_memory(void *user, const VkMemoryRequirements *needs, uint32_t type,
                                bool map, tw_device_memory *memory) {
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
    assert_int_equal(vkAllocateMemory(device, &info, NULL, &memory->memory), VK_SUCCESS);
    memory->handle = tw_copy(test_arena(), &needs->size, sizeof needs->size);
    *(atomic_long *)user += (long)needs->size;
    return map ? vkMapMemory(device, memory->memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped)
               : VK_SUCCESS;
}

static void free_memory(void *user, const tw_device_memory *memory) {
    *(atomic_long *)user -= (long)*(VkDeviceSize *)memory->handle;
    vkFreeMemory(device, memory->memory, NULL);
}

static void open_road(rig *state) {
    tw_scene_desc desc = rig_scene_desc();
    device = desc.device;
    desc.texture_size = 64;
    desc.allocator = &counted_allocator;
    desc.allocate_memory = allocate_memory;
    desc.free_memory = free_memory;
    desc.memory_user = &device_bytes;
    assert_true(rig_open(state, "plain", &desc));
    for (uint32_t i = 0; i < CHUNKS; i++) {
        places[i] = (place){i};
        tw_chunk_desc chunk = {sizeof chunk, {(float)i * SPACING, 0, 10}, {5, 5, 5}, 20, 30, load,
                               &places[i]};
        OK(tw_scene_add_chunk(state->scene, &chunk, &ids[i]));
    }
}

static void close_road(rig *state) {
    rig_close(state);
    assert_int_equal(heap.live_blocks, 0);
    assert_int_equal(device_bytes, 0);
}

static void stand_at(rig *state, float chunk) {
    tw_view_desc view = {sizeof view, {chunk * SPACING, 0, 10}, {chunk * SPACING, 0, 0}};
    OK(tw_scene_set_view(state->scene, "main", &view));
}

static uint32_t middle_pixel(rig *state) {
    const rig_picture *picture = rig_draw(state);
    assert_non_null(picture);
    return rig_pixel(picture, 0, 0);
}

static tw_chunk_statistics statistics_of(const rig *state) {
    tw_chunk_statistics statistics = {sizeof statistics};
    OK(tw_scene_get_chunk_statistics(state->scene, &statistics));
    return statistics;
}

static atomic_bool driving;

static void *keep_loading(void *scene) {
    while (driving)
        if (!tw_scene_load_chunk(scene))
            sched_yield();
    return NULL;
}

// Without freeing, the whole road would take five times what its first fifth does.
static void memory_stays_flat_on_a_long_drive(void **unused) {
    (void)unused;
    rig state;
    open_road(&state);
    OK(tw_scene_rehearse_chunk(state.scene, ids[CHUNKS - 1]));
    assert_int_equal(middle_pixel(&state), 0);
    OK(tw_scene_finish_chunks(state.scene));
    long early = 0, greatest = 0;
    for (uint32_t i = 0; i < CHUNKS; i++) {
        stand_at(&state, (float)i);
        while (tw_scene_load_chunk(state.scene))
            continue;
        if (i % 16 == 5) // its uploads must be made again
            rig_abandon_frame(&state, false);
        assert_int_equal(middle_pixel(&state), color_of(i));
        assert_int_equal(state.recorded.compiled_pipelines, 0);
        assert_in_range(statistics_of(&state).present, 2, 6);
        long bytes = heap.live_bytes + device_bytes;
        greatest = bytes > greatest ? bytes : greatest;
        early = i < CHUNKS / 5 ? greatest : early;
    }
    print_message("%ld bytes after a fifth, and %ld at the end\n", early, greatest);
    assert_true(greatest < early + early / 4);
    for (uint32_t i = 0; i < CHUNKS - 1; i++)
        assert_int_equal(places[i].loads, 1);
    close_road(&state);
}

static void threads_load_while_the_view_jumps_about(void **unused) {
    (void)unused;
    rig state;
    open_road(&state);
    pthread_t threads[2];
    driving = true;
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, keep_loading, state.scene), 0);
    uint64_t seed = 3;
    for (int jump = 0; jump < 30; jump++) {
        uint32_t target = test_random(&seed, 20);
        stand_at(&state, (float)target);
        for (uint32_t color = 0; color != color_of(target);) {
            color = middle_pixel(&state);
            assert_true(!color || color == color_of(target));
            if (jump % 2) // leave before it has all come
                break;
        }
    }
    driving = false;
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    close_road(&state);
}

static void *load_one(void *scene) {
    return tw_scene_load_chunk(scene) ? scene : NULL;
}

// If a frame waited for the load, this test would never end.
static void frames_go_on_while_a_load_hangs(void **unused) {
    (void)unused;
    for (int removed = 0; removed < 2; removed++) {
        rig state;
        open_road(&state);
        sem_t started, may_finish;
        sem_init(&started, 0, 0);
        sem_init(&may_finish, 0, 0);
        places[9] = (place){9, .started = &started, .may_finish = &may_finish};
        stand_at(&state, 9);
        middle_pixel(&state);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, load_one, state.scene), 0);
        sem_wait(&started); // the nearest comes first
        OK(tw_scene_finish_chunks(state.scene));
        for (int frame = 0; frame < 3; frame++)
            assert_int_equal(middle_pixel(&state), 0);
        assert_int_equal(statistics_of(&state).present, 4);
        assert_int_equal(statistics_of(&state).coming, 1);
        if (removed)
            OK(tw_scene_remove_chunk(state.scene, ids[9]));
        sem_post(&may_finish);
        pthread_join(thread, NULL);
        assert_int_equal(middle_pixel(&state), removed ? 0 : color_of(9));
        assert_int_equal(tw_scene_remove_chunk(state.scene, ids[9]) != TW_RESULT_OK, removed);
        assert_int_equal(middle_pixel(&state), 0);
        close_road(&state);
    }
}

// As in a window. The file is gone by the time that the last chunk is wanted.
static void a_scene_file_loads_on_its_own_thread(void **unused) {
    (void)unused;
    tw_diagnostics reports = TW_DIAGNOSTICS_INIT;
    tw_scene_desc desc = rig_scene_desc();
    const char *part = test_write(
        "part.yaml", "scene: 1\nmaterials: {red: {color: [1, 0, 0]}}\n"
                     "meshes: {box: {shape: box}}\nobjects: [{mesh: box, material: red}]\n");
    const char *path = test_write(
        "road.yaml",
        "scene: 1\ntexture_size: 4\nchunks:\n"
        "  - {file: part.yaml, distance: 20, positions: [[0, 0, 0], [100, 0, 0], [200, 0, 0]]}\n");
    tw_scene_file *file = tw_scene_file_open(&reports, path, &desc);
    assert_non_null(file);
    tw_scene_file_load_in_background(file);
    rig state = {tw_scene_file_scene(file), .next = {sizeof state.next}};
    rig_replace_graph(&state, "plain");
    for (int stop = 0; stop < 2; stop++) {
        stand_at(&state, 10.0f * (float)stop);
        uint32_t frames = 0;
        do
            assert_true(tw_supply_chunks(file) && ++frames < 100000);
        while (middle_pixel(&state) != RED);
        assert_int_equal(frames > 1, stop);
    }
    assert_no_errors(&reports);
    assert_int_equal(remove(part), 0);
    stand_at(&state, 20);
    for (uint32_t frames = 0; tw_supply_chunks(file); frames++)
        assert_true(middle_pixel(&state) == 0 && frames < 100000);
    assert_contains(assert_reported(&reports, "cannot-read")->text, "part.yaml");
    tw_graph_destroy(state.graph);
    tw_scene_file_close(file);
    tw_diagnostics_free(&reports);
}

static void a_frame_adds_no_more_than_its_budget_and_one_mesh(void **unused) {
    (void)unused;
    rig state;
    open_road(&state);
    OK(tw_scene_finish_chunks(state.scene));
    OK(tw_scene_reserve(state.scene, 8)); // or growing would upload everything again
    stand_at(&state, 50);
    middle_pixel(&state);
    while (tw_scene_load_chunk(state.scene))
        continue;
    OK(tw_scene_set_chunk_budget(state.scene, 1000));
    uint32_t frames = 0;
    for (; frames == 0 || statistics_of(&state).present < 5; frames++) {
        middle_pixel(&state);
        assert_true(state.statistics.uploaded_bytes < 1000 + MAX_VERTICES * 64 + 36 * 4);
        assert_int_equal(state.statistics.objects, 2 * statistics_of(&state).present);
    }
    assert_in_range(frames, 15, 30);
    close_road(&state);
}

static void a_chunk_stays_between_its_two_distances(void **unused) {
    (void)unused;
    rig state;
    open_road(&state);
    const float stops[] = {7.4f, 7.6f, 6.6f, 7.6f, 6.4f, 7.4f, 7.6f};
    const uint32_t loads[] = {0, 1, 1, 1, 1, 1, 2};
    for (size_t i = 0; i < TW_COUNT(stops); i++) {
        stand_at(&state, stops[i]);
        OK(tw_scene_finish_chunks(state.scene));
        assert_int_equal(places[10].loads, loads[i]);
    }
    close_road(&state);
}

static void a_chunk_that_fails_leaves_nothing_and_is_tried_on_return(void **unused) {
    (void)unused;
    rig state;
    open_road(&state);
    places[10].fails = places[11].names_no_mesh = true;
    stand_at(&state, 11);
    assert_int_not_equal(tw_scene_finish_chunks(state.scene), TW_RESULT_OK);
    assert_contains(rig_message(), "of another kind");
    OK(tw_scene_finish_chunks(state.scene));
    assert_int_equal(middle_pixel(&state), 0);
    assert_int_equal(statistics_of(&state).failed, 2);
    assert_int_equal(state.statistics.objects, 6);
    places[10].fails = places[11].names_no_mesh = false;
    stand_at(&state, 50);
    OK(tw_scene_finish_chunks(state.scene));
    stand_at(&state, 11);
    OK(tw_scene_finish_chunks(state.scene));
    assert_int_equal(middle_pixel(&state), color_of(11));
    close_road(&state);
}

static void any_allocation_of_a_load_may_fail(void **unused) {
    (void)unused;
    tw_result result = TW_RESULT_OUT_OF_HOST_MEMORY;
    for (long failing = 1; result != TW_RESULT_OK; failing++) {
        rig state;
        open_road(&state);
        heap.failing = heap.allocations + failing;
        result = tw_scene_rehearse_chunk(state.scene, ids[0]);
        assert_int_equal(result, heap.allocations < heap.failing ? TW_RESULT_OK
                                                                 : TW_RESULT_OUT_OF_HOST_MEMORY);
        heap.failing = 0;
        OK(tw_scene_finish_chunks(state.scene));
        if (failing % 8 == 0)
            assert_int_equal(middle_pixel(&state), color_of(0));
        close_road(&state);
    }
}

static void what_is_in_use_cannot_be_removed(void **unused) {
    (void)unused;
    rig state;
    assert_true(rig_open(&state, "plain", NULL));
    tw_scene *scene = state.scene;
    const tw_transform rest = rig_place(0, 0, 0, 1);
    tw_mesh_desc mesh = rig_cube();
    tw_material_desc material = {sizeof material};
    tw_object_desc object = {sizeof object};
    uint32_t pixel = GREEN, id = 0;
    mesh.coarser = state.mesh;
    OK(tw_scene_add_texture(scene,
                            &(tw_texture_desc){sizeof(tw_texture_desc), 1, 1, (uint8_t *)&pixel},
                            &material.color_texture));
    OK(tw_scene_add_material(scene, &material, &object.material));
    OK(tw_scene_add_mesh(scene, &mesh, &object.mesh));
    OK(tw_scene_add_clip(scene, &(tw_clip_desc){sizeof(tw_clip_desc), 1, 1, &rest}, &object.clip));
    OK(tw_scene_add_object(scene, &object, &id));
    assert_int_equal(middle_pixel(&state), GREEN);
    tw_result (*const removers[])(tw_scene *, uint32_t) = {
        tw_scene_remove_clip, tw_scene_remove_mesh, tw_scene_remove_mesh, tw_scene_remove_material,
        tw_scene_remove_texture};
    const uint32_t used[] = {object.clip, object.mesh, mesh.coarser, object.material,
                             material.color_texture};
    for (size_t i = 0; i < TW_COUNT(used); i++)
        assert_int_equal(removers[i](scene, used[i]), TW_RESULT_OUT_OF_ORDER);
    OK(tw_scene_remove_object(scene, id));
    for (size_t i = 0; i < TW_COUNT(used); i++) {
        OK(removers[i](scene, used[i]));
        assert_int_equal(removers[i](scene, used[i]), TW_RESULT_INVALID_ARGUMENT);
        assert_int_equal(removers[i](scene, 0), TW_RESULT_INVALID_ARGUMENT);
        assert_int_equal(middle_pixel(&state), 0);
    }
    assert_int_equal(tw_scene_add_object(scene, &object, NULL), TW_RESULT_INVALID_ARGUMENT);
    assert_int_equal(tw_scene_add_material(scene, &material, NULL), TW_RESULT_INVALID_ARGUMENT);
    assert_int_equal(tw_scene_add_mesh(scene, &mesh, NULL), TW_RESULT_INVALID_ARGUMENT);
    rig_close(&state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_on_a_long_drive),
        cmocka_unit_test(threads_load_while_the_view_jumps_about),
        cmocka_unit_test(frames_go_on_while_a_load_hangs),
        cmocka_unit_test(a_scene_file_loads_on_its_own_thread),
        cmocka_unit_test(a_frame_adds_no_more_than_its_budget_and_one_mesh),
        cmocka_unit_test(a_chunk_stays_between_its_two_distances),
        cmocka_unit_test(a_chunk_that_fails_leaves_nothing_and_is_tried_on_return),
        cmocka_unit_test(any_allocation_of_a_load_may_fail),
        cmocka_unit_test(what_is_in_use_cannot_be_removed),
    };
    return cmocka_run_group_tests(tests, set_up, rig_tear_down);
}
