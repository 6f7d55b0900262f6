// An engine's mistakes each get a result and a message, and leave the graph usable.
#include "tests/runtime/dry_run.h"

#include <math.h>
#include <string.h>

#define BAD TW_RESULT_INVALID_ARGUMENT

static void start(const char *frame) {
    dry_open(frame, "mali-g76");
    assert_ok(dry_create());
}

static void a_file_that_is_no_pack_is_refused(void **state) {
    (void)state;
    tw_text file = compile_pack("\"$DATA/engine.yaml\" -p mali-g76");
    file.size /= 2;
    assert_fails(try_open_pack(file, &dry.pack), TW_RESULT_DAMAGED_PACK, "pack");
    assert_null(dry.pack);
    assert_fails(try_open_pack((tw_text){0}, &dry.pack), TW_RESULT_DAMAGED_PACK, "pack");
    assert_int_equal(tw_pack_open(&(tw_pack_desc){0}, &dry.pack), BAD);
    assert_int_equal(tw_graph_create(NULL, &dry.graph), BAD);
}

#define assert_refused(field, value, result, text) \
    dry.desc = fake_graph_desc(dry.pack);          \
    dry.desc.field = value;                        \
    assert_fails(dry_create(), result, text)

static void a_bad_description_of_a_graph_is_refused(void **state) {
    (void)state;
    dry_open("engine", "desktop");
    assert_refused(device, NULL, BAD, "`device`");
    assert_refused(loader, NULL, BAD, "`loader`");
    assert_refused(flags, 1u << 20, BAD, "`flags`");
    assert_refused(backend, (tw_backend)7, BAD, "`backend`");
    assert_refused(frames_in_flight, 9, BAD, "`frames_in_flight`");
    assert_refused(constant_bytes, 1u << 30, BAD, "`constant_bytes`");
    assert_refused(options, "halo=maybe", TW_RESULT_UNKNOWN_NAME, "no value 'maybe'");
    assert_refused(output, &(tw_output_desc){0}, BAD, "tw_output_desc");
    assert_refused(api_version, 0, TW_RESULT_MISSING_FEATURE, "raise `api_version`");
}

static struct {
    VkDescriptorSetLayoutBinding binding;
    VkPushConstantRange range;
} given;

static tw_result give_layouts(void *user, const tw_pack *pack, tw_shader_id shader,
                              tw_shader_setup *setup) {
    static const VkDescriptorSetLayoutCreateInfo info = {.bindingCount = 1,
                                                         .pBindings = &given.binding};
    (void)user, (void)pack;
    if (shader == tw_id("paint"))
        *setup = (tw_shader_setup){
            {fake_handle(VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT)}, {&info}, 1, &given.range};
    return TW_RESULT_OK;
}

static void layouts_and_meshes_are_checked_against_the_shader(void **state) {
    (void)state;
    const tw_result mismatch = TW_RESULT_LAYOUT_MISMATCH;
    dry_open("engine", "desktop");
    dry.desc.on_shader = give_layouts;
    given.range = (VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, 16};
    given.binding = (VkDescriptorSetLayoutBinding){1, VK_DESCRIPTOR_TYPE_SAMPLER, 1, 1};
    assert_fails(dry_create(), mismatch, "set 0, binding 0, where the layout has no such binding");
    given.binding.binding = 0;
    assert_fails(dry_create(), mismatch, "another type of descriptor");
    given.binding.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    assert_fails(dry_create(), mismatch, "leaves out a stage");
    given.binding.stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT;
    assert_fails(dry_create(), mismatch, "20 bytes of push constants");
    given.range.size = 20;
    assert_ok(dry_create());

    tw_pipeline_id id;
    tw_pipeline_desc desc = paint_desc("scene", NULL);
    VkPipelineVertexInputStateCreateInfo input = paint_input;
    desc.vertex_input = &input;
    input.vertexAttributeDescriptionCount = 1;
    assert_fails(tw_graph_add_pipeline(dry.graph, &desc, &id), mismatch, "'tint' at location 1");
    input.pVertexAttributeDescriptions =
        &(VkVertexInputAttributeDescription){0, 0, VK_FORMAT_R16G16_UINT};
    assert_fails(tw_graph_add_pipeline(dry.graph, &desc, &id), mismatch, "another numeric type");
}

static void bad_settings_change_nothing(void **state) {
    (void)state;
    start("engine");
    tw_graph *graph = dry.graph;
    assert_fails(tw_graph_set_options(graph, "halo=true fog=1"), TW_RESULT_UNKNOWN_NAME, "'fog'");
    assert_fails(tw_graph_set_option(graph, tw_id("halo"), 2), TW_RESULT_UNKNOWN_NAME, "'halo'");
    const float scales[] = {0, -1, 1.01f, NAN};
    for (size_t i = 0; i < TW_COUNT(scales); i++)
        assert_fails(tw_graph_set_scale(graph, tw_id("scene"), scales[i]), BAD, "at most 1");
    assert_fails(tw_graph_skip_pass(graph, tw_id("scene"), true), BAD, "not marked skippable");
    assert_fails(tw_graph_set_keywords(graph, tw_id("scene"), "SWAP"), BAD, "not a fullscreen");

    tw_output_desc output = {sizeof output};
    assert_fails(tw_graph_resize(graph, &output), BAD, "extent is empty");
    output.extent = (VkExtent2D){8, 5000};
    assert_fails(tw_graph_resize(graph, &output), TW_RESULT_OVER_DEVICE_LIMIT, "5000");
    output.transform = VK_SURFACE_TRANSFORM_HORIZONTAL_MIRROR_BIT_KHR;
    assert_fails(tw_graph_resize(graph, &output), BAD, "not a rotation");
    tw_pack *demanding = open_pack("demanding", "mali-g76");
    fake.lacking_features = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES;
    assert_fails(tw_graph_reload(graph, demanding), TW_RESULT_MISSING_FEATURE, "multiview");
    tw_pack_close(demanding);

    assert_ok(dry_frame());
    assert_null(tw_graph_pass(graph, tw_id("halo")));
    assert_int_equal(tw_graph_pass(graph, tw_id("scene"))->extent.height, 32);
}

static void calls_out_of_order_are_refused(void **state) {
    (void)state;
    const tw_result early = TW_RESULT_OUT_OF_ORDER;
    tw_constants constants;
    start("lasting");
    assert_fails(tw_graph_record(dry.graph, dry.commands), early, "tw_graph_begin_frame");
    assert_fails(tw_graph_bind_present(dry.graph, dry.screen), early, "tw_graph_begin_frame");
    assert_fails(tw_graph_allocate_constants(dry.graph, 4, &constants), early, "begin_frame");
    assert_fails(dry_frame(), TW_RESULT_UNBOUND_IMPORT, "is not bound: call tw_graph_import");
    assert_fails(
        tw_graph_import(dry.graph, tw_id("low"), &(tw_import_desc){sizeof(tw_import_desc)}), BAD,
        "not an `import: keep`");
    assert_ok(dry_import());
    assert_ok(tw_graph_begin_frame(dry.graph, NULL));
    assert_fails(tw_graph_record(dry.graph, dry.commands), TW_RESULT_UNBOUND_IMPORT,
                 "'screen' is not bound: call tw_graph_bind_present");
    assert_ok(dry_frame());
    assert_fails(tw_graph_record_steps(dry.graph, dry.commands, 1, 1), early, "already recorded");
    assert_fails(tw_graph_record_steps(dry.graph, dry.commands, 1, UINT32_MAX), BAD, "steps");
}

static tw_result give_up(void *user, const tw_pass_context *context) {
    (void)user, (void)context;
    return TW_RESULT_CALLBACK_FAILED;
}

static void assert_next_frame(uint64_t number, bool restarted, bool last_abandoned) {
    assert_ok(dry_frame());
    assert_int_equal(dry.frame->number, number);
    assert_int_equal(dry.frame->restarted, restarted);
    assert_int_equal(dry.frame->last_abandoned, last_abandoned);
}

static void a_frame_counts_once_a_step_is_recorded(void **state) {
    (void)state;
    start("lasting");
    assert_ok(dry_import());
    assert_next_frame(0, true, false);
    assert_ok(tw_graph_begin_frame(dry.graph, NULL));
    assert_next_frame(1, false, true);

    assert_ok(tw_graph_begin_frame(dry.graph, NULL));
    assert_ok(tw_graph_record_steps(dry.graph, dry.commands, 0, 1));
    assert_next_frame(3, true, true);

    assert_ok(tw_graph_set_callback(dry.graph, tw_id("fog"), give_up, NULL));
    assert_fails(dry_frame(), TW_RESULT_CALLBACK_FAILED, "the callback for 'fog' failed");
    assert_ok(tw_graph_set_callback(dry.graph, tw_id("fog"), NULL, NULL));
    assert_next_frame(5, true, true);
    assert_next_frame(6, false, false);
}

static void the_ring_gives_each_frame_in_flight_its_own_part(void **state) {
    (void)state;
    start("engine");
    tw_constants first[3], next;
    for (size_t i = 0; i < TW_COUNT(first); i++) {
        assert_ok(dry_frame());
        assert_ok(tw_graph_allocate_constants(dry.graph, 1, &first[i]));
        assert_ok(tw_graph_allocate_constants(dry.graph, 4096 - 256, &next));
        assert_int_equal(next.offset, first[i].offset + 256);
        assert_ptr_equal(next.data, (char *)first[i].data + 256);
        assert_fails(tw_graph_allocate_constants(dry.graph, 1, &next), TW_RESULT_OUT_OF_CONSTANTS,
                     "4 KiB");
        assert_fails(tw_graph_allocate_constants(dry.graph, SIZE_MAX, &next),
                     TW_RESULT_OUT_OF_CONSTANTS, "raise constant_bytes");
    }
    assert_int_equal(first[1].offset, first[0].offset + 4096);
    assert_int_equal(first[2].offset, first[0].offset);
    assert_int_equal(fake_logged("copy buffer"), 0);
}

static void steady_frames_create_nothing_and_resizes_keep_nothing(void **state) {
    (void)state;
    start("engine");
    long objects = 0, bytes = 0;
    for (uint32_t round = 0; round < 20; round++) {
        const tw_output_desc output = {sizeof output, {20 + round, 30}};
        assert_ok(tw_graph_resize(dry.graph, &output));
        long creations = 0, allocations = 0;
        for (uint32_t frame = 0; frame < 8; frame++) {
            assert_ok(tw_graph_set_option(dry.graph, tw_id("halo"), frame % 2));
            assert_ok(dry_frame());
            if (frame == 1) // both plans have met the screen
                creations = fake.creations, allocations = heap.allocations;
        }
        assert_int_equal(fake.creations, creations);
        assert_int_equal(heap.allocations, allocations);
        if (round == 0)
            objects = fake.live_objects, bytes = heap.live_bytes;
        assert_int_equal(fake.live_objects, objects);
        assert_int_equal(heap.live_bytes, bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_file_that_is_no_pack_is_refused),
        DRY_TEST(a_bad_description_of_a_graph_is_refused),
        DRY_TEST(layouts_and_meshes_are_checked_against_the_shader),
        DRY_TEST(bad_settings_change_nothing),
        DRY_TEST(calls_out_of_order_are_refused),
        DRY_TEST(a_frame_counts_once_a_step_is_recorded),
        DRY_TEST(the_ring_gives_each_frame_in_flight_its_own_part),
        DRY_TEST(steady_frames_create_nothing_and_resizes_keep_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
