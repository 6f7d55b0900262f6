// Models through assimp: opening a file, and its meshes.
#include "tools/scene_file/import.h"

#include "support/journal.h"
#include "tools/scene_file/model_trial.h"

#include <assimp/postprocess.h>
#include <string.h>

// assimp says only that it has no reader for such a file.
static bool is_short_binary_gltf(const char *path) {
    FILE *file = tw_open_file(path, TW_TO_READ);
    if (!file)
        return false;
    uint8_t header[12];
    bool binary = fread(header, sizeof header, 1, file) == 1 && memcmp(header, "glTF", 4) == 0;
    uint64_t stated = 0;
    for (int i = 11; binary && i >= 8; i--)
        stated = stated * 256 + header[i];
    bool cut = binary && tw_status_of_stream(file).size < stated;
    fclose(file);
    return cut;
}

const struct aiScene *tw_import_file(const char *path, bool animated, const char **cause) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_GenSmoothNormals | aiProcess_CalcTangentSpace |
                     aiProcess_JoinIdenticalVertices |
                     (animated ? aiProcess_LimitBoneWeights : aiProcess_PreTransformVertices);
    tw_note_input(path);
    if (!tw_survives_import(path, steps)) {
        *cause = "it is too large or too damaged for assimp";
        return NULL;
    }
    const struct aiScene *file = aiImportFile(path, steps);
    *cause = file ? NULL : aiGetErrorString();
    if (!file && is_short_binary_gltf(path))
        *cause = "it is shorter than its header says. It was cut off, or its line endings were "
                 "converted";
    return file;
}

static tw_vec3 vector_at(const struct aiVector3D *vectors, uint32_t index) {
    return vectors ? (tw_vec3){vectors[index].x, vectors[index].y, vectors[index].z} : (tw_vec3){0};
}

tw_shape_vertex tw_import_vertex(const struct aiMesh *mesh, uint32_t index) {
    tw_vec3 normal = tw_unit_or(vector_at(mesh->mNormals, index), (tw_vec3){0, 1, 0});
    tw_vec3 tangent = tw_unit_or(vector_at(mesh->mTangents, index), (tw_vec3){1, 0, 0});
    tw_vec3 bitangent = vector_at(mesh->mBitangents, index);
    tw_vec3 uv = vector_at(mesh->mTextureCoords[0], index);
    struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    return (tw_shape_vertex){vector_at(mesh->mVertices, index),
                             normal,
                             tangent,
                             tw_dot(tw_cross(normal, tangent), bitangent) < 0 ? -1 : 1,
                             .uv = {uv.x, 1 - uv.y},
                             .color = {color.r, color.g, color.b, color.a}};
}

tw_import_part *tw_import_mesh(tw_model_import *import, const struct aiMesh *mesh) {
    tw_triangles shape = {0};
    for (uint32_t i = 0; i < mesh->mNumFaces; i++)
        for (uint32_t corner = 0; mesh->mFaces[i].mNumIndices == 3 && corner < 3; corner++)
            *TW_PUSH(&import->scratch, &shape.indices) = mesh->mFaces[i].mIndices[corner];
    if (!shape.indices.count || mesh->mMaterialIndex >= import->file->mNumMaterials)
        return NULL;
    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        *TW_PUSH(&import->scratch, &shape.vertices) = tw_import_vertex(mesh, i);
    tw_import_part *part = TW_PUSH(&import->scratch, &import->parts);
    *part = (tw_import_part){shape, mesh->mMaterialIndex};
    return part;
}
