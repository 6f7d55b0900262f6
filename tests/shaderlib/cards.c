#include "tests/shaderlib/cards.h"

#include <math.h>

const char *cards(const char *camera, const char *objects) {
    return tw_format(test_arena(),
                     "scene: 1\ncameras: {main: {%s}}\n"
                     "lighting: {sun: {lux: 0}, sky: {intensity: 0}}\n"
                     "materials:\n  bright: {emission: %g}\n"
                     "  dark: {emission: %g}\n"
                     "meshes: {card: {shape: card}}\n"
                     "objects: [%s]\n",
                     camera, BRIGHT, DARK, objects);
}

// From the integrals of the step, which noise disturbs far less than it does differences.
edge measure_edge(test_image image, bool across) {
    const uint32_t length = across ? image.width : image.height;
    const uint32_t first = (across ? image.height : image.width) / 2 - 16;
    double area = 0, moment = 0;
    for (uint32_t line = first; line < first + 32; line++) {
        for (uint32_t i = 0; i < length; i++) {
            double red = test_texel(image, across ? i : line, across ? line : i)[0];
            assert_true(isfinite(red));
            area += (red - DARK) / (BRIGHT - DARK) / 32;
            moment += (red - DARK) / (BRIGHT - DARK) / 32 * (2 * i + 1);
        }
    }
    return (edge){area, sqrt(fmax(moment - area * area, 0))};
}

double worst_change(test_image image, test_image sharp, double red) {
    double worst = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < image.width * image.height * 4; i += 4) {
        assert_true(isfinite(image.texels[i]));
        if (fabs(sharp.texels[i] - red) < 0.01) {
            worst = fmax(worst, fabsf(image.texels[i] - sharp.texels[i]));
            count++;
        }
    }
    assert_true(count > 200);
    return worst;
}
