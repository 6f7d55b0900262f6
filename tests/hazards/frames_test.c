// Frames with hazards that reflection or a simple walk would miss, on the real driver under
// synchronization validation.
#include "tests/runtime/packs.h"
#include "tools/gpu/gpu.h"

#include <string.h>

enum { SIDE = 8 };

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;
static tw_pack *pack;
static tw_graph *graph;
static tw_gpu_image screen;
static tw_gpu_buffer pixels;

static const tw_backend backends[] = {TW_BACKEND_RENDER_PASS, TW_BACKEND_DYNAMIC};
static const tw_output_desc output = {
    sizeof output, {SIDE, SIDE}, VK_FORMAT_R8G8B8A8_UNORM, .final_layout = VK_IMAGE_LAYOUT_GENERAL};

// ---- The specification's rule for a store op, held against what Vulkan is told ----

// The layer takes a barrier by region to order a sampler's reads, so it can't judge this.
static struct watch {
    const struct seen_pass *pass; // being recorded
    uint32_t samplings, races;
} watch;

typedef struct seen_pass {
    VkRenderPass handle;
    bool depth_is_stored;
    uint32_t waited_for; // a bit for each subpass that the depth's store op follows at every pixel
} seen_pass;
static TW_LIST(seen_pass) seen_passes;

static VKAPI_ATTR VkResult VKAPI_CALL create_render_pass(VkDevice device,
                                                         const VkRenderPassCreateInfo *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkRenderPass *made) {
    VkResult result = vkCreateRenderPass(device, info, allocator, made);
    seen_pass *seen = TW_PUSH(test_arena(), &seen_passes);
    *seen = (seen_pass){*made};
    uint32_t last = VK_SUBPASS_EXTERNAL;
    for (uint32_t s = 0; s < info->subpassCount; s++) {
        const VkAttachmentReference *depth = info->pSubpasses[s].pDepthStencilAttachment;
        if (!depth)
            continue;
        last = s;
        seen->depth_is_stored =
            info->pAttachments[depth->attachment].storeOp != VK_ATTACHMENT_STORE_OP_NONE;
    }
    for (uint32_t i = 0; i < info->dependencyCount; i++) {
        const VkSubpassDependency *each = &info->pDependencies[i];
        if (each->dstSubpass == last && !(each->dependencyFlags & VK_DEPENDENCY_BY_REGION_BIT))
            seen->waited_for |= 1u << each->srcSubpass;
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer commands,
                                                    const VkRenderPassBeginInfo *info,
                                                    VkSubpassContents contents) {
    for (uint32_t i = 0; i < seen_passes.count; i++)
        if (seen_passes.items[i].handle == info->renderPass)
            watch.pass = &seen_passes.items[i];
    vkCmdBeginRenderPass(commands, info, contents);
}

static VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands,
                                                  const VkRenderingInfo *info) {
    static const seen_pass harmless = {0}, storing = {.depth_is_stored = true};
    const VkRenderingAttachmentInfo *depth = info->pDepthAttachment;
    watch.pass = depth && depth->storeOp != VK_ATTACHMENT_STORE_OP_NONE ? &storing : &harmless;
    vkCmdBeginRendering(commands, info);
}

static tw_result judge_sampling(void *user, const tw_pass_context *context) {
    (void)user;
    tw_resource_info depth = {sizeof depth};
    assert_ok(tw_graph_resource(graph, tw_id("depth"), &depth));
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        tw_resource_info use = {sizeof use};
        assert_ok(tw_pass_use(context, i, &use));
        if (use.listed != TW_LISTED_SAMPLE)
            continue;
        watch.samplings++;
        watch.races += use.image == depth.image && watch.pass->depth_is_stored &&
                       !(watch.pass->waited_for >> context->pass->subpass & 1);
    }
    return TW_RESULT_OK;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_on_device(VkDevice device, const char *name) {
    if (strcmp(name, "vkCreateRenderPass") == 0)
        return (PFN_vkVoidFunction)create_render_pass;
    if (strcmp(name, "vkCmdBeginRenderPass") == 0)
        return (PFN_vkVoidFunction)begin_render_pass;
    if (strcmp(name, "vkCmdBeginRendering") == 0)
        return (PFN_vkVoidFunction)begin_rendering;
    return vkGetDeviceProcAddr(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)find_on_device
                                                    : vkGetInstanceProcAddr(instance, name);
}

// ---- Playing a frame ----

// The runtime isn't told that the device has STORE_OP_NONE, so render passes do without it.
static void start(const char *frame, const char *flags, tw_backend backend,
                  tw_pass_callback *on_pass) {
    const char *arguments =
        tw_format(test_arena(), "\"$SOURCE/tests/hazards/data/%s.yaml\" %s", frame, flags);
    assert_ok(try_open_pack(compile_pack(arguments), &pack));
    tw_graph_desc desc = {sizeof desc,
                          pack,
                          find,
                          gpu.instance,
                          gpu.physical_device,
                          gpu.device,
                          gpu.api_version,
                          .output = &output,
                          .backend = backend,
                          .on_pass = on_pass};
    assert_ok(tw_graph_create(&desc, &graph));
}

static void stop(void) {
    tw_graph_destroy(graph);
    tw_pack_close(pack);
}

static void record(VkCommandBuffer commands, const char *options) {
    assert_ok(tw_graph_set_options(graph, options));
    assert_ok(tw_graph_begin_frame(graph, NULL));
    assert_ok(tw_graph_bind_present(graph, screen.image));
    assert_ok(tw_graph_record(graph, commands));
}

// The top row of the picture.
static const uint32_t *finish(VkCommandBuffer commands) {
    tw_gpu_read_image(commands, &screen, output.final_layout, &pixels);
    assert_true(tw_gpu_submit(&gpu));
    assert_no_errors(&diagnostics);
    assert_int_equal(gpu.messages, 0);
    return pixels.bytes;
}

// ---- The tests ----

static VkDescriptorSet joints_set;
static tw_pipeline_id skin;

static tw_result draw_skin(void *user, const tw_pass_context *context) {
    (void)user;
    if (context->pass->id != tw_id("scene"))
        return TW_RESULT_OK;
    tw_resource_info joints = {sizeof joints};
    const tw_pipeline_info *pipeline;
    assert_ok(tw_pass_find_use(context, "joints", &joints));
    assert_ok(tw_pass_bind_pipeline(context, skin, &pipeline));
    VkDescriptorBufferInfo buffer = {joints.buffer, joints.buffer_offset, joints.buffer_bytes};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = joints_set,
                                  .descriptorCount = 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
    vkCmdBindDescriptorSets(context->commands, pipeline->bind_point, pipeline->layout, 0, 1,
                            &joints_set, 0, NULL);
    vkCmdDraw(context->commands, 3, 1, 0, 0);
    return TW_RESULT_OK;
}

static void a_vertex_shader_waits_for_what_it_reads_through_its_own_binding(void **unused) {
    (void)unused;
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2};
    VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 2,
                                       .poolSizeCount = 1, .pPoolSizes = &size};
    VkDescriptorPool pool;
    assert_int_equal(vkCreateDescriptorPool(gpu.device, &info, NULL, &pool), VK_SUCCESS);
    for (size_t b = 0; b < TW_COUNT(backends); b++) {
        start("skin", "-p mali-g76", backends[b], draw_skin);
        VkDescriptorSetLayout layout = tw_graph_set_layout(graph, tw_id("skin"), 0);
        VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                           pool, 1, &layout};
        assert_int_equal(vkAllocateDescriptorSets(gpu.device, &set, &joints_set), VK_SUCCESS);
        tw_pipeline_desc desc = {sizeof desc, tw_id("scene"), tw_id("skin")};
        assert_ok(tw_graph_add_pipeline(graph, &desc, &skin));
        for (int frame = 0; frame < 4; frame++) {
            VkCommandBuffer commands = tw_gpu_begin(&gpu);
            record(commands, frame < 2 ? "placed=0" : "placed=1");
            assert_int_equal(finish(commands)[0], 0xFFFF00FF);
        }
        stop();
    }
    vkDestroyDescriptorPool(gpu.device, pool, NULL);
}

static void no_store_op_races_with_a_sampler(void **unused) {
    (void)unused;
    const char *const packs[] = {"-p android", "-p mali-g76", "-p desktop --schedule naive"};
    const char *const ways[] = {"way=apart", "way=together", "way=twice"};
    for (size_t p = 0; p < TW_COUNT(packs); p++) {
        for (size_t b = 0; b < TW_COUNT(backends); b++) {
            start("depth", packs[p], backends[b], judge_sampling);
            for (size_t w = 0; w < TW_COUNT(ways); w++) {
                watch = (struct watch){0};
                VkCommandBuffer commands = tw_gpu_begin(&gpu);
                record(commands, ways[w]);
                record(commands, ways[w]);
                const uint32_t *row = finish(commands);
                assert_int_equal(row[0] & 0xFF, 153);
                assert_int_equal(row[SIDE - 1] & 0xFF, 51);
                assert_true(watch.samplings >= 2);
                assert_int_equal(watch.races, 0);
            }
            stop();
        }
    }
}

// The layer knows each part's layout, and speaks if the barrier after the frame names another.
static void all_of_an_import_ends_in_its_final_layout(void **unused) {
    (void)unused;
    const char *const ways[] = {"layer", "mip", "unused", "culled", "skipped", "absent"};
    const VkImageLayout arrives = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageLayout leaves = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    tw_gpu_image atlas;
    tw_gpu_image_info info = {output.format,
                              8,
                              8,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                              .mips = 2,
                              .layers = 3};
    assert_true(tw_gpu_create_image(&gpu, &info, &atlas));
    for (size_t b = 0; b < TW_COUNT(backends); b++) {
        start("imports", "-p android", backends[b], NULL);
        assert_ok(tw_graph_skip_pass(graph, tw_id("cache"), true));
        // An import that the plan doesn't use need not be bound.
        VkCommandBuffer commands = tw_gpu_begin(&gpu);
        record(commands, "way=unused");
        finish(commands);
        tw_import_desc import = {sizeof import, atlas.image, arrives, leaves};
        assert_ok(tw_graph_import(graph, tw_id("atlas"), &import));
        for (size_t w = 0; w < TW_COUNT(ways); w++) {
            commands = tw_gpu_begin(&gpu);
            tw_gpu_clear_image(commands, &atlas, arrives);
            record(commands, tw_format(test_arena(), "way=%s", ways[w]));
            tw_gpu_transition(commands, atlas.image,
                              (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 2, 0, 3},
                              leaves, VK_IMAGE_LAYOUT_GENERAL);
            finish(commands);
        }
        stop();
    }
    tw_gpu_destroy_image(&gpu, &atlas);
}

static tw_result record_transfers(void *user, const tw_pass_context *context) {
    (void)user;
    tw_resource_info from = {sizeof from}, to = {sizeof to};
    if (context->pass->id == tw_id("show"))
        return TW_RESULT_OK;
    assert_ok(tw_pass_find_use(context, "filled", &from));
    if (context->pass->id == tw_id("fill")) {
        vkCmdFillBuffer(context->commands, from.buffer, from.buffer_offset, 4, 0xFFFF00FF);
        return TW_RESULT_OK;
    }
    assert_ok(tw_pass_find_use(context, "moved", &to));
    vkCmdCopyBuffer(context->commands, from.buffer, to.buffer, 1,
                    &(VkBufferCopy){from.buffer_offset, to.buffer_offset, 4});
    return TW_RESULT_OK;
}

static void a_compute_callback_may_clear_and_copy_its_storage(void **unused) {
    (void)unused;
    for (size_t b = 0; b < TW_COUNT(backends); b++) {
        start("transfers", "-p desktop", backends[b], record_transfers);
        VkCommandBuffer commands = tw_gpu_begin(&gpu);
        record(commands, "");
        record(commands, "");
        assert_int_equal(finish(commands)[0], 0xFFFF00FF);
        stop();
    }
}

static tw_pipeline_id white;

static tw_result draw_white(void *user, const tw_pass_context *context) {
    (void)user;
    if (context->pass->id == tw_id("blend")) {
        assert_ok(tw_pass_bind_pipeline(context, white, NULL));
        vkCmdDraw(context->commands, 3, 1, 0, 0);
    }
    return TW_RESULT_OK;
}

static void blending_sees_an_alpha_of_1_where_the_need_has_none(void **unused) {
    (void)unused;
    start("opaque", "-p android", TW_BACKEND_RENDER_PASS, draw_white);
    const VkPipelineColorBlendAttachmentState blend = {VK_TRUE, VK_BLEND_FACTOR_DST_ALPHA,
                                                       .colorWriteMask = 0xF};
    tw_pipeline_desc desc = {sizeof desc, tw_id("blend"), tw_id("white"), .blend = &blend};
    assert_ok(tw_graph_add_pipeline(graph, &desc, &white));
    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    record(commands, "");
    assert_int_equal(finish(commands)[0], 0xFFFFFFFF);
    stop();
}

static int set_up(void **unused) {
    (void)unused;
    tw_gpu_options options = {.validate = true, .dynamic_rendering = true};
    tw_gpu_image_info info = {output.format, SIDE, SIDE,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                  VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
    return !tw_gpu_open(&gpu, &options, &diagnostics) ||
           !tw_gpu_create_image(&gpu, &info, &screen) ||
           !tw_gpu_create_buffer(&gpu, sizeof(uint32_t) * SIDE * SIDE, 0, &pixels);
}

static int tear_down(void **unused) {
    (void)unused;
    tw_gpu_destroy_image(&gpu, &screen);
    tw_gpu_destroy_buffer(&gpu, &pixels);
    bool quiet = tw_gpu_close(&gpu);
    tw_diagnostics_free(&diagnostics);
    return !quiet;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vertex_shader_waits_for_what_it_reads_through_its_own_binding),
        cmocka_unit_test(no_store_op_races_with_a_sampler),
        cmocka_unit_test(all_of_an_import_ends_in_its_final_layout),
        cmocka_unit_test(a_compute_callback_may_clear_and_copy_its_storage),
        cmocka_unit_test(blending_sees_an_alpha_of_1_where_the_need_has_none),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
