// Draws a small frame with the command, and gives its images as floats.
#ifndef TW_TESTS_SHADERLIB_RENDER_H
#define TW_TESTS_SHADERLIB_RENDER_H

#include "tests/images.h"

#define RENDER_WIDTH 128
#define RENDER_HEIGHT 96

// The description uses <tw/lit.yaml>, and lies in the scratch folder.
typedef struct render_job {
    const char *resources, *passes, *shaders; // YAML, indented by two
    const char *captures[8]; // images to give back, stretched to the output's extent
    const char *platform;    // left out: desktop
    const char *scene;       // YAML; left out: the built-in scene
    uint32_t frames;         // left out: 1
} render_job;

// One image for each capture. Any message from the validation layer fails the test.
const test_image *render(render_job job);

#endif
