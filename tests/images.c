#include "tests/images.h"

#include <math.h>
#include <png.h>

test_image test_read_png(const char *name) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, test_path(name)));
    png.format = PNG_FORMAT_RGBA;
    size_t count = (size_t)png.width * png.height * 4;
    uint8_t *bytes = TW_NEW(test_arena(), uint8_t, count);
    assert_true(png_image_finish_read(&png, NULL, bytes, 0, NULL));

    test_image image = {png.width, png.height, TW_NEW(test_arena(), float, count)};
    for (size_t i = 0; i < count; i++)
        image.texels[i] = (float)bytes[i] / 255;
    return image;
}

const float *test_texel(test_image image, uint32_t x, uint32_t y) {
    assert_true(x < image.width && y < image.height);
    return &image.texels[((size_t)y * image.width + x) * 4];
}

float test_luminance(const float *texel) {
    return 0.2126F * texel[0] + 0.7152F * texel[1] + 0.0722F * texel[2];
}

float test_mean_luminance(test_image image) {
    double sum = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++)
        sum += test_luminance(&image.texels[i * 4]);
    return (float)(sum / (image.width * image.height));
}

static uint32_t common_pixel_count(test_image image, test_image other) {
    assert_int_equal(image.width, other.width);
    assert_int_equal(image.height, other.height);
    return image.width * image.height;
}

float test_share_brighter(test_image image, test_image other, float margin) {
    uint32_t count = common_pixel_count(image, other);
    uint32_t brighter = 0;
    for (uint32_t i = 0; i < count * 4; i += 4)
        brighter += test_luminance(&image.texels[i]) > test_luminance(&other.texels[i]) + margin;
    return (float)brighter / (float)count;
}

float test_greatest_difference(test_image image, test_image other) {
    uint32_t count = common_pixel_count(image, other);
    float greatest = 0;
    for (uint32_t i = 0; i < count * 4; i++) {
        float difference = fabsf(image.texels[i] - other.texels[i]);
        if (i % 4 != 3)
            greatest = isnan(difference) ? INFINITY : fmaxf(greatest, difference);
    }
    return greatest;
}

void test_check_between(double value, double least, double greatest, const char *what,
                        const char *file, int line) {
    if (!(value >= least && value <= greatest))
        fail_msg("%s:%d: %s is %g, not from %g to %g", file, line, what, value, least, greatest);
}
