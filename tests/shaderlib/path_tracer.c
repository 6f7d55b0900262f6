#include "tests/shaderlib/path_tracer.h"

#include "support/text.h"

#include <math.h>

#define PI 3.14159265358979323846
#define LAMP_RANGE 1000

typedef struct vector {
    double at[3];
} vector;

static vector vector_of(const double at[3]) {
    return (vector){{at[0], at[1], at[2]}};
}

static vector plus(vector a, double factor, vector b) {
    return (vector){
        {a.at[0] + factor * b.at[0], a.at[1] + factor * b.at[1], a.at[2] + factor * b.at[2]}};
}

static double dot(vector a, vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static vector unit(vector a) {
    return plus((vector){{0}}, 1 / sqrt(dot(a, a)), a);
}

static vector cross(vector a, vector b) {
    return (vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static vector turned(const double at[3], double degrees) {
    double cosine = cos(degrees * PI / 180), sine = sin(degrees * PI / 180);
    return (vector){{cosine * at[0] + sine * at[2], at[1], cosine * at[2] - sine * at[0]}};
}

static const char *list(const double at[3]) {
    return tw_format(test_arena(), "[%g, %g, %g]", at[0], at[1], at[2]);
}

const char *traced_scene_file(const traced_scene *scene, const char *camera, const char *more) {
    const traced_light *light = &scene->light;
    tw_text text = {test_arena()};
    tw_append(
        &text,
        "scene: 1\ntexture_size: 4\n"
        "cameras: {main: {position: %s, target: %s, fov: %g, near: 0.05, far: 200, %s}}\n"
        "lighting:\n  sun: {direction: %s, lux: %g}\n  shadows: {center: [0, 2, 0], radius: 16}\n"
        "  sky: {zenith: %s, horizon: %s, ground: %s}\n"
        "meshes: {box: {shape: box}}\nmaterials: {matte: {roughness: 1}}\n"
        "objects:\n- rotation: %g\n  objects:\n",
        list(turned(scene->eye, scene->turn).at), list(turned(scene->target, scene->turn).at),
        scene->fov, camera, list(light->sun), light->lux, list(light->zenith), list(light->horizon),
        list(light->ground), scene->turn);
    for (const traced_box *box = scene->boxes; box < scene->boxes + scene->count; box++)
        tw_append(&text, "  - {mesh: box, material: matte, position: %s, scale: %s, tint: %s}\n",
                  list(box->center), list(box->size), list(box->color));
    if (light->candela > 0)
        tw_append(&text, "  lights: [{position: %s, intensity: %g, range: %d}]\n",
                  list(light->lamp), light->candela, LAMP_RANGE);
    tw_append(&text, "%s\n", more);
    return text.data;
}

typedef struct landing {
    const traced_box *box; // or NULL
    double distance;
    vector point, normal;
} landing;

static landing shoot(const traced_scene *scene, vector from, vector toward) {
    landing found = {.distance = INFINITY};
    const double inverse[3] = {1 / toward.at[0], 1 / toward.at[1], 1 / toward.at[2]};
    for (const traced_box *box = scene->boxes; box < scene->boxes + scene->count; box++) {
        double enter = 0, leave = found.distance;
        int side = -1;
        for (int axis = 0; axis < 3 && enter < leave; axis++) {
            double middle = (box->center[axis] - from.at[axis]) * inverse[axis];
            double half = fabs(box->size[axis] / 2 * inverse[axis]);
            if (middle - half > enter) {
                enter = middle - half;
                side = axis;
            }
            leave = middle + half < leave ? middle + half : leave;
        }
        if (side < 0 || enter >= leave)
            continue;
        found = (landing){box, enter};
        found.normal.at[side] = toward.at[side] > 0 ? -1 : 1;
        found.point = plus(plus(from, enter, toward), 1e-6, found.normal);
    }
    return found;
}

// In the boxes' own space, like everything else here.
static double illuminance(const traced_scene *scene, const landing *on) {
    const traced_light *light = &scene->light;
    vector sun = unit(turned(light->sun, -scene->turn));
    double sum = 0;
    if (dot(sun, on->normal) > 0 && !shoot(scene, on->point, sun).box)
        sum += light->lux * dot(sun, on->normal);
    vector offset = plus(vector_of(light->lamp), -1, on->point);
    if (light->candela > 0 && dot(offset, on->normal) > 0 &&
        shoot(scene, on->point, offset).distance > 1)
        sum += light->candela * dot(unit(offset), on->normal) / dot(offset, offset);
    return sum;
}

static double sky(const traced_light *light, double height, int channel) {
    double horizon = light->horizon[channel];
    return height > 0 ? horizon + (light->zenith[channel] - horizon) * sqrt(height)
                      : horizon + (light->ground[channel] - horizon) * fmin(-4 * height, 1);
}

static double chance(uint64_t *seed) {
    return (test_random(seed, 1 << 20) + 0.5) / (1 << 20);
}

// Malley's method: a point of the disc, lifted to the hemisphere. Normals lie along axes.
static vector scatter(vector normal, uint64_t *seed) {
    double x, y;
    do {
        x = 2 * chance(seed) - 1;
        y = 2 * chance(seed) - 1;
    } while (x * x + y * y >= 1);
    int axis = normal.at[0] != 0 ? 0 : normal.at[1] != 0 ? 1 : 2;
    normal.at[axis] *= sqrt(1 - x * x - y * y);
    normal.at[(axis + 1) % 3] = x;
    normal.at[(axis + 2) % 3] = y;
    return normal;
}

static void add_path(const traced_scene *scene, landing on, uint64_t *seed, double sum[3]) {
    double carried[3] = {1, 1, 1};
    while (carried[0] + carried[1] + carried[2] > 0.05) {
        vector toward = scatter(on.normal, seed);
        on = shoot(scene, on.point, toward);
        double arriving = on.box ? illuminance(scene, &on) / PI : 0;
        for (int i = 0; i < 3; i++) {
            sum[i] += carried[i] *
                      (on.box ? on.box->color[i] * arriving : sky(&scene->light, toward.at[1], i));
            carried[i] *= on.box ? on.box->color[i] : 0;
        }
    }
}

// Right, up and forward, scaled so that a pixel's offset from the middle gives its ray.
static void camera_axes(const traced_scene *scene, vector axes[3], double *pixel_size) {
    axes[2] = unit(plus(vector_of(scene->target), -1, vector_of(scene->eye)));
    axes[0] = unit(cross(axes[2], (vector){{0, 1, 0}}));
    axes[1] = cross(axes[0], axes[2]);
    *pixel_size = 2 * tan(scene->fov * PI / 360) / RENDER_HEIGHT;
}

bool trace_indirect_light(const traced_scene *scene, uint32_t x, uint32_t y, uint32_t paths,
                          double light[3]) {
    vector axes[3];
    double size, sum[3] = {0};
    camera_axes(scene, axes, &size);
    vector toward = plus(plus(axes[2], (x + 0.5 - RENDER_WIDTH / 2.0) * size, axes[0]),
                         (RENDER_HEIGHT / 2.0 - y - 0.5) * size, axes[1]);
    landing seen = shoot(scene, vector_of(scene->eye), toward);
    uint64_t seed = (uint64_t)y * RENDER_WIDTH + x;
    for (uint32_t i = 0; seen.box && i < paths; i++)
        add_path(scene, seen, &seed, sum);
    for (int i = 0; i < 3; i++)
        light[i] = sum[i] / paths;
    return seen.box;
}

void traced_pixel(const traced_scene *scene, const double point[3], uint32_t pixel[2]) {
    vector axes[3], offset = plus(vector_of(point), -1, vector_of(scene->eye));
    double size;
    camera_axes(scene, axes, &size);
    pixel[0] = (uint32_t)(RENDER_WIDTH / 2.0 + dot(offset, axes[0]) / dot(offset, axes[2]) / size);
    pixel[1] = (uint32_t)(RENDER_HEIGHT / 2.0 - dot(offset, axes[1]) / dot(offset, axes[2]) / size);
}
