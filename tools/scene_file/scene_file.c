// Reads a scene file, section by section.
#include "tools/scene_file/scene_file.h"

#include "scene/without_device.h"
#include "support/files.h"
#include "tools/scene_file/cameras.h"
#include "tools/scene_file/chunks.h"
#include "tools/scene_file/lighting.h"
#include "tools/scene_file/materials.h"
#include "tools/scene_file/meshes.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/motion.h"
#include "tools/scene_file/objects.h"
#include "tools/scene_file/probes.h"
#include "tools/scene_file/textures.h"
#include "tools/scene_file/values.h"
#include "tools/scene_file/volumes.h"

#include <string.h>

#define BUILT_IN_SCENE "<scene_file/built_in.yaml>"
#define MAX_EXTENDED_FILES 16

static const char *const keys[] = {"scene",      "extends", "texture_size", "compact_vertices",
                                   "parameters", "cameras", "lighting",     "textures",
                                   "materials",  "meshes",  "lights",       "objects",
                                   "probes",     "chunks",  "volumes",      NULL};

typedef void entry_reader(tw_scene_file *scene_file, const char *name, const tw_node *node);

static void on_message(void *user, tw_result result, const char *text) {
    tw_scene_file *scene_file = tw_being_read(user);
    tw_report(scene_file->reader.diagnostics, scene_file->at, TW_ERROR, tw_result_name(result),
              "%s", text);
}

static tw_result on_bind(void *user, const tw_pass_context *context,
                         const tw_pipeline_info *pipeline) {
    const tw_scene_file *scene_file = user;
    return scene_file->desc.on_bind(scene_file->desc.user, context, pipeline);
}

static void read_section(tw_scene_file *scene_file, const tw_node *root, const char *key,
                         entry_reader *read_entry) {
    const tw_node *map = tw_node_get(root, key);
    for (uint32_t i = 0, count = tw_read_map(&scene_file->reader, map); i < count; i++) {
        const tw_node_entry *entry = &map->entries.items[i];
        scene_file->at = entry->key->at;
        *TW_PUSH(&scene_file->arena, &scene_file->declared) = entry->key->text;
        read_entry(scene_file, entry->key->text, entry->value);
    }
}

static bool create_scene(tw_scene_file *scene_file, const tw_node *root) {
    const tw_node *size = tw_node_get(root, "texture_size");
    bool compact = tw_read_bool(&scene_file->reader, tw_node_get(root, "compact_vertices"), false);
    scene_file->desc.texture_size = tw_read_integer(&scene_file->reader, size, 1, 4096, 256);
    scene_file->at = size ? size->at : scene_file->at;
    tw_scene_desc desc = scene_file->desc;
    desc.flags = (compact ? TW_SCENE_COMPACT_VERTICES : 0) |
                 (scene_file->built_in ? TW_SCENE_DEFAULT_VARIANTS : 0);
    desc.on_message = on_message;
    desc.on_bind = desc.on_bind ? on_bind : NULL;
    desc.user = scene_file;
    if (!desc.device)
        return tw_scene_create_without_device(&desc, &scene_file->scene) == TW_RESULT_OK;
    return tw_scene_create(&desc, &scene_file->scene) == TW_RESULT_OK;
}

// The file's tree, merged over that of the file that it extends; or NULL.
static const tw_node *parse(tw_scene_file *scene_file, const tw_source *source,
                            const char *const *allowed_keys, const char *owner, uint32_t depth) {
    tw_diagnostics *diagnostics = scene_file->reader.diagnostics;
    const tw_node *root = source ? tw_yaml_parse(&scene_file->arena, diagnostics, source) : NULL;
    if (!root)
        return NULL;
    if (!tw_node_is_word(tw_node_get(root, "scene"), "1")) {
        tw_report(diagnostics, root->at.source ? root->at : (tw_location){source},
                  TW_MESSAGE_NOT_A_SCENE);
        return NULL;
    }
    tw_check_keys(&scene_file->reader, root, allowed_keys, owner);
    const tw_node *name = tw_node_get(root, "extends");
    if (!name)
        return root;
    if (depth == MAX_EXTENDED_FILES) {
        tw_report_hint(diagnostics, name->at, "does a file extend itself?",
                       TW_MESSAGE_SCENE_TOO_LARGE, "a scene", MAX_EXTENDED_FILES, "files under it");
        return NULL;
    }
    source = tw_load_source(&scene_file->arena, diagnostics, name->at,
                            tw_read_relative_path(scene_file, name));
    const tw_node *base = parse(scene_file, source, allowed_keys, owner, depth + 1);
    return base ? tw_node_merge(&scene_file->arena, base, root, false) : NULL;
}

static void read_content(tw_scene_file *scene_file, const tw_node *root, tw_mat4 place) {
    read_section(scene_file, root, "textures", tw_read_texture);
    read_section(scene_file, root, "materials", tw_read_material);
    read_section(scene_file, root, "meshes", tw_read_mesh);
    tw_read_objects_and_lights(scene_file, root, (tw_place){TW_NONE, place});
}

// The chunk's own keys go over those of its file.
static void read_chunk(tw_scene_file *inner, const tw_node *node, tw_mat4 place) {
    static const char *const file_keys[] = {"scene", "extends", TW_CHUNK_CONTENT_KEYS, NULL};
    const tw_node *name = tw_node_get(node, "file");
    if (name) {
        const tw_source *source = tw_load_source(&inner->arena, inner->reader.diagnostics, name->at,
                                                 tw_read_relative_path(inner, name));
        const tw_node *root = parse(inner, source, file_keys, "a chunk's file", 0);
        node = root ? tw_node_merge(&inner->arena, root, node, false) : NULL;
    }
    read_content(inner, node, place);
}

static bool read_scene(tw_scene_file *scene_file) {
    const tw_node *root = parse(scene_file, scene_file->source, keys, "a scene", 0);
    scene_file->at = (tw_location){scene_file->source};
    if (!root || !create_scene(scene_file, root))
        return false;
    tw_get_parameters(scene_file, root, TW_COUNT(scene_file->parameters), scene_file->parameters);
    tw_read_lighting(scene_file, root);
    tw_read_probes(scene_file, tw_node_get(root, "probes"));
    read_section(scene_file, root, "cameras", tw_read_camera);
    read_content(scene_file, root, tw_mat4_identity());
    tw_read_chunks(scene_file, tw_node_get(root, "chunks"), read_chunk);
    tw_read_volumes(scene_file, root);
    scene_file->at = (tw_location){scene_file->source};
    return !tw_has_errors(scene_file) && tw_scene_bake(scene_file->scene) == TW_RESULT_OK;
}

tw_scene_file *tw_scene_file_open(tw_diagnostics *diagnostics, const char *path,
                                  const tw_scene_desc *desc) {
    tw_arena arena = {0};
    tw_scene_file *scene_file = TW_NEW(&arena, tw_scene_file, 1);
    *scene_file =
        (tw_scene_file){arena, {&scene_file->arena, diagnostics}, .desc = *desc, .built_in = !path};
    scene_file->source = tw_load_source(&scene_file->arena, diagnostics, (tw_location){0},
                                        path ? path : BUILT_IN_SCENE);
    if (read_scene(scene_file))
        return scene_file;
    tw_scene_file_close(scene_file);
    return NULL;
}

void tw_scene_file_close(tw_scene_file *scene_file) {
    if (!scene_file)
        return;
    tw_stop_loading_chunks(scene_file);
    tw_scene_destroy(scene_file->scene);
    tw_arena arena = scene_file->arena;
    tw_arena_free(&arena);
}

tw_scene *tw_scene_file_scene(const tw_scene_file *scene_file) {
    return scene_file->scene;
}

// The built-in scene must serve any pack, so a view that it lacks looks where `main` does.
static void add_missing_views(tw_scene_file *scene_file, const tw_graph *graph) {
    static const char *const made[] = {"sun",      "cascades", "cascade0", "cascade1",
                                       "cascade2", "cascade3", "lights"};
    const tw_pack *pack = tw_graph_pack(graph);
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_PASS); i++) {
        const tw_pass_info *pass = tw_graph_pass(graph, tw_pack_id(pack, TW_ID_PASS, i));
        if (!pass || !pass->view || !*pass->view)
            continue;
        bool known = tw_names_find(&scene_file->camera_names, pass->view) != TW_NONE;
        for (size_t j = 0; j < TW_COUNT(made); j++)
            known |= strcmp(pass->view, made[j]) == 0;
        if (known)
            continue;
        tw_camera_entry camera = scene_file->cameras.items[0];
        camera.name = tw_format(&scene_file->arena, "%s", pass->view);
        tw_add_camera(scene_file, camera);
    }
}

void tw_scene_file_load_in_background(tw_scene_file *scene_file) {
    scene_file->loads_in_background = true;
}

bool tw_scene_file_begin_frame(tw_scene_file *scene_file, tw_scene_frame_desc frame) {
    if (scene_file->built_in)
        add_missing_views(scene_file, frame.graph);
    tw_check_adjustable(scene_file, tw_graph_pack(frame.graph));
    if (!tw_supply_probes(scene_file, tw_graph_pack(frame.graph)))
        return false;
    memcpy(frame.parameters, scene_file->parameters, sizeof frame.parameters);
    return tw_move_scene(scene_file, (float)frame.time) == TW_RESULT_OK &&
           tw_supply_chunks(scene_file) &&
           tw_scene_begin_frame(scene_file->scene, &frame) == TW_RESULT_OK;
}
