// Models, through assimp: their meshes at rest, with their materials and PNG textures.
#include "support/files.h"
#include "tools/run/stage/reading.h"

#ifdef TW_HAS_ASSIMP

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TEXTURE_BYTES ((size_t)256 << 20)

typedef struct import {
    tw_stage_set *stage;
    const char *path;
    const struct aiScene *file;
    tw_names textures; // to ids
} import;

// assimp names an embedded texture by a star and its index.
static const char *decode_texture(import *model, const char *name, tw_arena *scratch,
                                  tw_texture_desc *texture) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    if (index < model->file->mNumTextures) {
        const struct aiTexture *embedded = model->file->mTextures[index];
        return tw_stage_decode_png(scratch, embedded->pcData, embedded->mWidth, texture);
    }
    size_t size = 0;
    const void *bytes =
        tw_read_file(scratch, tw_path_beside(scratch, model->path, name), MAX_TEXTURE_BYTES, &size);
    return bytes ? tw_stage_decode_png(scratch, bytes, size, texture) : strerror(errno);
}

static tw_texture_id load_texture(import *model, const struct aiMaterial *material,
                                  enum aiTextureType type, bool data) {
    tw_stage_set *stage = model->stage;
    struct aiString name;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL))
        return 0;
    const char *key = tw_format(&stage->arena, "%d%s", type, name.data);
    tw_texture_id id = tw_names_find(&model->textures, key);
    if (id != TW_NONE)
        return id;
    id = 0;
    tw_arena scratch = {0};
    tw_texture_desc texture = {.data = data};
    const char *cause = decode_texture(model, name.data, &scratch, &texture);
    // In glTF's metal and roughness texture, red means nothing; here it is occlusion.
    for (size_t i = 0;
         !cause && type == aiTextureType_METALNESS && i < (size_t)texture.width * texture.height;
         i++)
        ((uint8_t *)texture.pixels)[i * 4] = 255;
    if (cause)
        tw_report(stage->reader.diagnostics, stage->at, TW_MESSAGE_MODEL_TEXTURE, name.data, cause);
    else
        tw_scene_add_texture(stage->scene, &texture, &id);
    tw_arena_free(&scratch);
    tw_names_set(&stage->arena, &model->textures, key, id);
    return id;
}

static tw_stage_material load_material(import *model, const struct aiMaterial *source) {
    struct aiColor4D color = {1, 1, 1, 1}, emission = {0};
    struct aiString alpha_mode = {0};
    int two_sided = 0;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &emission);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &alpha_mode);
    tw_material_desc desc = {
        sizeof desc,
        .two_sided = two_sided,
        .base_color = {color.r, color.g, color.b, color.a},
        .emission = {emission.r, emission.g, emission.b},
        .roughness = 0.7f,
        .color_texture = load_texture(model, source, aiTextureType_DIFFUSE, false),
        .emission_texture = load_texture(model, source, aiTextureType_EMISSIVE, false),
        .normal_texture = load_texture(model, source, aiTextureType_NORMALS, true),
        .surface_texture = load_texture(model, source, aiTextureType_METALNESS, true)};
    aiGetMaterialFloatArray(source, AI_MATKEY_METALLIC_FACTOR, &desc.metallic, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &desc.roughness, NULL);
    if (strcmp(alpha_mode.data, "MASK") == 0)
        aiGetMaterialFloatArray(source, "$mat.gltf.alphaCutoff", 0, 0, &desc.alpha_cutoff, NULL);
    desc.keywords = tw_stage_implied_keywords(&model->stage->arena, &desc);
    tw_stage_material material = {0, strcmp(alpha_mode.data, "BLEND") ? "opaque" : "transparent"};
    tw_scene_add_material(model->stage->scene, &desc, &material.id);
    return material;
}

static tw_vec3 vector_at(const struct aiVector3D *vectors, uint32_t index, tw_vec3 otherwise) {
    if (!vectors)
        return otherwise;
    return (tw_vec3){vectors[index].x, vectors[index].y, vectors[index].z};
}

static tw_shape convert_mesh(tw_arena *arena, const struct aiMesh *mesh) {
    tw_shape shape = {0};
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        tw_vec3 normal = tw_unit_or(vector_at(mesh->mNormals, i, (tw_vec3){0}), (tw_vec3){0, 1, 0});
        tw_vec3 tangent =
            tw_unit_or(vector_at(mesh->mTangents, i, (tw_vec3){0}), (tw_vec3){1, 0, 0});
        tw_vec3 bitangent = vector_at(mesh->mBitangents, i, (tw_vec3){0});
        tw_vec3 uv = vector_at(mesh->mTextureCoords[0], i, (tw_vec3){0});
        struct aiColor4D color =
            mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        *TW_PUSH(arena, &shape.vertices) =
            (tw_shape_vertex){vector_at(mesh->mVertices, i, (tw_vec3){0}),
                              normal,
                              tangent,
                              tw_dot(tw_cross(normal, tangent), bitangent) < 0 ? -1 : 1,
                              .uv = {uv.x, 1 - uv.y},
                              .color = {color.r, color.g, color.b, color.a}};
    }
    for (uint32_t i = 0; i < mesh->mNumFaces; i++)
        for (uint32_t corner = 0; mesh->mFaces[i].mNumIndices == 3 && corner < 3; corner++)
            *TW_PUSH(arena, &shape.indices) = mesh->mFaces[i].mIndices[corner];
    return shape;
}

static void convert(import *source, tw_model *model) {
    tw_stage_set *stage = source->stage;
    const struct aiScene *file = source->file;
    tw_stage_material *materials = TW_NEW(&stage->arena, tw_stage_material, file->mNumMaterials);
    for (uint32_t i = 0; i < file->mNumMeshes; i++) {
        tw_arena scratch = {0};
        tw_shape shape = convert_mesh(&scratch, file->mMeshes[i]);
        uint32_t material = file->mMeshes[i]->mMaterialIndex;
        if (shape.indices.count && material < file->mNumMaterials) {
            if (!materials[material].id)
                materials[material] = load_material(source, file->mMaterials[material]);
            for (uint32_t j = 0; j < shape.vertices.count; j++)
                tw_widen(&model->least, &model->most, shape.vertices.items[j].position);
            *TW_PUSH(&stage->arena, &model->parts) = (tw_model_part){
                tw_stage_add_shape(stage, &shape, (tw_mesh_desc){0}), materials[material]};
        }
        tw_arena_free(&scratch);
    }
}

// The cause of a failure, or NULL.
static const char *import_model(tw_stage_set *stage, const char *path, tw_model *model) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_GenSmoothNormals | aiProcess_CalcTangentSpace |
                     aiProcess_JoinIdenticalVertices | aiProcess_PreTransformVertices;
import source = {stage, path, aiImportFile(path, steps) };
    if (!source.file)
        return aiGetErrorString();
    convert(&source, model);
    aiReleaseImport(source.file);
    return model->parts.count ? NULL : "it has no triangles";
}

#else

static const char *import_model(tw_stage_set *stage, const char *path, tw_model *model) {
    (void)stage;
    (void)path;
    (void)model;
    return "this build has no assimp (Debian: libassimp-dev)";
}

#endif

const tw_model *tw_stage_load_model(tw_stage_set *stage, const tw_node *name) {
    const char *path = tw_stage_path(stage, name);
    uint32_t index = tw_names_find(&stage->model_paths, path);
    if (index != TW_NONE)
        return &stage->models.items[index];
    tw_model model = {.least = {INFINITY, INFINITY, INFINITY},
                      .most = {-INFINITY, -INFINITY, -INFINITY}};
    stage->at = name->at;
    const char *cause = import_model(stage, path, &model);
    if (cause) {
        tw_report(stage->reader.diagnostics, name->at, TW_MESSAGE_BAD_MODEL, path, cause);
        return NULL;
    }
    tw_names_set(&stage->arena, &stage->model_paths, path, stage->models.count);
    *TW_PUSH(&stage->arena, &stage->models) = model;
    return &stage->models.items[stage->models.count - 1];
}
