#include "tools/scene_file/models.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/triangles.h"
#include "tools/scene_file/meshes.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/values.h"

#ifdef TW_HAS_ASSIMP

#include "tools/scene_file/import.h"

static void import_at_rest(tw_model_import *import) {
    for (uint32_t i = 0; i < import->file->mNumMeshes; i++) {
        const tw_import_part *part = tw_import_mesh(import, import->file->mMeshes[i]);
        for (uint32_t j = 0; part && j < part->shape.vertices.count; j++)
            tw_grow_bounds(&import->model.least, &import->model.most,
                           part->shape.vertices.items[j].position);
    }
}

static void add_parts(tw_model_import *import) {
    tw_scene_file *scene_file = import->scene_file;
    const struct aiScene *file = import->file;
    tw_material_entry *materials = TW_NEW(&import->scratch, tw_material_entry, file->mNumMaterials);
    for (uint32_t i = 0; i < import->parts.count; i++) {
        const tw_import_part *part = &import->parts.items[i];
        tw_material_entry *material = &materials[part->material];
        if (!material->id)
            *material = tw_import_material(import, file->mMaterials[part->material]);
        tw_mesh_desc desc = {.margin = part->margin};
        tw_triangles shape = tw_copy_triangles(&scene_file->arena, &part->shape);
        tw_mesh_id mesh = tw_add_mesh(scene_file, &shape, desc);
        tw_remember_mesh(scene_file, mesh, &shape, &desc);
        *TW_PUSH(&scene_file->arena, &import->model.parts) = (tw_model_part){mesh, *material};
    }
}

// The cause of a failure, or NULL.
static const char *import_model(tw_scene_file *scene_file, const char *path, const char *animation,
                                tw_model *model) {
    const char *cause = NULL;
    tw_model_import import = {scene_file, .path = path,
                              .file = tw_import_file(path, animation, &cause), .model = *model};
    if (!import.file)
        return cause;
    if (animation)
        cause = tw_import_animated(&import, animation);
    else
        import_at_rest(&import);
    if (!animation && !import.parts.count)
        cause = tw_import_points_and_lines(&import);
    if (!cause && !import.parts.count)
        cause = animation ? "it has no triangles to animate" : "it has nothing to draw";
    if (!cause && !isfinite(tw_length(tw_subtract(import.model.most, import.model.least))))
        cause = "its positions are not finite";
    if (!cause)
        add_parts(&import);
    *model = import.model;
    aiReleaseImport(import.file);
    tw_arena_free(&import.scratch);
    return cause;
}

#else

static const char *import_model(tw_scene_file *scene_file, const char *path, const char *animation,
                                tw_model *model) {
    (void)scene_file;
    (void)path;
    (void)animation;
    (void)model;
    return "this build has no assimp (Debian: libassimp-dev)";
}

#endif

const tw_model *tw_load_model(tw_scene_file *scene_file, const tw_node *name,
                              const char *animation) {
    const char *path = tw_read_relative_path(scene_file, name);
    const char *key = animation ? tw_format(&scene_file->arena, "%s\n%s", path, animation) : path;
    uint32_t index = tw_names_find(&scene_file->model_paths, key);
    if (index != TW_NONE)
        return &scene_file->models.items[index];
    index = scene_file->outer ? tw_names_find(&scene_file->outer->model_paths, key) : TW_NONE;
    if (index != TW_NONE)
        return &scene_file->outer->models.items[index];
    tw_model model = {.least = {INFINITY, INFINITY, INFINITY},
                      .most = {-INFINITY, -INFINITY, -INFINITY}};
    scene_file->at = name->at;
    const char *cause = import_model(scene_file, path, animation, &model);
    if (cause) {
        tw_report(scene_file->reader.diagnostics, name->at, TW_MESSAGE_BAD_MODEL, path, cause);
        return NULL;
    }
    tw_names_set(&scene_file->arena, &scene_file->model_paths, key, scene_file->models.count);
    *TW_PUSH(&scene_file->arena, &scene_file->models) = model;
    return &scene_file->models.items[scene_file->models.count - 1];
}
