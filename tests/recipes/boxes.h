// A world of boxes for the recipes to draw, and a ray caster that says what they should see.
#ifndef TW_TESTS_RECIPES_BOXES_H
#define TW_TESTS_RECIPES_BOXES_H

#include "examples/recipes/world.h"
#include "tests/recipes/game.h"

// A perspective view. `spread` is the tangent of half its angle, across and down.
typedef struct viewpoint {
    float eye[3], target[3], spread[2];
} viewpoint;

typedef struct hit {
    float distance; // in lengths of the ray's direction
    float position[3], normal[3];
    const object *seen; // NULL for a miss
} hit;

// Drawn from back to front. With `fence`, the nearest box is a cutout.
const world *boxes_create(bool fence);
void boxes_destroy(void);

void view_matrix(const viewpoint *from, float matrix[16]);
hit cast_ray(const float origin[3], const float direction[3]);
float dot(const float a[3], const float b[3]);

// What the world's camera sees. `shade` gives the light that falls on a hit.
test_image cast_picture(void (*shade)(const hit *at, float light[3]));

#endif
