// Reads a scene file, section by section.
#include "support/files.h"
#include "tools/run/stage/reading.h"

#include <string.h>

#define BUILT_IN_SCENE "<run/scene.yaml>"
#define MAX_EXTENDED_FILES 16

static const char *const keys[] = {"scene",      "extends", "texture_size", "compact_vertices",
                                   "parameters", "cameras", "lighting",     "textures",
                                   "materials",  "meshes",  "lights",       "objects",
                                   NULL};

typedef void entry_reader(tw_stage_set *stage, const char *name, const tw_node *node);

static void on_message(void *user, tw_result result, const char *text) {
    tw_stage_set *stage = user;
    tw_report(stage->reader.diagnostics, stage->at, TW_ERROR, tw_result_name(result), "%s", text);
}

static tw_result on_bind(void *user, const tw_pass_context *context,
                         const tw_pipeline_info *pipeline) {
    const tw_stage_set *stage = user;
    return stage->desc.on_bind(stage->desc.user, context, pipeline);
}

static void read_section(tw_stage_set *stage, const tw_node *root, const char *key,
                         entry_reader *read_entry) {
    const tw_node *map = tw_node_get(root, key);
    for (uint32_t i = 0, count = tw_read_map(&stage->reader, map); i < count; i++) {
        const tw_node_entry *entry = &map->entries.items[i];
        stage->at = entry->key->at;
        *TW_PUSH(&stage->arena, &stage->declared) = entry->key->text;
        read_entry(stage, entry->key->text, entry->value);
    }
}

static bool create_scene(tw_stage_set *stage, const tw_node *root) {
    const tw_node *size = tw_node_get(root, "texture_size");
    bool compact = tw_read_bool(&stage->reader, tw_node_get(root, "compact_vertices"), false);
    stage->desc.texture_size = tw_read_integer(&stage->reader, size, 1, 4096, 256);
    stage->at = size ? size->at : stage->at;
    tw_scene_desc desc = stage->desc;
    desc.flags = (compact ? TW_SCENE_COMPACT_VERTICES : 0) |
                 (stage->built_in ? TW_SCENE_DEFAULT_VARIANTS : 0);
    desc.on_message = on_message;
    desc.on_bind = desc.on_bind ? on_bind : NULL;
    desc.user = stage;
    return tw_scene_create(&desc, &stage->scene) == TW_RESULT_OK;
}

// The file's tree, merged over that of the file that it extends; or NULL.
static const tw_node *parse(tw_stage_set *stage, const tw_source *source, uint32_t depth) {
    tw_diagnostics *diagnostics = stage->reader.diagnostics;
    const tw_node *root = source ? tw_yaml_parse(&stage->arena, diagnostics, source) : NULL;
    if (!root)
        return NULL;
    if (!tw_node_is_word(tw_node_get(root, "scene"), "1")) {
        tw_report(diagnostics, root->at.source ? root->at : (tw_location){source},
                  TW_MESSAGE_NOT_A_SCENE);
        return NULL;
    }
    tw_check_keys(&stage->reader, root, keys, "a scene");
    const tw_node *name = tw_node_get(root, "extends");
    if (!name)
        return root;
    if (depth == MAX_EXTENDED_FILES) {
        tw_report_hint(diagnostics, name->at, "does a file extend itself?",
                       TW_MESSAGE_SCENE_TOO_LARGE, "a scene", MAX_EXTENDED_FILES, "files under it");
        return NULL;
    }
    source = tw_load_source(&stage->arena, diagnostics, name->at, tw_stage_path(stage, name));
    const tw_node *base = parse(stage, source, depth + 1);
    return base ? tw_node_merge(&stage->arena, base, root, false) : NULL;
}

static bool read_scene(tw_stage_set *stage) {
    const tw_node *root = parse(stage, stage->source, 0);
    stage->at = (tw_location){stage->source};
    if (!root || !create_scene(stage, root))
        return false;
    tw_stage_parameters(stage, root, TW_COUNT(stage->parameters), stage->parameters);
    tw_stage_read_lighting(stage, root);
    read_section(stage, root, "cameras", tw_stage_read_camera);
    read_section(stage, root, "textures", tw_stage_read_texture);
    read_section(stage, root, "materials", tw_stage_read_material);
    read_section(stage, root, "meshes", tw_stage_read_mesh);
    tw_stage_read_contents(stage, root, (tw_place){TW_NONE, tw_mat4_identity()});
    stage->at = (tw_location){stage->source};
    return !tw_stage_failed(stage) && tw_scene_bake(stage->scene) == TW_RESULT_OK;
}

tw_stage_set *tw_stage_open(tw_diagnostics *diagnostics, const char *path,
                            const tw_scene_desc *desc) {
    tw_arena arena = {0};
    tw_stage_set *stage = TW_NEW(&arena, tw_stage_set, 1);
    *stage = (tw_stage_set){arena, {&stage->arena, diagnostics}, .desc = *desc, .built_in = !path};
    stage->source =
        tw_load_source(&stage->arena, diagnostics, (tw_location){0}, path ? path : BUILT_IN_SCENE);
    if (read_scene(stage))
        return stage;
    tw_stage_close(stage);
    return NULL;
}

void tw_stage_close(tw_stage_set *stage) {
    if (!stage)
        return;
    tw_scene_destroy(stage->scene);
    tw_arena arena = stage->arena;
    tw_arena_free(&arena);
}

tw_scene *tw_stage_scene(const tw_stage_set *stage) {
    return stage->scene;
}

// The built-in scene must serve any pack, so a view that it lacks looks where `main` does.
static void add_missing_views(tw_stage_set *stage, const tw_graph *graph) {
    static const char *const made[] = {"sun",      "cascades", "cascade0", "cascade1",
                                       "cascade2", "cascade3", "lights"};
    const tw_pack *pack = tw_graph_pack(graph);
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_PASS); i++) {
        const tw_pass_info *pass = tw_graph_pass(graph, tw_pack_id(pack, TW_ID_PASS, i));
        if (!pass || !pass->view || !*pass->view)
            continue;
        bool known = tw_names_find(&stage->camera_names, pass->view) != TW_NONE;
        for (size_t j = 0; j < TW_COUNT(made); j++)
            known |= strcmp(pass->view, made[j]) == 0;
        if (known)
            continue;
        tw_stage_camera camera = stage->cameras.items[0];
        camera.name = tw_format(&stage->arena, "%s", pass->view);
        tw_stage_add_camera(stage, camera);
    }
}

bool tw_stage_begin_frame(tw_stage_set *stage, tw_scene_frame_desc frame) {
    if (stage->built_in)
        add_missing_views(stage, frame.graph);
    memcpy(frame.parameters, stage->parameters, sizeof frame.parameters);
    return tw_stage_move(stage, (float)frame.time) == TW_RESULT_OK &&
           tw_scene_begin_frame(stage->scene, &frame) == TW_RESULT_OK;
}
