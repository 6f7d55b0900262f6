// Cards that face the view, for the vertex stage of a `draw` pass.
#ifndef TW_BILLBOARD_GLSL
#define TW_BILLBOARD_GLSL

#include <tw/scene_vertex.glsl>

// The mesh's x and y run right and up the screen from the object's origin, at the object's scale.
TwVertex tw_billboard_vertex() {
    mat4x3 transform = transpose(tw_object.transform);
    vec2 corner = tw_in_position.xy * vec2(length(transform[0]), length(transform[1]));
    vec3 offset = mat3(tw_view.inverse_view) * vec3(corner, 0.0);
    TwVertex vertex = tw_vertex();
    vertex.position = transform[3] + offset;
    vertex.previous_position = transpose(tw_object.previous_transform)[3] + offset;
    vertex.normal = tw_view.inverse_view[2].xyz;
    vertex.tangent = vec4(tw_view.inverse_view[0].xyz, 1.0);
    return vertex;
}

#endif
