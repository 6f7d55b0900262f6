// Draws frames into images of our own, and writes the last one's results to files.
#include "graph/format.h"
#include "tools/run/messages.h"
#include "tools/run/player.h"

#define FRAMES_A_SECOND 60.0
#define PRESENT_LAYOUT VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

typedef struct headless {
    tw_player *player;
    tw_gpu_image present[TW_RUN_FRAMES_IN_FLIGHT]; // in place of a swapchain
    VkExtent2D upright;                            // their extent, as the viewer sees it
    TW_LIST(tw_output) outputs;
} headless;

// No shader stores to a screen of another format than the pack's.
static bool describe_screen(tw_player *player, tw_gpu_image_info *screen) {
    const tw_requirements *needs = tw_pack_requirements(player->pack);
    VkFormat wanted = player->settings->format;
    screen->format = needs->present_format;
    screen->usage = needs->present_usage;
    if (!screen->format || !wanted || wanted == screen->format)
        return true;
    screen->format = wanted;
    screen->usage &= ~(VkFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    VkImageFormatProperties limits;
    if (vkGetPhysicalDeviceImageFormatProperties(player->gpu.physical_device, wanted,
                                                 VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
                                                 screen->usage, 0, &limits) == VK_SUCCESS)
        return true;
    tw_report(player->diagnostics, (tw_location){0}, TW_MESSAGE_NO_SCREEN_FORMAT,
              player->gpu.properties.deviceName, tw_format_find(wanted)->name);
    return false;
}

// The device must be idle.
static bool make_screen(headless *run) {
    tw_player *player = run->player;
    uint32_t turns = player->settings->quarter_turns;
    VkExtent2D upright = run->upright = tw_player_extent(player);
    VkExtent2D extent = turns % 2 ? (VkExtent2D){upright.height, upright.width} : upright;
    tw_gpu_image_info screen = {.width = extent.width, .height = extent.height};
    if (!describe_screen(player, &screen))
        return false;
    for (size_t i = 0; screen.format && i < TW_COUNT(run->present); i++) {
        tw_gpu_destroy_image(&player->gpu, &run->present[i]);
        if (!tw_gpu_create_image(&player->gpu, &screen, &run->present[i]))
            return false;
    }
    tw_output_desc output = {sizeof output, extent, screen.format,
                             VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << turns, PRESENT_LAYOUT};
    return tw_player_set_output(player, &output);
}

static bool is_resized(const headless *run) {
    VkExtent2D wanted = tw_player_extent(run->player);
    return wanted.width != run->upright.width || wanted.height != run->upright.height;
}

// It stays in flight while the next is recorded, unless the device must be idle for what follows.
static bool submit_frame(const headless *run) {
    tw_player *player = run->player;
    if (!tw_gpu_submit_frame(&player->queues, (tw_gpu_frame_signals){0}))
        return false;
    return (player->frame < player->settings->frames && !is_resized(run)) ||
           (tw_gpu_begin(&player->gpu) && tw_gpu_submit(&player->gpu));
}

// Frames in flight share a command buffer, so that validation sees hazards between them too.
static bool draw_frames(headless *run) {
    tw_player *player = run->player;
    while (player->frame < player->settings->frames) {
        if (is_resized(run) && !make_screen(run))
            return false;
        VkCommandBuffer commands = tw_gpu_begin(&player->gpu);
        if (!commands)
            return false;
        for (size_t i = 0; i < (player->queues.gpu ? 1 : TW_COUNT(run->present)); i++)
            if (player->frame < player->settings->frames && !is_resized(run) &&
                !tw_player_record(player, commands,
                                  run->present[player->frame % TW_COUNT(run->present)].image,
                                  player->frame / FRAMES_A_SECOND))
                return false;
        if (!tw_gpu_submit(&player->gpu) || (player->queues.gpu && !submit_frame(run)))
            return false;
    }
    tw_graph_idle(player->graph);
    return true;
}

// A resource as the last frame left it. False if that frame didn't use it.
static bool describe(const headless *run, tw_resource_id resource, tw_resource_info *info) {
    *info = (tw_resource_info){sizeof *info};
    if (tw_graph_resource(run->player->graph, resource, info) != TW_RESULT_OK)
        return false;
    if (info->origin == TW_ORIGIN_PRESENT) {
        info->image = run->present[(run->player->frame - 1) % TW_COUNT(run->present)].image;
        info->layout = PRESENT_LAYOUT;
    }
    if (info->origin == TW_ORIGIN_PRESENT || info->origin == TW_ORIGIN_IMPORTED)
        info->usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT; // as we made them; a buffer's bit is equal
    return true;
}

// Destroy `texels` whether or not it succeeds.
static bool fetch(tw_gpu *gpu, const tw_resource_info *info, tw_picture *picture) {
    VkCommandBuffer commands = tw_gpu_begin(gpu);
    if (!commands)
        return false;
    if (!info->buffer_bytes)
        return tw_picture_copy(gpu, commands, info, picture) && tw_gpu_submit(gpu);
    if (!tw_gpu_create_buffer(gpu, info->buffer_bytes, 0, &picture->texels))
        return false;
    tw_gpu_barrier(commands);
    VkBufferCopy copy = {info->buffer_offset, 0, info->buffer_bytes};
    vkCmdCopyBuffer(commands, info->buffer, picture->texels.buffer, 1, &copy);
    return tw_gpu_submit(gpu);
}

static bool take_picture(headless *run) {
    tw_player *player = run->player;
    for (uint32_t i = 0; i < tw_pack_count(player->pack, TW_ID_RESOURCE); i++) {
        tw_resource_info info;
        if (!describe(run, tw_pack_id(player->pack, TW_ID_RESOURCE, i), &info) ||
            info.origin != TW_ORIGIN_PRESENT)
            continue;
        tw_output *png = TW_PUSH(player->arena, &run->outputs);
        png->path = player->settings->picture;
        tw_picture picture = {0};
        bool taken = fetch(&player->gpu, &info, &picture);
        picture.supersampling = player->settings->supersampling;
        taken = taken && tw_picture_encode(player->arena, player->diagnostics, &picture,
                                           TW_PICTURE_EXACT, png);
        tw_gpu_destroy_buffer(&player->gpu, &picture.texels);
        return taken;
    }
    tw_report(player->diagnostics, (tw_location){&player->pack_file}, TW_MESSAGE_NO_PRESENT_IMAGE);
    return false;
}

static const char *obstacle_to_saving(const tw_resource_info *info) {
    if (info->origin == TW_ORIGIN_TEMPORARY)
        return "it doesn't outlive the frame; give it `export: true`";
    if (info->read_back)
        return NULL;
    if (info->buffer_bytes)
        return info->usage & VK_BUFFER_USAGE_TRANSFER_SRC_BIT ? NULL : "it can't be copied";
    return tw_picture_obstacle(info);
}

static bool save(headless *run, const tw_run_setting *request) {
    tw_player *player = run->player;
    tw_resource_info info;
    const char *obstacle = describe(run, tw_id(request->name), &info)
                               ? obstacle_to_saving(&info)
                               : "the last frame doesn't use it";
    tw_read_back_info copy = {sizeof copy};
    if (!obstacle && info.read_back && tw_graph_read_back(player->graph, info.id, &copy))
        obstacle = "no frame has read it back";
    if (obstacle) {
        tw_report(player->diagnostics, (tw_location){&player->pack_file}, TW_MESSAGE_CANNOT_SAVE,
                  request->name, obstacle);
        return false;
    }
    tw_picture picture = {0};
    bool fetched = info.read_back || fetch(&player->gpu, &info, &picture);
    if (fetched) {
        const void *bytes =
            info.read_back ? copy.data : tw_picture_upright(player->arena, &picture);
        size_t size = info.read_back ? copy.size : picture.texels.size;
        *TW_PUSH(player->arena, &run->outputs) =
            (tw_output){request->value, tw_copy(player->arena, bytes, size), size};
    }
    tw_gpu_destroy_buffer(&player->gpu, &picture.texels);
    return fetched;
}

static bool collect_outputs(headless *run) {
    const tw_run_settings *settings = run->player->settings;
    for (uint32_t i = 0; i < settings->saves.count; i++)
        if (!save(run, &settings->saves.items[i]))
            return false;
    return (!settings->picture || take_picture(run)) &&
           (!settings->dump || tw_dump_write(&run->player->dump, settings->dump));
}

bool tw_run_headless(tw_player *player) {
    headless run = {player};
    bool drawn = tw_player_load(player) && tw_player_open_device(player, NULL, 0) &&
                 draw_frames(&run) && collect_outputs(&run);
    if (drawn && player->settings->statistics)
        tw_player_print_statistics(player);
    tw_player_stop(player);
    for (size_t i = 0; i < TW_COUNT(run.present); i++)
        tw_gpu_destroy_image(&player->gpu, &run.present[i]);
    bool valid = tw_player_close(player);
    return drawn && valid &&
           tw_write_files(player->diagnostics, run.outputs.items, run.outputs.count);
}
