#include "tests/recipes/boxes.h"

#include <math.h>
#include <string.h>

enum { BOX_COUNT = 5, BOX_VERTICES = 36 };
static const struct {
    float corners[2][3], color[4];
} boxes[BOX_COUNT] = {{{{-4, -0.2f, -3}, {4, 0, 3}}, {0.7f, 0.7f, 0.7f, 1}},
                      {{{-2.2f, 0, -1.6f}, {-1.1f, 1.5f, -0.6f}}, {0.9f, 0.2f, 0.1f, 1}},
                      {{{0.9f, 0, -1.2f}, {2.1f, 0.9f, 0}}, {0.1f, 0.4f, 0.9f, 1}},
                      {{{-0.5f, 0, -0.3f}, {0.2f, 1.1f, 0.4f}}, {0.9f, 0.7f, 0.1f, 1}},
                      {{{-1.7f, 0, 1.25f}, {1.1f, 0.75f, 1.3f}}, {0.2f, 0.7f, 0.3f, 1}}};
static const viewpoint camera = {{1.7f, 3.6f, 6}, {0, 0.1f, 0}, {0.3f * WIDTH / HEIGHT, 0.3f}};

static object objects[BOX_COUNT];
static world scene;
static tw_gpu_buffer vertices;

float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalise(float vector[3]) {
    float length = sqrtf(dot(vector, vector));
    for (int i = 0; i < 3; i++)
        vector[i] /= length;
}

// Right, down and forward.
static void find_axes(const viewpoint *from, float axes[3][3]) {
    for (int i = 0; i < 3; i++)
        axes[2][i] = from->target[i] - from->eye[i];
    normalise(axes[2]);
    memcpy(axes[0], (float[]){-axes[2][2], 0, axes[2][0]}, sizeof axes[0]);
    normalise(axes[0]);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        axes[1][i] = axes[2][j] * axes[0][k] - axes[2][k] * axes[0][j];
    }
}

void view_matrix(const viewpoint *from, float matrix[16]) {
    const float nearest = 1, farthest = 20, depth = farthest / (farthest - nearest);
    const float scales[4] = {1 / from->spread[0], 1 / from->spread[1], depth, 1};
    float axes[3][3];
    find_axes(from, axes);
    for (int row = 0; row < 4; row++) {
        const float *axis = axes[row < 2 ? row : 2];
        for (int column = 0; column < 3; column++)
            matrix[column * 4 + row] = scales[row] * axis[column];
        matrix[12 + row] = -scales[row] * dot(axis, from->eye);
    }
    matrix[14] -= depth * nearest;
}

const world *boxes_create(bool fence) {
    assert_valid(tw_gpu_create_buffer(&game.gpu, sizeof(vertex) * BOX_COUNT * BOX_VERTICES,
                                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &vertices));
    vertex *out = vertices.bytes;
    for (uint32_t b = 0; b < BOX_COUNT; b++) {
        objects[b] =
            (object){b * BOX_VERTICES, BOX_VERTICES, .cutout = fence && b == BOX_COUNT - 1};
        memcpy(objects[b].color, boxes[b].color, sizeof boxes[b].color);
        for (int i = 0; i < BOX_VERTICES; i++, out++) {
            int axis = i / 12, side = i / 6 % 2, corner = (int[]){0, 1, 2, 2, 1, 3}[i % 6];
            int across = (axis + 1) % 3, along = (axis + 2) % 3;
            out->position[axis] = boxes[b].corners[side][axis];
            out->position[across] = boxes[b].corners[corner & 1][across];
            out->position[along] = boxes[b].corners[corner >> 1][along];
            out->normal[axis] = side ? 1 : -1;
        }
    }
    scene = (world){vertices.buffer, objects, BOX_COUNT};
    view_matrix(&camera, scene.camera);
    return &scene;
}

void boxes_destroy(void) {
    tw_gpu_destroy_buffer(&game.gpu, &vertices);
}

// The holes of prepass/surface.frag.
static bool is_hole(const float position[3]) {
    return 3 * position[0] - floorf(3 * position[0]) > 0.3f &&
           3 * position[1] - floorf(3 * position[1]) > 0.3f;
}

hit cast_ray(const float origin[3], const float direction[3]) {
    hit nearest = {INFINITY};
    for (int face = 0; face < BOX_COUNT * 6; face++) {
        int b = face / 6, axis = face / 2 % 3, side = face % 2;
        const float(*corners)[3] = boxes[b].corners;
        hit at = {(corners[side][axis] - origin[axis]) / direction[axis], .seen = &objects[b]};
        bool inside = at.distance > 1e-3f && at.distance < nearest.distance;
        for (int i = 0; inside && i < 3; i++) {
            at.position[i] = origin[i] + at.distance * direction[i];
            inside =
                i == axis || (at.position[i] >= corners[0][i] && at.position[i] <= corners[1][i]);
        }
        at.normal[axis] = side ? 1 : -1;
        if (inside && !(objects[b].cutout && is_hole(at.position)))
            nearest = at;
    }
    return nearest;
}

test_image cast_picture(void (*shade)(const hit *at, float light[3])) {
    test_image picture = {WIDTH, HEIGHT, TW_NEW(test_arena(), float, WIDTH *HEIGHT * 4)};
    float axes[3][3];
    find_axes(&camera, axes);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int column = i % WIDTH, row = i / WIDTH;
        float x = (float)(2 * column + 1 - WIDTH) / WIDTH * camera.spread[0];
        float y = (float)(2 * row + 1 - HEIGHT) / HEIGHT * camera.spread[1];
        float direction[3], light[3];
        for (int c = 0; c < 3; c++)
            direction[c] = x * axes[0][c] + y * axes[1][c] + axes[2][c];
        hit at = cast_ray(camera.eye, direction);
        if (!at.seen)
            continue;
        shade(&at, light);
        for (int c = 0; c < 3; c++)
            picture.texels[i * 4 + c] = encode_srgb(at.seen->color[c] * light[c]);
    }
    return picture;
}
