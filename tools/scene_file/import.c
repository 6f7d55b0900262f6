// Models through assimp: opening a file, and its meshes.
#include "tools/scene_file/import.h"

#include "support/journal.h"

#include <assimp/postprocess.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRIAL_BYTES ((rlim_t)6 << 30)
#define TRIAL_CPU_SECONDS 120

// Some damaged files make assimp crash, or ask for all the memory there is. A child tries first.
static bool survives_import(const char *path, unsigned steps) {
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){TRIAL_CPU_SECONDS, TRIAL_CPU_SECONDS});
#ifndef TW_SANITIZE // whose shadow memory is past any limit
        setrlimit(RLIMIT_DATA, &(struct rlimit){TRIAL_BYTES, TRIAL_BYTES});
#endif
        aiReleaseImport(aiImportFile(path, steps));
        _exit(0);
    }
    int status = 0;
    return child < 0 || waitpid(child, &status, 0) < 0 || status == 0;
}

const struct aiScene *tw_import_file(const char *path, bool animated, const char **cause) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_GenSmoothNormals | aiProcess_CalcTangentSpace |
                     aiProcess_JoinIdenticalVertices |
                     (animated ? aiProcess_LimitBoneWeights : aiProcess_PreTransformVertices);
    tw_note_input(path);
    if (!survives_import(path, steps)) {
        *cause = "it is too large or too damaged for assimp";
        return NULL;
    }
    const struct aiScene *file = aiImportFile(path, steps);
    *cause = file ? NULL : aiGetErrorString();
    return file;
}

static tw_vec3 vector_at(const struct aiVector3D *vectors, uint32_t index) {
    return vectors ? (tw_vec3){vectors[index].x, vectors[index].y, vectors[index].z} : (tw_vec3){0};
}

static tw_shape_vertex vertex_at(const struct aiMesh *mesh, uint32_t index) {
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
        *TW_PUSH(&import->scratch, &shape.vertices) = vertex_at(mesh, i);
    tw_import_part *part = TW_PUSH(&import->scratch, &import->parts);
    *part = (tw_import_part){shape, mesh->mMaterialIndex};
    return part;
}
