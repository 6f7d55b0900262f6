// Making and applying the matrices that place things.
#ifndef TW_TOOLS_SCENE_FILE_GEOMETRY_TRANSFORMS_H
#define TW_TOOLS_SCENE_FILE_GEOMETRY_TRANSFORMS_H

#include "scene/base/geometry.h"

#include <tilewright/scene.h>

#define TW_DEGREES (TW_PI / 180)

tw_mat4 tw_translation(tw_vec3 offset);
tw_mat4 tw_rotation(tw_vec3 angles); // about z, then x, then y
tw_mat4 tw_scaling(tw_vec3 factors);
tw_vec3 tw_transform_vector(const tw_mat4 *matrix, tw_vec3 vector, float w);
tw_transform tw_transform_of(tw_mat4 matrix);

#endif
