// Compiling a description with the command, and drawing it under the validation layer.
#ifndef TW_TESTS_VARIANTS_DRAWING_H
#define TW_TESTS_VARIANTS_DRAWING_H

#include "tests/images.h"

#define DRAWN_WIDTH 12
#define DRAWN_HEIGHT 8

// The start of `resources`, with a screen that holds bytes as they are.
#define WITH_SCREEN "resources:\n  screen: {import: present, format: R8G8B8A8_UNORM}\n"

// The text follows `tilewright: 1`. The compile must give no message.
test_image draw_frame(const char *description, const char *compile_flags, const char *run_flags);

// What a compile that must fail prints.
const char *compile_errors(const char *description, const char *flags);

// Sets a pixel's red, green and blue, from 0 to 255.
typedef void expected_pixel(uint32_t x, uint32_t y, int *color);
void assert_pixels(test_image image, expected_pixel *expected);

#endif
