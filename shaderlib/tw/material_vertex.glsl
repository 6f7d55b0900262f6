// The vertex stage of a material. <tw/lit.vert> is the least of them:
//
//     TwVertex vertex = tw_material_vertex();
//     ... move it ...
//     tw_write_vertex(vertex);
#ifndef TW_MATERIAL_VERTEX_GLSL
#define TW_MATERIAL_VERTEX_GLSL

#include <tw/pass.glsl>

#if TW_VIEW_COUNT > 1
#extension GL_EXT_multiview : require
#endif

#include <tw/scene_vertex.glsl>

#define TW_VARYING out
#include <tw/material_varyings.glsl>

// A later pass that tests against a depth prepass must get the very same depth.
invariant gl_Position;

TwVertex tw_material_vertex() {
#ifdef SKINNED
    return tw_skinned_vertex();
#else
    return tw_vertex();
#endif
}

void tw_write_vertex(TwVertex vertex) {
    tw_position = vertex.position;
    tw_normal = vertex.normal;
    tw_tangent = vertex.tangent;
    tw_uv = vertex.uv;
    tw_color = vertex.color;
    tw_previous_position = vertex.previous_position;
#if TW_VIEW_COUNT > 1
    gl_Position = tw_view.layer_view_projections[gl_ViewIndex] * vec4(vertex.position, 1.0);
#else
    gl_Position = tw_view.view_projection * vec4(vertex.position, 1.0);
#endif
}

#endif
