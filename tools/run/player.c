#include "tools/run/player.h"

#include "graph/stage.h"
#include "support/files.h"
#include "support/messages.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tools/common/pack_file.h"
#include "tools/run/messages.h"
#include "tools/run/sizes.h"
#include "tools/run/values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PACK_BYTES ((size_t)2 << 30)

static tw_location at_pack(const tw_player *player) {
    return (tw_location){&player->pack_file};
}

static void on_message(void *user, tw_result result, const char *text) {
    tw_player *player = user;
    if (player->improvising) {
        player->held_result = result;
        player->held_message = tw_format(player->arena, "%s", text);
        return;
    }
    tw_severity severity =
        result == TW_RESULT_FALLBACK_VARIANT || result == TW_RESULT_FALLBACK_SETTING ? TW_WARNING
                                                                                     : TW_ERROR;
    tw_report(player->diagnostics, at_pack(player), severity, tw_result_name(result), "%s", text);
}

static bool check_names(tw_player *player, const tw_pack *pack, const tw_run_setting_list *list,
                        tw_id_kind kind, const char *noun) {
    bool known = true;
    for (uint32_t i = 0; i < list->count; i++) {
        tw_suggestion nearest = {list->items[i].name};
        if (tw_pack_find(pack, kind, nearest.unknown) != TW_NO_ID)
            continue;
        for (uint32_t j = 0; j < tw_pack_count(pack, kind); j++)
            tw_suggest(&nearest, tw_pack_name(pack, kind, tw_pack_id(pack, kind, j)));
        tw_report_hint(player->diagnostics, at_pack(player),
                       tw_suggestion_hint(player->arena, &nearest), TW_MESSAGE_NOT_IN_PACK, noun,
                       nearest.unknown);
        known = false;
    }
    return known;
}

static bool check_pack(tw_player *player, const tw_pack *pack) {
    const tw_run_settings *settings = player->settings;
    if (tw_pack_count(pack, TW_ID_PASS) == 0) {
        tw_report(player->diagnostics, at_pack(player), TW_MESSAGE_NO_FRAME);
        return false;
    }
    bool needs_picture =
        settings->picture || (!settings->dump && !settings->saves.count && !settings->statistics);
    if (needs_picture && tw_pack_requirements(pack)->present_format == VK_FORMAT_UNDEFINED) {
        tw_report_hint(player->diagnostics, at_pack(player),
                       "--save and --dump write other resources", TW_MESSAGE_NO_PRESENT_IMAGE);
        return false;
    }
    bool known = check_names(player, pack, &settings->options, TW_ID_OPTION, "option");
    known &= check_names(player, pack, &settings->scales, TW_ID_SCALE, "scale");
    known &= check_names(player, pack, &settings->skips, TW_ID_PASS, "pass");
    known &= check_names(player, pack, &settings->turns, TW_ID_REPEAT, "repeat");
    known &= check_names(player, pack, &settings->areas, TW_ID_PASS, "pass");
    known &= check_names(player, pack, &settings->clears, TW_ID_RESOURCE, "resource");
    known &= check_names(player, pack, &settings->dispatches, TW_ID_PASS, "pass");
    known &= check_names(player, pack, &settings->sizes, TW_ID_RESOURCE, "resource");
    return check_names(player, pack, &settings->saves, TW_ID_RESOURCE, "resource") && known;
}

// Its tables have the members of its blocks. They are put in `arena`.
static tw_pack *open_pack(tw_player *player, tw_arena *arena, const tw_packed **tables) {
    tw_arena scratch = {0};
    tw_pack_desc desc = {sizeof desc, .on_message = on_message, .user = player};
    tw_pack *pack = NULL;
    desc.data = tw_read_file(&scratch, player->settings->pack, MAX_PACK_BYTES, &desc.size);
    if (!desc.data) {
        tw_report(player->diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_READ,
                  player->settings->pack, strerror(errno));
    } else if (tw_pack_open(&desc, &pack) == TW_RESULT_OK && !check_pack(player, pack)) {
        tw_pack_close(pack);
        pack = NULL;
    }
    if (pack)
        *tables = tw_open_pack_bytes(arena, player->diagnostics, player->settings->pack, desc.data,
                                     desc.size);
    tw_arena_free(&scratch);
    return pack;
}

bool tw_player_load(tw_player *player) {
    player->pack_file.path = player->settings->pack;
    player->pack = open_pack(player, &player->tables_arena, &player->placeholders.tables);
    return player->pack;
}

VkExtent2D tw_player_extent(const tw_player *player) {
    const uint32_t *extent = player->settings->extent;
    for (uint32_t i = 0, latest = 0; i < player->settings->resizes.count; i++) {
        const tw_run_resize *resize = &player->settings->resizes.items[i];
        if (resize->frame >= latest && resize->frame <= player->frame) {
            latest = resize->frame;
            extent = resize->extent;
        }
    }
    VkExtent2D size =
        extent[0] ? (VkExtent2D){extent[0], extent[1]} : tw_pack_requirements(player->pack)->extent;
    uint32_t factor = player->settings->supersampling;
    return (VkExtent2D){size.width * factor, size.height * factor};
}

bool tw_player_open_device(tw_player *player, const char *const *extensions, uint32_t count) {
    const tw_run_settings *settings = player->settings;
    // Placeholder buffers may be shorter than a shader expects, hence the bounds checks.
    tw_gpu_options options = {.validate = settings->validate,
                              .pack = player->pack,
                              .robust = true,
                              .async_queue = settings->async_queue,
                              // A dump resolves by rendering.
                              .dynamic_rendering =
                                  settings->dump || settings->backend == TW_BACKEND_DYNAMIC,
                              .local_read = settings->backend == TW_BACKEND_LOCAL_READ,
                              // A window's next pack may need more.
                              .every_feature = count > 0,
                              .instance_extensions = extensions,
                              .instance_extension_count = count,
                              .device_name = settings->device};
    player->placeholders.gpu = player->dump.gpu = &player->gpu;
    return tw_gpu_open(&player->gpu, &options, player->diagnostics) &&
           (!settings->async_queue || tw_gpu_open_queues(&player->queues, &player->gpu));
}

static tw_result on_bind(void *user, const tw_pass_context *context,
                         const tw_pipeline_info *pipeline) {
    tw_player *player = user;
    tw_placeholders_bind(&player->placeholders, context, pipeline);
    return TW_RESULT_OK;
}

// A shader with a vertex stage may be that of a `draw` pass.
static bool needs_scene(const tw_pack *pack) {
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_SHADER); i++) {
        tw_shader_id shader = tw_pack_id(pack, TW_ID_SHADER, i);
        if (tw_scene_serves_shader(pack, shader) ||
            tw_pack_shader(pack, shader)->stages & VK_SHADER_STAGE_VERTEX_BIT)
            return true;
    }
    return false;
}

static VkShaderStageFlags more_stages(const tw_gpu *gpu, const tw_pack *pack) {
    VkShaderStageFlags stages = 0;
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_SHADER); i++) {
        tw_shader_id shader = tw_pack_id(pack, TW_ID_SHADER, i);
        if (tw_scene_serves_shader(pack, shader))
            stages |= tw_pack_shader(pack, shader)->stages;
    }
    if (!tw_gpu_has_extension(gpu, VK_EXT_MESH_SHADER_EXTENSION_NAME))
        stages &= ~(VkShaderStageFlags)TW_MESH_STAGES;
    if (!tw_gpu_has_extension(gpu, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME))
        stages &= ~(VkShaderStageFlags)TW_RAY_STAGES;
    return stages & ~(VkShaderStageFlags)TW_BASIC_STAGES;
}

static bool open_scene(tw_player *player, const tw_pack *pack) {
    if (player->scene_file || (!player->settings->scene && !needs_scene(pack)))
        return true;
    tw_scene_desc desc = {sizeof desc,
                          .loader = vkGetInstanceProcAddr,
                          .instance = player->gpu.instance,
                          .physical_device = player->gpu.physical_device,
                          .device = player->gpu.device,
                          .frames_in_flight = TW_RUN_FRAMES_IN_FLIGHT,
                          .on_bind = on_bind,
                          .user = player,
                          .more_stages = more_stages(&player->gpu, pack)};
    player->scene_file =
        tw_scene_file_open(player->gpu.diagnostics, player->settings->scene, &desc);
    if (player->scene_file && player->is_live)
        tw_scene_file_load_in_background(player->scene_file);
    return player->scene_file;
}

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    const tw_player *player = user;
    if (!player->scene_file)
        return TW_RESULT_OK;
    return tw_scene_set_up_shader(tw_scene_file_scene(player->scene_file), pack, shader, setup);
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    tw_player *player = user;
    if (context->pipeline)
        tw_placeholders_bind(&player->placeholders, context, context->pipeline);
    else if (context->pass->action == TW_PASS_ACTION_CALLBACK)
        tw_placeholder_for_callback(context);
    return player->scene_file ? tw_scene_record(tw_scene_file_scene(player->scene_file), context)
                              : TW_RESULT_OK;
}

static tw_result after_step(void *user, const tw_step_context *context) {
    tw_player *player = user;
    bool last = player->frame + 1 == player->settings->frames;
    return !last || tw_dump_step(&player->dump, context) ? TW_RESULT_OK : TW_RESULT_CALLBACK_FAILED;
}

static bool starts_at(const tw_run_setting *setting, uint32_t frame) {
    return setting->frame == frame || (setting->frame == TW_NONE && frame == 0);
}

// The options that change at a frame, in the runtime's words.
static const char *options_at(tw_player *player, uint32_t frame) {
    const tw_run_setting_list *options = &player->settings->options;
    tw_text text = {player->arena};
    for (uint32_t i = 0; i < options->count; i++)
        if (starts_at(&options->items[i], frame))
            tw_append(&text, "%s=%s ", options->items[i].name, options->items[i].value);
    return text.data;
}

static uint32_t graph_flags(const tw_player *player) {
    const tw_run_settings *settings = player->settings;
    bool switches = false;
    for (uint32_t i = 0; i < settings->options.count; i++)
        switches |= !starts_at(&settings->options.items[i], 0);
    return TW_GRAPH_TURN_CALLBACKS | TW_GRAPH_RESOLVING_CALLBACKS |
           (switches ? 0 : TW_GRAPH_ONE_PLAN) | (settings->poison ? TW_GRAPH_POISON : 0) |
           (settings->dump ? TW_GRAPH_INSPECT : 0) |
           (player->gpu.debug_utils ? TW_GRAPH_LABELS : 0);
}

static bool create_graph(tw_player *player, const tw_output_desc *output) {
    const tw_gpu *gpu = &player->gpu;
    tw_graph_desc desc = {sizeof desc,
                          .pack = player->pack,
                          .loader = vkGetInstanceProcAddr,
                          .instance = gpu->instance,
                          .physical_device = gpu->physical_device,
                          .device = gpu->device,
                          .api_version = gpu->api_version,
                          .device_info = &gpu->device_info,
                          .output = output,
                          .options = options_at(player, 0),
                          .backend = player->settings->backend,
                          .flags = graph_flags(player),
                          .frames_in_flight = TW_RUN_FRAMES_IN_FLIGHT,
                          .on_pass = on_pass,
                          .on_shader = on_shader,
                          .after_step = player->settings->dump ? after_step : NULL,
                          .user = player,
                          .queues = player->queues.gpu ? &player->queues.desc : NULL};
    tw_result result = tw_graph_create(&desc, &player->graph);
    for (uint32_t i = 0; !result && i < player->settings->prepared.count; i++)
        result = tw_graph_prepare_options(player->graph, player->settings->prepared.items[i]);
    return result == TW_RESULT_OK;
}

bool tw_player_set_output(tw_player *player, const tw_output_desc *output) {
    if (!player->graph)
        return open_scene(player, player->pack) && create_graph(player, output);
    if (tw_graph_resize(player->graph, output) != TW_RESULT_OK)
        return false;
    // An import whose size doesn't follow the output is still bound.
    for (uint32_t i = 0; i < player->placeholders.imports.count; i++)
        tw_graph_forget_image(player->graph, player->placeholders.imports.items[i].image.image);
    tw_graph_idle(player->graph);
    tw_placeholders_free(&player->placeholders);
    return true;
}

bool tw_player_reload(tw_player *player) {
    tw_arena arena = {0};
    const tw_packed *tables = NULL;
    tw_pack *pack = open_pack(player, &arena, &tables);
    if (!pack || !open_scene(player, pack) ||
        tw_graph_reload(player->graph, pack) != TW_RESULT_OK) {
        tw_pack_close(pack);
        tw_arena_free(&arena);
        return false;
    }
    tw_pack_close(player->pack);
    tw_arena_free(&player->tables_arena);
    player->tables_arena = arena;
    player->placeholders.tables = tables;
    player->pack = pack;
    return true;
}

static bool is_skipped(const tw_run_setting_list *skips, const char *pass, uint32_t frame) {
    for (uint32_t i = 0; i < skips->count; i++) {
        const tw_run_setting *skip = &skips->items[i];
        if (strcmp(skip->name, pass) == 0 && (skip->frame == TW_NONE || skip->frame == frame))
            return true;
    }
    return false;
}

// An import gets its size as it is bound. Only the runtime knows what a resource is that the
// options leave out, so its refusal is held back.
static bool apply_size(tw_player *player, const tw_run_setting *setting) {
    tw_resource_id id = tw_id(setting->name);
    tw_resource_info info = {sizeof info};
    tw_run_size size;
    if (!tw_run_size_at(&player->settings->sizes, id, player->frame, &size))
        return true;
    bool in_plan = tw_graph_resource(player->graph, id, &info) == TW_RESULT_OK;
    const char *fault = in_plan ? tw_run_size_fault(&info, size) : NULL;
    if (fault)
        tw_report(player->diagnostics, at_pack(player), TW_MESSAGE_CANNOT_SIZE, setting->name,
                  setting->value, fault);
    if (fault || info.origin == TW_ORIGIN_IMPORTED)
        return !fault;
    player->improvising = !in_plan;
    tw_result result = tw_graph_set_buffer_size(player->graph, id, size.bytes);
    player->improvising = false;
    player->held_message = NULL;
    return result == TW_RESULT_OK || !in_plan;
}

static bool apply_settings(tw_player *player) {
    const tw_run_settings *settings = player->settings;
    for (uint32_t i = 0; i < settings->sizes.count; i++)
        if (!apply_size(player, &settings->sizes.items[i]))
            return false;
    const char *options = options_at(player, player->frame);
    tw_result result = options ? tw_graph_set_options(player->graph, options) : TW_RESULT_OK;
    for (uint32_t i = 0; i < settings->scales.count && !result; i++) {
        const tw_run_setting *scale = &settings->scales.items[i];
        if (starts_at(scale, player->frame))
            result =
                tw_graph_set_scale(player->graph, tw_id(scale->name), strtof(scale->value, NULL));
    }
    for (uint32_t i = 0; i < settings->turns.count && !result; i++) {
        const tw_run_setting *turns = &settings->turns.items[i];
        if (starts_at(turns, player->frame))
            result = tw_graph_set_turns(player->graph, tw_id(turns->name),
                                        (uint32_t)strtoul(turns->value, NULL, 10));
    }
    for (uint32_t i = 0; i < settings->skips.count && !result; i++) {
        const char *pass = settings->skips.items[i].name;
        result = tw_graph_skip_pass(player->graph, tw_id(pass),
                                    is_skipped(&settings->skips, pass, player->frame));
    }
    return result == TW_RESULT_OK;
}

static bool begin_scene(tw_player *player, const tw_frame_info *frame, VkCommandBuffer commands,
                        double seconds) {
    if (!player->scene_file)
        return true;
    tw_scene_frame_desc desc = {sizeof desc, player->graph, frame, commands, seconds};
    player->improvising = !player->settings->scene;
    bool begun = tw_scene_file_begin_frame(player->scene_file, desc);
    player->improvising = false;
    if (!begun && player->held_message)
        on_message(player, player->held_result, player->held_message);
    return begun;
}

static tw_graph_statistics statistics_of(const tw_player *player) {
    tw_graph_statistics statistics = {sizeof statistics};
    tw_graph_get_statistics(player->graph, &statistics);
    return statistics;
}

bool tw_player_record(tw_player *player, VkCommandBuffer commands, VkImage present,
                      double seconds) {
    const tw_frame_info *frame = NULL;
    player->placeholders.sizes = player->settings->sizes;
    player->placeholders.frame = player->frame;
    bool recorded =
        apply_settings(player) && tw_graph_begin_frame(player->graph, &frame) == TW_RESULT_OK &&
        (!present || tw_graph_bind_present(player->graph, present) == TW_RESULT_OK) &&
        tw_placeholders_prepare(&player->placeholders, player->graph, frame, commands) &&
        // An area may need the size that an import has just been given.
        tw_apply_value_flags(player->settings, player->graph, player->frame) == TW_RESULT_OK &&
        begin_scene(player, frame, commands, seconds) &&
        (player->queues.gpu ? tw_gpu_record_submissions(&player->queues, player->graph, frame)
                            : tw_graph_record(player->graph, commands) == TW_RESULT_OK);
    if (player->frame++ == 0)
        player->after_first_frame = statistics_of(player);
    return recorded;
}

void tw_player_print_statistics(const tw_player *player) {
    tw_graph_statistics now = statistics_of(player);
    printf("{\"compiled_pipelines\": %u, \"compiled_after_first_frame\": %u, \"made_plans\": %u, "
           "\"held_plans\": %u, \"shared_bytes\": %" PRIu64 ", \"lasting_bytes\": %" PRIu64
           ", \"lazy_bytes\": %" PRIu64,
           now.compiled_pipelines,
           now.compiled_pipelines - player->after_first_frame.compiled_pipelines, now.made_plans,
           now.held_plans, now.shared_bytes, now.lasting_bytes, now.lazy_bytes);
    tw_scene_statistics scene = {sizeof scene};
    if (player->scene_file &&
        tw_scene_get_statistics(tw_scene_file_scene(player->scene_file), &scene) == TW_RESULT_OK)
        printf(", \"objects\": %u, \"draws\": %u, \"drawn_objects\": %" PRIu64
               ", \"triangles\": %" PRIu64,
               scene.objects, scene.draws, scene.drawn_objects, scene.triangles);
    puts("}");
}

void tw_player_stop(tw_player *player) {
    if (!player->gpu.device)
        return;
    vkDeviceWaitIdle(player->gpu.device);
    tw_gpu_close_queues(&player->queues);
    tw_graph_destroy(player->graph);
    player->graph = NULL;
    tw_scene_file_close(player->scene_file);
    player->scene_file = NULL;
    tw_placeholders_free(&player->placeholders);
    tw_dump_free(&player->dump);
}

bool tw_player_close(tw_player *player) {
    tw_pack_close(player->pack);
    tw_arena_free(&player->tables_arena);
    return tw_gpu_close(&player->gpu);
}
