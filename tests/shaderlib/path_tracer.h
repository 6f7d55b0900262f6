// A reference for global illumination: a plain path tracer over matte boxes. It shares nothing with
// the baker or the scene library, and knows the scene only from the numbers here.
#ifndef TW_TESTS_SHADERLIB_PATH_TRACER_H
#define TW_TESTS_SHADERLIB_PATH_TRACER_H

#include "tests/shaderlib/render.h"

typedef struct traced_box {
    double center[3], size[3], color[3];
} traced_box;

typedef struct traced_light {
    double sun[3], lux; // toward a white sun
    double zenith[3], horizon[3], ground[3];
    double lamp[3], candela; // a white point light
} traced_light;

typedef struct traced_scene {
    const traced_box *boxes;
    uint32_t count;
    double eye[3], target[3], fov; // in degrees
    traced_light light;
    double turn; // of the boxes, the lamp and the camera about y, in degrees
} traced_scene;

// The same scene as a scene file, with `camera` among its camera's keys and `more` at its end.
const char *traced_scene_file(const traced_scene *scene, const char *camera, const char *more);

// What a white matte surface at a pixel of render()'s picture would show, leaving out the light
// that comes straight from the sun or the lamp. False if the pixel shows the sky.
bool trace_indirect_light(const traced_scene *scene, uint32_t x, uint32_t y, uint32_t paths,
                          double light[3]);

// The pixel that shows a point, which is given before the turn.
void traced_pixel(const traced_scene *scene, const double point[3], uint32_t pixel[2]);

#endif
