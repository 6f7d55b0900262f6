// The recipe for the Vulkan Memory Allocator.
#include "examples/recipes/vma/allocator.h"
#include "tests/recipes/game.h"

#include <string.h>

// It has each kind of memory that a graph asks for.
static const char *const frame =
    "tilewright: 1\n"
    "resources:\n"
    "  screen: {import: present}\n"
    "  hdr: {channels: 3, encoding: ufloat, bits: 5}\n"
    "  kept: {persistent: true}\n"
    "  pointed_to: {bytes: 4096}\n"
    "  answer: {bytes: 16, export: host}\n"
    "passes:\n"
    "  - {name: scene, color: [hdr], fullscreen: scene.frag}\n"
    "  - {name: tonemap, read: [hdr], color: [kept], blend: add, fullscreen: tonemap.frag}\n"
    "  - {name: show, copy: {from: kept, to: screen}}\n"
    "  - {name: point, kind: compute, storage_write: [{resource: pointed_to, address: true}],\n"
    "     keep: true}\n"
    "  - {name: upload, transfer_write: [answer], covers: true}\n";
static char question[16] = "through the ring";

static tw_result upload(void *user, const tw_pass_context *context) {
    assert_ptr_equal(user, question);
    if (context->pass->id != tw_id("upload"))
        return TW_RESULT_OK;
    tw_constants ring;
    tw_resource_info answer = {sizeof answer};
    assert_ok(tw_graph_allocate_constants(context->graph, sizeof question, &ring));
    assert_ok(tw_pass_find_use(context, "answer", &answer));
    memcpy(ring.data, question, sizeof question);
    vkCmdCopyBuffer(context->commands, ring.buffer, answer.buffer, 1,
                    &(VkBufferCopy){ring.offset, answer.buffer_offset, sizeof question});
    return TW_RESULT_OK;
}

static VmaAllocator create_allocator(const VkDeviceSize *heap_limits) {
    const tw_graph_desc *desc = &game.desc;
    VmaAllocatorCreateInfo info = {.flags = allocator_flags(desc->device_info),
                                   .physicalDevice = desc->physical_device,
                                   .device = desc->device,
                                   .instance = desc->instance,
                                   .vulkanApiVersion = desc->api_version};
    info.pHeapSizeLimit = heap_limits;
    VmaAllocator allocator;
    assert_vulkan(vmaCreateAllocator(&info, &allocator));
    return allocator;
}

static VmaStatistics usage_of(VmaAllocator allocator) {
    VmaTotalStatistics statistics;
    vmaCalculateStatistics(allocator, &statistics);
    return statistics.total.statistics;
}

static void open_frame(const char *platform) {
    test_run_ok("[ -d starter ] || tilewright init starter");
    game_open(test_write("starter/memory.yaml", frame), platform);
    game.desc.on_pass = upload;
    game.desc.user = question;
}

static test_image draw_two_frames(void) {
    game_start();
    game_draw();
    test_image picture = game_draw();
    tw_graph_idle(game.graph);
    tw_read_back_info answer = {sizeof answer};
    assert_ok(tw_graph_read_back(game.graph, tw_id("answer"), &answer));
    assert_memory_equal(answer.data, question, sizeof question);
    return picture;
}

static void the_graph_shares_a_block_with_the_engine(void **platform) {
    open_frame(*platform);
    // The feature of addresses is then in another struct.
    VkPhysicalDeviceVulkan12Features features = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    if (!strcmp(*platform, "desktop"))
        game_replace_device(&features, game.gpu.api_version);
    test_image wanted = draw_two_frames();
    assert_between(test_mean_luminance(wanted), 0.3, 0.9);
    game_stop();

    VmaAllocator allocator = create_allocator(NULL);
    VmaAllocation own;
    VmaAllocationInfo got;
    VmaAllocationCreateInfo mapped = {VMA_ALLOCATION_CREATE_MAPPED_BIT,
                                      .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    const uint8_t pattern[1000] = {1, 2, 3, [999] = 4};
    assert_vulkan(vmaAllocateMemory(allocator, &(VkMemoryRequirements){sizeof pattern, 4, ~0u},
                                    &mapped, &own, &got));
    memcpy(got.pMappedData, pattern, sizeof pattern);

    use_allocator(&game.desc, allocator);
    test_image picture = draw_two_frames();
    save_picture(picture, "vma");
    assert_int_equal(count_differences(picture, wanted, 0), 0);
    assert_memory_equal(got.pMappedData, pattern, sizeof pattern);
    VmaStatistics used = usage_of(allocator);
    tw_graph_statistics graph = statistics_of(game.graph);
    assert_true(used.allocationBytes > graph.shared_bytes + graph.lasting_bytes);
    assert_true(used.blockCount < used.allocationCount);

    for (uint32_t turns = 1; turns <= 4; turns++) {
        game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, turns % 4);
        game_draw();
    }
    tw_graph_idle(game.graph);
    assert_int_equal(usage_of(allocator).allocationBytes, used.allocationBytes);
    game_stop();
    assert_int_equal(usage_of(allocator).allocationCount, 1);
    vmaFreeMemory(allocator, own);
    vmaDestroyAllocator(allocator);
    game_close();
}

static void a_resize_over_the_limit_fails_and_changes_nothing(void **platform) {
    open_frame(*platform);
    VkDeviceSize limits[VK_MAX_MEMORY_HEAPS];
    for (size_t i = 0; i < TW_COUNT(limits); i++)
        limits[i] = 16 << 20;
    VmaAllocator allocator = create_allocator(limits);
    use_allocator(&game.desc, allocator);
    test_image before = draw_two_frames();
    tw_output_desc huge = {sizeof huge, {4096, 4096}};
    assert_fails(tw_graph_resize(game.graph, &huge), TW_RESULT_OUT_OF_DEVICE_MEMORY, "");
    assert_true(test_mean_luminance(game_draw()) > test_mean_luminance(before));
    game_stop();
    assert_int_equal(usage_of(allocator).allocationCount, 0);
    vmaDestroyAllocator(allocator);
    game_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_PLATFORM(the_graph_shares_a_block_with_the_engine),
        ON_PLATFORM(a_resize_over_the_limit_fails_and_changes_nothing, "android")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
