// Small frames of the shaders in data/, drawn by the command under validation and poison.
#ifndef TW_TESTS_SCREEN_SCREEN_H
#define TW_TESTS_SCREEN_SCREEN_H

#include "tests/images.h"

enum { SCREEN_WIDTH = 32, SCREEN_HEIGHT = 16 };

// Compiles a description with these resources, beside `screen`, and these passes. It has the scale
// `scene`. `rest` holds any further keys, and `flags` at least the platform.
void screen_compile(const char *resources, const char *passes, const char *rest, const char *flags);

test_image screen_draw(const char *flags);

// Fails unless every pixel's red, green and blue are within `steps` 255ths of what `wanted` gives
// for the pixel's centre, from 0 to 1 across the screen.
typedef void screen_function(float u, float v, float color[3]);
void screen_expect(const char *flags, screen_function *wanted, float steps);

// What data/ramp.frag draws.
void screen_ramp(float u, float v, float color[3]);

#endif
