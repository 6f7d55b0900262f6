#include "runtime/resources/capture_target.h"

#define NAME "captured constants"
#define FORMAT VK_FORMAT_R32G32B32A32_SINT

static tw_result create_image(tw_rt_arena *arena, VkImage *image, VkImageView *view) {
    const tw_rt_device *device = arena->device;
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = FORMAT,
                                    .extent = {TW_PACKED_CAPTURED_ROWS, TW_PACKED_MAX_CAPTURES, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    TW_RT_TRY(tw_rt_create(arena, &info, NAME, image));
    VkMemoryRequirements needs;
    tw_device_memory memory;
    uint32_t type;
    device->GetImageMemoryRequirements(device->handle, *image, &needs);
    TW_RT_TRY(tw_rt_choose_memory(device, needs.memoryTypeBits, TW_RT_ON_DEVICE, NAME, &type));
    TW_RT_TRY(tw_rt_allocate_memory(arena, needs, type, false, NAME, &memory));
    TW_RT_TRY(tw_rt_bind_memory(device, *image, VK_NULL_HANDLE, &memory, NAME));
    const VkImageViewCreateInfo whole = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = *image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = FORMAT,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    return tw_rt_create(arena, &whole, NAME, view);
}

// Every fused pass of every frame uses the one image, so it first waits for the last copy.
static tw_result create_render_pass(tw_rt_arena *arena, VkRenderPass *render_pass) {
    static const VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    static const VkAttachmentDescription attachment = {
        .format = FORMAT,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    static const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, VK_PIPELINE_STAGE_TRANSFER_BIT,
         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, 0, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
        {0, VK_SUBPASS_EXTERNAL, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
         VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
         VK_ACCESS_TRANSFER_READ_BIT}};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &attachment,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = TW_RT_COUNT(dependencies),
                                         .pDependencies = dependencies};
    return tw_rt_create(arena, &info, NAME, render_pass);
}

tw_result tw_rt_create_capture_target(tw_rt_arena *arena, tw_rt_capture_target *target) {
    VkImageView view;
    TW_RT_TRY(create_image(arena, &target->image, &view));
    TW_RT_TRY(create_render_pass(arena, &target->render_pass));
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = target->render_pass,
                                          .attachmentCount = 1,
                                          .pAttachments = &view,
                                          .width = TW_PACKED_CAPTURED_ROWS,
                                          .height = TW_PACKED_MAX_CAPTURES,
                                          .layers = 1};
    return tw_rt_create(arena, &info, NAME, &target->framebuffer);
}
