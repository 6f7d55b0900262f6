// Pictures that the command drew, for tests to measure.
#ifndef TW_TESTS_IMAGES_H
#define TW_TESTS_IMAGES_H

#include "tests/testing.h"

typedef struct test_image {
    uint32_t width, height;
    float *texels; // red, green, blue and alpha, row after row
} test_image;

// A PNG in the scratch folder. Values are its bytes over 255, with no decoding of sRGB.
test_image test_read_png(const char *name);

const float *test_texel(test_image image, uint32_t x, uint32_t y);
float test_luminance(const float *texel);
float test_mean_luminance(test_image image);

// The share of pixels, from 0 to 1, whose luminance is over `margin` higher in `image`.
float test_share_brighter(test_image image, test_image other, float margin);

// The greatest difference in any colour channel; infinite if either holds a NaN.
float test_greatest_difference(test_image image, test_image other);

// Fails the test, printing the value, unless it lies between the bounds.
#define assert_between(value, least, greatest) \
    test_check_between(value, least, greatest, #value, __FILE__, __LINE__)
void test_check_between(double value, double least, double greatest, const char *what,
                        const char *file, int line);

#endif
