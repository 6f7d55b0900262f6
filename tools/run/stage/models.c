// The models that a scene names. Each is loaded once for each animation that is asked of it.
#include "tools/run/stage/reading.h"

#ifdef TW_HAS_ASSIMP

#include "tools/run/stage/import.h"

static void import_at_rest(tw_import *import) {
    for (uint32_t i = 0; i < import->file->mNumMeshes; i++) {
        const tw_import_part *part = tw_import_mesh(import, import->file->mMeshes[i]);
        for (uint32_t j = 0; part && j < part->shape.vertices.count; j++)
            tw_widen(&import->model.least, &import->model.most,
                     part->shape.vertices.items[j].position);
    }
}

static void add_parts(tw_import *import) {
    tw_stage_set *stage = import->stage;
    const struct aiScene *file = import->file;
    tw_stage_material *materials = TW_NEW(&import->scratch, tw_stage_material, file->mNumMaterials);
    for (uint32_t i = 0; i < import->parts.count; i++) {
        const tw_import_part *part = &import->parts.items[i];
        tw_stage_material *material = &materials[part->material];
        if (!material->id)
            *material = tw_import_material(import, file->mMaterials[part->material]);
        tw_mesh_id mesh =
            tw_stage_add_shape(stage, &part->shape, (tw_mesh_desc){.margin = part->margin});
        *TW_PUSH(&stage->arena, &import->model.parts) = (tw_model_part){mesh, *material};
    }
}

// The cause of a failure, or NULL.
static const char *import_model(tw_stage_set *stage, const char *path, const char *animation,
                                tw_model *model) {
    const char *cause = NULL;
    tw_import import = {stage, .path = path, .file = tw_import_file(path, animation, &cause),
                        .model = *model};
    if (!import.file)
        return cause;
    if (animation)
        cause = tw_import_animated(&import, animation);
    else
        import_at_rest(&import);
    if (!cause && !import.parts.count)
        cause = "it has no triangles";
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

static const char *import_model(tw_stage_set *stage, const char *path, const char *animation,
                                tw_model *model) {
    (void)stage;
    (void)path;
    (void)animation;
    (void)model;
    return "this build has no assimp (Debian: libassimp-dev)";
}

#endif

const tw_model *tw_stage_load_model(tw_stage_set *stage, const tw_node *name,
                                    const char *animation) {
    const char *path = tw_stage_path(stage, name);
    const char *key = animation ? tw_format(&stage->arena, "%s\n%s", path, animation) : path;
    uint32_t index = tw_names_find(&stage->model_paths, key);
    if (index != TW_NONE)
        return &stage->models.items[index];
    tw_model model = {.least = {INFINITY, INFINITY, INFINITY},
                      .most = {-INFINITY, -INFINITY, -INFINITY}};
    stage->at = name->at;
    const char *cause = import_model(stage, path, animation, &model);
    if (cause) {
        tw_report(stage->reader.diagnostics, name->at, TW_MESSAGE_BAD_MODEL, path, cause);
        return NULL;
    }
    tw_names_set(&stage->arena, &stage->model_paths, key, stage->models.count);
    *TW_PUSH(&stage->arena, &stage->models) = model;
    return &stage->models.items[stage->models.count - 1];
}
