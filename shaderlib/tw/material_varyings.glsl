// What <tw/material_vertex.glsl> hands to <tw/material.glsl>, each of which defines TW_VARYING.
// Locations from 6 are free. What a variant's fragment stage doesn't read is removed.

layout(location = 0) TW_VARYING vec3 tw_position;
layout(location = 1) TW_VARYING vec3 tw_normal;
layout(location = 2) TW_VARYING vec4 tw_tangent;
layout(location = 3) TW_VARYING vec2 tw_uv;
layout(location = 4) TW_VARYING vec4 tw_color;
layout(location = 5) TW_VARYING vec3 tw_previous_position;
