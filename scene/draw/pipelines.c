// A `draw` pass's pipelines. They are made for all that its layers hold, so that nothing is
// compiled when the camera turns.
#include "scene/draw/pipelines.h"

#include "scene/base/text.h"
#include "scene/content/objects.h"
#include "scene/draw/vertex_input.h"
#include "scene/state/scene.h"

#include <stdio.h>
#include <string.h>

#define MAX_KEYWORD_BYTES 1024
#define FRAMES_BETWEEN_TRIES 256 // while the device is out of memory

static bool declares(const tw_pack *pack, tw_shader_id shader, const char *name, size_t length) {
    const tw_keyword_info *keyword;
    for (uint32_t i = 0; (keyword = tw_pack_keyword(pack, shader, i)) != NULL; i++)
        if (strncmp(keyword->name, name, length) == 0 && !keyword->name[length])
            return true;
    return false;
}

static tw_result keep_declared(const tw_scene *scene, tw_shader_id shader, const char *keywords,
                               char kept[MAX_KEYWORD_BYTES]) {
    size_t size = 0, length;
    for (const char *word; (word = tw_scene_next_word(&keywords, &length)) != NULL;) {
        if (!declares(tw_graph_pack(scene->graph), shader, word, strcspn(word, "= ,")))
            continue;
        if (size + length + 2 > MAX_KEYWORD_BYTES)
            return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                              "a material's keywords are over %d bytes", MAX_KEYWORD_BYTES);
        size += (size_t)snprintf(kept + size, length + 2, "%.*s ", (int)length, word);
    }
    return TW_RESULT_OK;
}

static tw_result add_pipeline(tw_scene *scene, const tw_pass_info *pass, uint32_t sweep,
                              const tw_scene_variant *variant, tw_scene_pipeline *pipeline) {
    const tw_pack *pack = tw_graph_pack(scene->graph);
    tw_shader_id shader = pass->sweep_shaders[sweep] ? pass->sweep_shaders[sweep]
                          : variant->shader          ? variant->shader
                                                     : pass->shaders[0];
    char keywords[MAX_KEYWORD_BYTES] = "";
    TW_RT_TRY(keep_declared(scene, shader, variant->keywords, keywords));
    tw_scene_vertex_input vertices;
    tw_scene_describe_vertices(scene, pack, shader, &vertices);
    tw_pipeline_desc desc = {sizeof desc,
                             .pass = pass->id,
                             .shader = shader,
                             .keywords = keywords,
                             .sweep = sweep,
                             .vertex_input = &vertices.info,
                             .two_sided = variant->two_sided,
                             .mirrored = variant->mirrored};
    pipeline->served = tw_scene_serves_shader(pack, shader);
    tw_result result = tw_graph_add_pipeline(scene->graph, &desc, &pipeline->id);
    bool missing = result == TW_RESULT_MISSING_VARIANT || result == TW_RESULT_UNKNOWN_NAME;
    if (missing && *keywords && scene->desc.flags & TW_SCENE_DEFAULT_VARIANTS) {
        desc.keywords = NULL;
        result = tw_graph_add_pipeline(scene->graph, &desc, &pipeline->id);
    }
    if (result != TW_RESULT_OK)
        pipeline->id = 0;
    return result;
}

// A pipeline that failed would fail again, after as long a wait and with the same message.
static tw_result add_unless_failed(tw_scene *scene, const tw_pass_info *pass, uint32_t sweep,
                                   uint32_t variant, tw_scene_pipeline *pipeline) {
    tw_scene_failure *last = &scene->failure;
    bool same = last->result && last->graph == scene->graph &&
                last->generation == scene->generation && last->pass == pass->id &&
                last->variant == variant && last->sweep == sweep;
    if (same &&
        (last->result != TW_RESULT_OUT_OF_DEVICE_MEMORY || ++last->repeats < FRAMES_BETWEEN_TRIES))
        return last->result;
    tw_result result = add_pipeline(scene, pass, sweep, &scene->variants.items[variant], pipeline);
    if ((same || result) && result != TW_RESULT_OUT_OF_HOST_MEMORY)
        *last =
            (tw_scene_failure){result, scene->graph, scene->generation, pass->id, variant, sweep};
    return result;
}

// Keywords that make no difference to a pass, as most don't to a shadow pass, give one pipeline.
static uint32_t rank_of(const tw_scene *scene, const tw_scene_pass *pass, uint32_t variant) {
    const tw_scene_pipeline *all = pass->pipelines.items;
    size_t sweeps = pass->info->sweep_count;
    const tw_pipeline_info *ours = all[variant * sweeps].info;
    for (uint32_t other = 0; ours && other < scene->variants.count; other++) {
        const tw_scene_pipeline *known = &all[other * sweeps];
        if (other != variant && known->info && known->info->pipeline == ours->pipeline)
            return known->rank;
    }
    return variant;
}

static tw_result prepare_variant(tw_scene *scene, tw_scene_pass *pass, uint32_t variant) {
    uint32_t sweeps = pass->info->sweep_count;
    for (uint32_t sweep = 0; sweep < sweeps; sweep++) {
        tw_scene_pipeline *pipeline = &pass->pipelines.items[variant * sweeps + sweep];
        if (pipeline->id)
            continue;
        TW_RT_TRY(add_unless_failed(scene, pass->info, sweep, variant, pipeline));
        pipeline->info = tw_graph_pipeline(scene->graph, pipeline->id);
        pipeline->rank = rank_of(scene, pass, variant);
    }
    return TW_RESULT_OK;
}

tw_result tw_scene_prepare_pipelines(tw_scene *scene, tw_scene_pass *pass) {
    const tw_pass_info *info = pass->info;
    if (pass->revision == scene->revision)
        return TW_RESULT_OK;
    pass->layers = info->layer_count ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < info->layer_count; i++)
        pass->layers |= tw_scene_layer_bit(scene, info->layers[i], strlen(info->layers[i]));
    TW_RT_TRY(TW_RESERVE(&scene->host, &pass->pipelines,
                         (uint64_t)scene->variants.count * info->sweep_count));
    pass->pipelines.count = scene->variants.count * info->sweep_count;
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        const tw_scene_group *group = &scene->groups.items[i];
        if (group->layers & pass->layers)
            TW_RT_TRY(prepare_variant(
                scene, pass, scene->materials.items[group->material].variant + group->mirrored));
    }
    for (uint32_t i = 0; i < scene->variants.count; i++)
        if (scene->variants.items[i].awaited_layers & pass->layers)
            TW_RT_TRY(prepare_variant(scene, pass, i));
    pass->revision = scene->revision;
    return TW_RESULT_OK;
}
