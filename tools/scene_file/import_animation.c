// Bakes one of a model's animations into a clip. Bones, and nodes that carry a whole mesh, both
// become joints.
#include "support/text.h"
#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/geometry/triangles.h"
#include "tools/scene_file/import.h"

#include <stdlib.h>
#include <string.h>

#define POSES_A_SECOND 30
#define MAX_POSES 256
#define USUAL_TICKS_A_SECOND 25

typedef struct node {
    const struct aiNode *source;
    const struct aiNodeAnim *channel; // or NULL
    uint32_t parent;                  // an earlier one, or TW_NONE
    tw_mat4 world;                    // in the current pose
} node;

typedef struct joint {
    uint32_t node;
    tw_mat4 offset; // from the model's space into the node's
} joint;

typedef struct skeleton {
    tw_model_import *import;
    const struct aiAnimation *animation;
    TW_LIST(node) nodes;
    TW_LIST(joint) joints;
    tw_names node_names;
    const tw_mat4 *skin_placing; // from the space of the meshes that have bones into the model's
} skeleton;

static tw_mat4 matrix_of(const struct aiMatrix4x4 *m) {
    return (tw_mat4){{{m->a1, m->b1, m->c1, m->d1},
                      {m->a2, m->b2, m->c2, m->d2},
                      {m->a3, m->b3, m->c3, m->d3},
                      {m->a4, m->b4, m->c4, m->d4}}};
}

static void list_nodes(skeleton *rig) {
    tw_arena *arena = &rig->import->scratch;
    *TW_PUSH(arena, &rig->nodes) = (node){rig->import->file->mRootNode, .parent = TW_NONE};
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        const struct aiNode *source = rig->nodes.items[i].source;
        tw_names_set(arena, &rig->node_names, source->mName.data, i);
        for (uint32_t child = 0; child < source->mNumChildren; child++)
            *TW_PUSH(arena, &rig->nodes) = (node){source->mChildren[child], .parent = i};
    }
    for (uint32_t i = 0; i < rig->animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = rig->animation->mChannels[i];
        uint32_t index = tw_names_find(&rig->node_names, channel->mNodeName.data);
        if (index != TW_NONE)
            rig->nodes.items[index].channel = channel;
    }
}

static float share_between(double from, double to, double tick) {
    return tw_clamp((float)((tick - from) / (to - from)), 0, 1);
}

// These two leave `value` alone where there are no keys.
static void sample_vector(const struct aiVectorKey *keys, uint32_t count, double tick,
                          struct aiVector3D *value) {
    for (uint32_t i = 0; i < count && (!i || keys[i - 1].mTime <= tick); i++) {
        const struct aiVectorKey *from = &keys[i - (i > 0)], *to = &keys[i];
        float share = share_between(from->mTime, to->mTime, tick);
        *value = (struct aiVector3D){tw_mix(from->mValue.x, to->mValue.x, share),
                                     tw_mix(from->mValue.y, to->mValue.y, share),
                                     tw_mix(from->mValue.z, to->mValue.z, share)};
    }
}

static void sample_rotation(const struct aiQuatKey *keys, uint32_t count, double tick,
                            struct aiQuaternion *value) {
    for (uint32_t i = 0; i < count && (!i || keys[i - 1].mTime <= tick); i++) {
        const struct aiQuatKey *from = &keys[i - (i > 0)], *to = &keys[i];
        aiQuaternionInterpolate(value, &from->mValue, &to->mValue,
                                share_between(from->mTime, to->mTime, tick));
    }
    aiQuaternionNormalize(value);
}

static void pose_nodes(skeleton *rig, double tick) {
    TW_EACH (node, item, rig->nodes) {
        struct aiMatrix4x4 local = item->source->mTransformation;
        const struct aiNodeAnim *channel = item->channel;
        if (channel) {
            struct aiVector3D scale, position;
            struct aiQuaternion rotation;
            aiDecomposeMatrix(&local, &scale, &rotation, &position);
            sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, tick, &scale);
            sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, tick, &position);
            sample_rotation(channel->mRotationKeys, channel->mNumRotationKeys, tick, &rotation);
            aiMatrix4FromScalingQuaternionPosition(&local, &(struct aiVector3D){1, 1, 1}, &rotation,
                                                   &position);
            item->world = tw_mat4_multiply(matrix_of(&local),
                                           tw_scaling((tw_vec3){scale.x, scale.y, scale.z}));
        } else {
            item->world = matrix_of(&local);
        }
        if (item->parent != TW_NONE)
            item->world = tw_mat4_multiply(rig->nodes.items[item->parent].world, item->world);
    }
}

// Past the most that a mesh can have, they are only counted.
static uint8_t find_joint(skeleton *rig, uint32_t node_index, tw_mat4 offset) {
    for (uint32_t i = 0; i < rig->joints.count && i < TW_SCENE_MAX_JOINTS; i++) {
        const joint *known = &rig->joints.items[i];
        bool same = known->node == node_index;
        for (int j = 0; j < 16; j++)
            same &= known->offset.columns[j / 4][j % 4] == offset.columns[j / 4][j % 4];
        if (same)
            return (uint8_t)i;
    }
    *TW_PUSH(&rig->import->scratch, &rig->joints) = (joint){node_index, offset};
    return (uint8_t)(rig->joints.count - 1);
}

static void add_bone(skeleton *rig, const struct aiBone *bone, tw_triangles *shape) {
    uint32_t index = tw_names_find(&rig->node_names, bone->mName.data);
    if (index == TW_NONE || !bone->mNumWeights)
        return;
    tw_mat4 offset = matrix_of(&bone->mOffsetMatrix);
    if (!rig->skin_placing) {
        tw_mat4 placing = tw_mat4_multiply(rig->nodes.items[index].world, offset);
        rig->skin_placing = tw_copy(&rig->import->scratch, &placing, sizeof placing);
    }
    uint8_t added =
        find_joint(rig, index, tw_mat4_multiply(offset, tw_mat4_inverse(*rig->skin_placing)));
    for (uint32_t i = 0; i < bone->mNumWeights; i++) {
        tw_shape_vertex *vertex = &shape->vertices.items[bone->mWeights[i].mVertexId];
        int slot = 0;
        while (slot < 3 && vertex->weights[slot] > 0)
            slot++;
        vertex->joints[slot] = added;
        vertex->weights[slot] = bone->mWeights[i].mWeight;
    }
}

// Vertices go into the model's space, so that they are about right for a shader that doesn't skin.
static void add_mesh(skeleton *rig, uint32_t node_index, const struct aiMesh *mesh) {
    tw_import_part *part = tw_import_mesh(rig->import, mesh);
    if (!part)
        return;
    for (uint32_t i = 0; i < mesh->mNumBones; i++)
        add_bone(rig, mesh->mBones[i], &part->shape);
    bool skinned = mesh->mNumBones && rig->skin_placing;
    tw_mat4 placing = skinned ? *rig->skin_placing : rig->nodes.items[node_index].world;
    tw_mat4 inverse = tw_mat4_inverse(placing);
    uint8_t carrier = skinned ? 0 : find_joint(rig, node_index, inverse);
    for (uint32_t i = 0; i < part->shape.vertices.count; i++) {
        tw_shape_vertex *vertex = &part->shape.vertices.items[i];
        tw_transform_vertex(vertex, &placing, &inverse);
        if (!(vertex->weights[0] > 0))
            tw_bind_vertex(vertex, carrier);
    }
}

// The first pose gives the model's size.
static void measure_pose(tw_model_import *import, const tw_mat4 *matrices, bool first) {
    for (uint32_t i = 0; i < import->parts.count; i++) {
        tw_import_part *part = &import->parts.items[i];
        for (uint32_t j = 0; j < part->shape.vertices.count; j++) {
            const tw_shape_vertex *vertex = &part->shape.vertices.items[j];
            tw_vec3 moved = tw_skin_position(vertex, matrices);
            part->margin = fmaxf(part->margin, tw_length(tw_subtract(moved, vertex->position)));
            if (first)
                tw_grow_bounds(&import->model.least, &import->model.most, moved);
        }
    }
}

static void bake(skeleton *rig) {
    tw_model_import *import = rig->import;
    double ticks = rig->animation->mDuration, rate = rig->animation->mTicksPerSecond;
    float seconds = (float)(ticks / (rate > 0 ? rate : USUAL_TICKS_A_SECOND));
    uint32_t poses = (uint32_t)tw_clamp(seconds * POSES_A_SECOND + 0.5f, 1, MAX_POSES);
    uint32_t joints = rig->joints.count;
    tw_transform *transforms = TW_NEW(&import->scratch, tw_transform, (size_t)poses * joints);
    for (uint32_t pose = 0; pose < poses; pose++) {
        tw_mat4 matrices[TW_SCENE_MAX_JOINTS];
        pose_nodes(rig, ticks * pose / poses);
        for (uint32_t i = 0; i < joints; i++) {
            const joint *item = &rig->joints.items[i];
            matrices[i] = tw_mat4_multiply(rig->nodes.items[item->node].world, item->offset);
            transforms[pose * joints + i] = tw_transform_of(matrices[i]);
        }
        measure_pose(import, matrices, pose == 0);
    }
    tw_clip_desc desc = {sizeof desc, poses, joints, transforms, seconds};
    import->model.clip = tw_put_clip(import->scene_file, &desc);
}

static const struct aiAnimation *find_animation(const struct aiScene *file, const char *name) {
    for (uint32_t i = 0; i < file->mNumAnimations; i++)
        if (strcmp(file->mAnimations[i]->mName.data, name) == 0)
            return file->mAnimations[i];
    char *end = NULL;
    unsigned long index = strtoul(name, &end, 10);
    return !*end && index < file->mNumAnimations ? file->mAnimations[index] : NULL;
}

static const char *no_such_animation(tw_model_import *import, const char *name) {
    tw_text text = {&import->scene_file->arena};
    tw_append(&text, "it has no animation '%s'", name);
    for (uint32_t i = 0; i < import->file->mNumAnimations; i++)
        tw_append(&text, "%s %u '%s'", i ? "," : ", only", i,
                  import->file->mAnimations[i]->mName.data);
    return text.data;
}

const char *tw_import_animated(tw_model_import *import, const char *animation) {
    skeleton rig = {import, find_animation(import->file, animation)};
    if (!rig.animation)
        return no_such_animation(import, animation);
    list_nodes(&rig);
    pose_nodes(&rig, 0);
    for (uint32_t i = 0; i < rig.nodes.count; i++) {
        const struct aiNode *source = rig.nodes.items[i].source;
        for (uint32_t j = 0; j < source->mNumMeshes; j++)
            add_mesh(&rig, i, import->file->mMeshes[source->mMeshes[j]]);
    }
    if (rig.joints.count > TW_SCENE_MAX_JOINTS)
        return "it has over 256 joints";
    if (rig.joints.count)
        bake(&rig);
    return NULL;
}
