// Culling on the GPU, into indirect draws. The CPU has already culled the view by its frustum and
// grouped what is left into batches. A compute pass drops more, and writes one buffer: a
// VkDrawIndexedIndirectCommand for each batch, then the objects that are left.
//
//     - {name: cull, compute: cull.comp, dispatch: [64, 1, 1], storage_write: [visible], covers: true}
//     - {name: opaque, indirect: [visible], vertices: [visible], draw: {...}, ...}
//
// The shader includes this file and defines two functions. It needs no main().
//
//     bool tw_cull_keeps(vec3 center, float radius) {...}     // a bounding sphere, in the world
//     void tw_cull_store(uint word, uint value) {...}         // writes a word of the buffer
//
// Objects keep their order, so the picture doesn't depend on the GPU's timing. Batches that don't
// fit in the buffer are drawn without it.
#ifndef TW_SCENE_CULL_GLSL
#define TW_SCENE_CULL_GLSL

#include <tw/scene.glsl>
#include <tw/scene_object.glsl>

layout(local_size_x = 32) in;

// Batches of 12 words, and lists of objects.
layout(set = 0, binding = 10, std430) readonly buffer TwBatches {
    uint tw_batch_words[];
};

bool tw_cull_keeps(vec3 center, float radius);
void tw_cull_store(uint word, uint value);

shared uint tw_kept_lanes;

// `sphere` bounds the mesh, in its own space.
bool tw_cull_keeps_object(uint object, vec4 sphere) {
    mat3x4 transform = tw_objects[object].transform;
    mat3 axes = transpose(mat3(transform));
    // No direction is stretched more than the largest row sum of the axes' Gram matrix allows.
    mat3 gram = mat3(transform) * axes;
    vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    float scale = sqrt(max(sums.x, max(sums.y, sums.z)));
    return tw_cull_keeps(vec4(sphere.xyz, 1.0) * transform, sphere.w * scale);
}

void tw_cull_batch(uint batch) {
    uint at = tw_view.first_batch + batch * 12u;
    uint source = tw_batch_words[at + 3u], count = tw_batch_words[at + 4u];
    uint target = tw_batch_words[at + 5u];
    vec4 sphere = uintBitsToFloat(uvec4(tw_batch_words[at + 8u], tw_batch_words[at + 9u],
                                        tw_batch_words[at + 10u], tw_batch_words[at + 11u]));
    uint lane = gl_LocalInvocationIndex;
    uint kept = 0u;
    for (uint first = 0u; first < count; first += 32u) {
        if (lane == 0u)
            tw_kept_lanes = 0u;
        barrier();
        uint object = tw_batch_words[source + min(first + lane, count - 1u)];
        bool keeps = first + lane < count && tw_cull_keeps_object(object, sphere);
        if (keeps)
            atomicOr(tw_kept_lanes, 1u << lane);
        barrier();
        uint lanes = tw_kept_lanes;
        if (keeps)
            tw_cull_store(target + kept + uint(bitCount(lanes & ((1u << lane) - 1u))), object);
        kept += uint(bitCount(lanes));
        barrier();
    }
    if (lane == 0u) {
        tw_cull_store(batch * 5u, tw_batch_words[at]);           // indices
        tw_cull_store(batch * 5u + 1u, kept);                    // instances
        tw_cull_store(batch * 5u + 2u, tw_batch_words[at + 1u]); // the first index
        tw_cull_store(batch * 5u + 3u, tw_batch_words[at + 2u]); // the vertex offset
        tw_cull_store(batch * 5u + 4u, 0u);                      // the first instance
    }
}

void main() {
    for (uint batch = gl_WorkGroupID.x; batch < tw_view.batch_count; batch += gl_NumWorkGroups.x)
        tw_cull_batch(batch);
}

#endif
