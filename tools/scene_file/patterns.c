#include "tools/scene_file/patterns.h"

#include "tools/scene_file/geometry/noise.h"
#include "tools/scene_file/values.h"

#define OCTAVES 5

typedef struct pattern {
    uint32_t repeat, seed;
    float width; // of lines and gaps, as a share of a cell
    float noise; // at the pixel, for the patterns that use it
} pattern;

typedef float pattern_function(const pattern *style, float u, float v);

static float fraction(float value) {
    return value - floorf(value);
}

static float ramp(float value, float width) {
    float share = tw_clamp(value / width, 0, 1);
    return share * share * (3 - 2 * share);
}

static float to_edge(float value) {
    return 0.5f - fabsf(fraction(value) - 0.5f);
}

static float noise(const pattern *style, float u, float v) {
    (void)u;
    (void)v;
    return style->noise;
}

static float checker(const pattern *style, float u, float v) {
    return (float)(((uint32_t)(u * (float)style->repeat) + (uint32_t)(v * (float)style->repeat)) %
                   2);
}

static float stripes(const pattern *style, float u, float v) {
    (void)v;
    return 1 - ramp(to_edge(u * (float)style->repeat + 0.5f) - style->width / 2, 0.02f);
}

// Blocks of differing shades, in rows that each start `shift` of a block further on.
static float blocks(const pattern *style, float u, float v, uint32_t rows_a_block, float shift) {
    float y = v * (float)(style->repeat * rows_a_block);
    float x = u * (float)style->repeat + floorf(y) * shift;
    float shade = tw_random(style->seed, (uint32_t)x % style->repeat, (uint32_t)y);
    float edge = fminf(to_edge(x) * (float)rows_a_block, to_edge(y));
    return ramp(edge, style->width / 2) * tw_mix(0.65f, 1, shade);
}

static float tiles(const pattern *style, float u, float v) {
    return blocks(style, u, v, 1, 0);
}

static float bricks(const pattern *style, float u, float v) {
    return blocks(style, u, v, 2, 0.5f);
}

static float planks(const pattern *style, float u, float v) {
    return blocks(style, u, v, 6, 0.37f);
}

static float windows(const pattern *style, float u, float v) {
    float x = u * (float)style->repeat, y = v * (float)style->repeat;
    float lit = tw_random(style->seed, (uint32_t)x, (uint32_t)y);
    return fminf(to_edge(x), to_edge(y)) > style->width * 2 ? tw_mix(0.1f, 1, lit * lit) : 0;
}

// The distance to the border between the cells around scattered points, and the cell's shade.
static float to_border(const pattern *style, float u, float v, float *shade) {
    float x = u * (float)style->repeat, y = v * (float)style->repeat;
    float nearest = INFINITY, second = INFINITY;
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t across = i % 3, down = i / 3;
        uint32_t column = ((uint32_t)x + across + style->repeat - 1) % style->repeat;
        uint32_t row = ((uint32_t)y + down + style->repeat - 1) % style->repeat;
        float distance =
            hypotf((float)across - 1 + tw_random(style->seed, column, row) - fraction(x),
                   (float)down - 1 + tw_random(style->seed + 1, column, row) - fraction(y));
        second = fminf(second, fmaxf(distance, nearest));
        if (distance < nearest) {
            nearest = distance;
            *shade = tw_random(style->seed + 2, column, row);
        }
    }
    return second - nearest;
}

static float stones(const pattern *style, float u, float v) {
    float shade = 0, border = to_border(style, u, v, &shade);
    return ramp(border, style->width * 2) * tw_mix(0.6f, 1, shade);
}

// These three fade out toward the rim, for cards and decals.
static float disc(const pattern *style, float u, float v) {
    (void)style;
    return ramp(0.5f - hypotf(u - 0.5f, v - 0.5f), 0.5f);
}

static float cracks(const pattern *style, float u, float v) {
    float shade = 0, strength = disc(style, u, v);
    return strength > 0 ? 1 - ramp(to_border(style, u, v, &shade), style->width * 2 * strength) : 0;
}

static float cloud(const pattern *style, float u, float v) {
    return ramp(disc(style, u, v) * (0.4f + style->noise) - 0.1f, 0.8f);
}

static float ring(const pattern *style, float u, float v) {
    return 1 - ramp(fabsf(hypotf(u - 0.5f, v - 0.5f) - 0.5f + style->width), style->width);
}

// A frond, with its stem along v and `repeat` leaflets a side.
static float leaf(const pattern *style, float u, float v) {
    float side = fabsf(u - 0.5f), outline = sinf(TW_PI * powf(v, 0.7f)) * 0.48f;
    float leaflet = to_edge((v + side * 0.6f) * (float)style->repeat);
    return side < outline && (side < 0.02f || leaflet > style->width * side / outline * 3) ? 1 : 0;
}

static float gradient(const pattern *style, float u, float v) {
    (void)style;
    (void)u;
    return 1 - v;
}

static const char *const names[] = {"noise",  "checker", "stripes", "tiles",    "bricks",
                                    "planks", "windows", "stones",  "disc",     "cracks",
                                    "cloud",  "ring",    "leaf",    "gradient", NULL};
static pattern_function *const functions[] = {noise,  checker, stripes, tiles,   bricks,
                                              planks, windows, stones,  disc,    cracks,
                                              cloud,  ring,    leaf,    gradient};

float *tw_paint_pattern(tw_scene_file *scene_file, const tw_node *node, uint32_t size) {
    pattern_function *function =
        functions[tw_read_word(&scene_file->reader, tw_node_get(node, "pattern"), names, 0)];
    pattern style = {tw_read_integer(&scene_file->reader, tw_node_get(node, "repeat"), 1, 256, 4),
                     tw_get_seed(scene_file, node), tw_get_float(scene_file, node, "width", 0.1f)};
    float grain = tw_get_float(scene_file, node, "grain", 0);
    tw_arena scratch = {0};
    const float *coarse = function == noise || function == cloud
                              ? tw_noise_square(&scratch, size, style.repeat, OCTAVES, style.seed)
                              : NULL;
    const float *fine =
        grain != 0 ? tw_noise_square(&scratch, size, style.repeat * 2, OCTAVES, style.seed + 9)
                   : NULL;
    float *values = TW_NEW(&scene_file->arena, float, size *size);
    for (uint32_t row = 0; row < size && !tw_has_errors(scene_file); row++) {
        for (uint32_t column = 0; column < size; column++) {
            float u = ((float)column + 0.5f) / (float)size, v = ((float)row + 0.5f) / (float)size;
            float wear = fine ? grain * fine[row * size + column] : 0;
            style.noise = coarse ? coarse[row * size + column] : 0;
            values[row * size + column] = tw_clamp(function(&style, u, v) * (1 - wear), 0, 1);
        }
    }
    tw_arena_free(&scratch);
    return values;
}
