// A box is drawn as one convex outline, so that no cracks open between its faces. A ray enters it
// at the furthest of its front faces' planes. Edges and planes are set up in homogeneous
// coordinates (Olano and Greer, 1997), so a box that reaches behind the eye needs no clipping.
#include "scene/cull/depth_buffer.h"

#include "scene/cull/lanes.h"

#include <float.h>
#include <string.h>

#define MARGIN 0.125 // in pixels, for a GPU that rounds vertices to sixteenths of its own
#define DEPTH_MARGIN (1.0f / 1024) // a share of nearness, for rounding here and on the GPU
#define EDGE_ON 1e-10
#define CORNERS 8

enum { X, Y, NEARNESS, W };

// As tw_depth_buffer's rows give it, but with x and y in pixels.
typedef struct point {
    double at[4];
} point;

// a * x + b * y + c
typedef struct line {
    double a, b, c;
} line;

// What is inside all the edges, at the least of the planes.
typedef struct outline {
    line edges[12], planes[6];
    uint32_t edge_count, plane_count;
} outline;

static const float lane_numbers[4] = {0, 1, 2, 3};

static uint32_t side_for(uint32_t real, uint32_t most) {
    return tw_rt_min(real, most) / TW_DEPTH_TILE * TW_DEPTH_TILE;
}

void tw_depth_buffer_clear(tw_depth_buffer *buffer, const tw_depth_view *view) {
    bool wide = view->extent.width >= view->extent.height;
    buffer->view = *view;
    buffer->width = side_for(view->extent.width, wide ? TW_DEPTH_LONG_SIDE : TW_DEPTH_SHORT_SIDE);
    buffer->height = side_for(view->extent.height, wide ? TW_DEPTH_SHORT_SIDE : TW_DEPTH_LONG_SIDE);
    const double eye[4] = {view->eye.x, view->eye.y, view->eye.z, 1};
    for (int row = 0; row < 4; row++) {
        double at_eye = 0;
        for (int i = 0; i < 4; i++) {
            const float *column = view->view_projection.columns[i];
            double value =
                row == NEARNESS && !view->reversed ? (double)column[3] - column[2] : column[row];
            buffer->rows[row][i] = (float)value;
            at_eye += value * eye[i];
        }
        buffer->rows[row][3] = (float)at_eye;
        buffer->row_lengths[row] = tw_length(tw_vec3_at(buffer->rows[row]));
    }
    memset(buffer->pixels, 0, (size_t)buffer->width * buffer->height * sizeof(float));
    memset(buffer->tiles, 0, sizeof buffer->tiles);
}

// Bit i of a corner's number says which end of axis i it is at. The centre follows the corners.
static void project(const tw_depth_buffer *buffer, const tw_transform *box,
                    point points[CORNERS + 1]) {
    const double eye[3] = {buffer->view.eye.x, buffer->view.eye.y, buffer->view.eye.z};
    point columns[4] = {0};
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i < 12; i++)
            columns[i % 4].at[row] += buffer->rows[row][i / 4] *
                                      (box->rows[i / 4][i % 4] - (i % 4 == 3 ? eye[i / 4] : 0));
        columns[3].at[row] += buffer->rows[row][3];
    }
    for (point *column = columns; column < columns + 4; column++) {
        column->at[X] = (column->at[X] + column->at[W]) * buffer->width / 2;
        column->at[Y] = (column->at[Y] + column->at[W]) * buffer->height / 2;
    }
    for (int corner = 0; corner <= CORNERS; corner++) {
        points[corner] = columns[3];
        for (int axis = 0; axis < 3 && corner < CORNERS; axis++)
            for (int row = 0; row < 4; row++)
                points[corner].at[row] += (corner >> axis & 1 ? 0.5 : -0.5) * columns[axis].at[row];
    }
}

bool tw_depth_buffer_clips(const tw_depth_buffer *buffer, const tw_transform *box) {
    tw_vec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = (tw_vec3){box->rows[0][i], box->rows[1][i], box->rows[2][i]};
    tw_vec3 offset = tw_subtract(columns[3], buffer->view.eye);
    for (int axis = 0; axis < 3; axis++) {
        tw_vec3 normal = tw_cross(columns[(axis + 1) % 3], columns[(axis + 2) % 3]);
        float outside = fabsf(tw_dot(normal, offset)) - fabsf(tw_dot(normal, columns[axis])) / 2;
        if (outside > buffer->view.near_reach * tw_length(normal))
            return false;
    }
    point points[CORNERS + 1];
    project(buffer, box, points);
    for (int corner = 0; corner < CORNERS; corner++)
        if (!(points[corner].at[NEARNESS] < points[corner].at[W] * (1 - DEPTH_MARGIN)))
            return true;
    return false;
}

static line through(const point *from, const point *to) {
    const double *p = from->at, *q = to->at;
    return (line){p[Y] * q[W] - p[W] * q[Y], p[W] * q[X] - p[X] * q[W], p[X] * q[Y] - p[Y] * q[X]};
}

static double value_at(line function, const point *place) {
    return function.a * place->at[X] + function.b * place->at[Y] + function.c * place->at[W];
}

// At a pixel's column and row, the result has the least value that `function` has in that pixel.
static line least_in_pixel(line function) {
    function.c += function.a * (function.a > 0 ? -MARGIN : 1 + MARGIN);
    function.c += function.b * (function.b > 0 ? -MARGIN : 1 + MARGIN);
    return function;
}

// Finds the nearness across a face from three of its corners. False unless it faces the eye.
static bool find_front_plane(const point *const corners[3], const point *center, line *plane) {
    line sum = {0}, edge = {0};
    for (int i = 0; i < 3; i++) {
        double nearness = corners[i]->at[NEARNESS];
        edge = through(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        sum =
            (line){sum.a + nearness * edge.a, sum.b + nearness * edge.b, sum.c + nearness * edge.c};
    }
    const double *last = corners[2]->at;
    double volume = value_at(edge, corners[2]);
    double terms = fabs(edge.a * last[X]) + fabs(edge.b * last[Y]) + fabs(edge.c * last[W]);
    if (!(fabs(volume) > EDGE_ON * terms))
        return false;
    *plane = (line){sum.a / volume, sum.b / volume, sum.c / volume};
    return value_at(*plane, center) > center->at[NEARNESS];
}

// False if it has no area.
static bool find_outline(const point points[CORNERS + 1], outline *shape) {
    const point *center = &points[CORNERS];
    bool fronts[3][2];
    shape->edge_count = shape->plane_count = 0;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, first = face % 2 << axis;
        const point *const corners[3] = {&points[first], &points[first | 1 << (axis + 1) % 3],
                                         &points[first | 1 << (axis + 2) % 3]};
        line plane;
        fronts[axis][face % 2] = find_front_plane(corners, center, &plane);
        if (fronts[axis][face % 2])
            shape->planes[shape->plane_count++] = least_in_pixel(plane);
    }
    for (int i = 0; i < 12; i++) {
        int axis = i / 4, one = (axis + 1) % 3, other = (axis + 2) % 3;
        if (fronts[one][i % 2] == fronts[other][i / 2 % 2])
            continue;
        int first = i % 2 << one | i / 2 % 2 << other;
        line edge = through(&points[first], &points[first | 1 << axis]);
        double inward = value_at(edge, center);
        if (!(fabs(inward) > 0))
            return false;
        shape->edges[shape->edge_count++] =
            least_in_pixel((line){edge.a / inward, edge.b / inward, edge.c / inward});
    }
    return shape->plane_count - 1 < 3 && shape->edge_count >= 4;
}

// The pixels from `left` to `right`. Two steep ramps fall below zero past each end, which masks the
// lanes there.
static void fill(float *pixels, const outline *shape, int row, int left, int right) {
    int start = left & ~3;
    tw_lanes numbers = tw_lanes_load(lane_numbers), values[5], steps[5];
    for (uint32_t i = 0; i < 5; i++) {
        line ramp = {i == 3 ? 4 : -4, 0, i == 3 ? 2 - 4.0 * left : 2 + 4.0 * right};
        line plane = i < 3 ? shape->planes[i < shape->plane_count ? i : 0] : ramp;
        values[i] =
            tw_lanes_multiply_add(numbers, tw_lanes_all((float)plane.a),
                                  tw_lanes_all((float)(plane.a * start + plane.b * row + plane.c)));
        steps[i] = tw_lanes_all((float)plane.a * 4);
    }
    tw_lanes a = values[0], b = values[1], c = values[2], rising = values[3], falling = values[4];
    for (float *four = pixels + start; four <= pixels + right; four += 4) {
        tw_lanes nearness = tw_lanes_least(tw_lanes_least(tw_lanes_least(a, b), c),
                                           tw_lanes_least(rising, falling));
        tw_lanes_store(four, tw_lanes_most(tw_lanes_load(four), nearness));
        a = tw_lanes_add(a, steps[0]);
        b = tw_lanes_add(b, steps[1]);
        c = tw_lanes_add(c, steps[2]);
        rising = tw_lanes_add(rising, steps[3]);
        falling = tw_lanes_add(falling, steps[4]);
    }
}

// The rows that the corners span, or all of them if one is behind the eye.
static void find_rows(const tw_depth_buffer *buffer, const point *corners, int *top, int *end) {
    double least = buffer->height, most = 0;
    for (const point *corner = corners; corner < corners + CORNERS; corner++) {
        bool ahead = corner->at[W] > 0;
        double y = ahead ? corner->at[Y] / corner->at[W] : 0;
        least = y < least ? y : least;
        most = !ahead ? buffer->height : y > most ? y : most;
    }
    *top = least > 0 ? (int)least : 0;
    *end = most < buffer->height ? (int)most : (int)buffer->height;
}

void tw_depth_buffer_draw(tw_depth_buffer *buffer, const tw_transform *box) {
    point points[CORNERS + 1];
    outline shape;
    project(buffer, box, points);
    if (!find_outline(points, &shape))
        return;
    // Each edge crosses a row at x = b * row + c. A level one is tilted by far less than MARGIN.
    for (line *edge = shape.edges; edge < shape.edges + shape.edge_count; edge++) {
        double least = (fabs(edge->b) + fabs(edge->c)) * 1e-12;
        double a = fabs(edge->a) > least ? edge->a : least;
        *edge = (line){a, -edge->b / a, -edge->c / a};
    }
    int row, end;
    for (find_rows(buffer, points, &row, &end); row < end; row++) {
        double left = 0, right = buffer->width - 1;
        for (const line *edge = shape.edges; edge < shape.edges + shape.edge_count; edge++) {
            double x = edge->b * row + edge->c;
            if (edge->a > 0)
                left = left > x ? left : x;
            else
                right = right < x ? right : x;
        }
        if (!(left <= right && left >= 0 && right < buffer->width))
            continue;
        int first = (int)left + ((int)left < left);
        if (first <= (int)right)
            fill(buffer->pixels + (size_t)row * buffer->width, &shape, row, first, (int)right);
    }
}

void tw_depth_buffer_summarise(tw_depth_buffer *buffer) {
    size_t width = buffer->width;
    float *tile = buffer->tiles;
    for (size_t y = 0; y < buffer->height; y += TW_DEPTH_TILE) {
        for (size_t x = 0; x < width; x += TW_DEPTH_TILE) {
            const float *row = buffer->pixels + y * width + x;
            tw_lanes least = tw_lanes_all(1);
            for (size_t i = 0; i < TW_DEPTH_TILE; i++)
                least = tw_lanes_least(least, tw_lanes_least(tw_lanes_load(row + i * width),
                                                             tw_lanes_load(row + i * width + 4)));
            float four[4];
            tw_lanes_store(four, least);
            float left = four[0] < four[1] ? four[0] : four[1];
            float right = four[2] < four[3] ? four[2] : four[3];
            *tile++ = left < right ? left : right;
        }
    }
}

// Of pixels, with both ends included.
typedef struct rectangle {
    uint32_t left, right, top, bottom;
} rectangle;

static bool tile_hides(const tw_depth_buffer *buffer, rectangle area, uint32_t x, uint32_t y,
                       float nearest) {
    uint32_t columns =
        0xFFu << (tw_rt_max(area.left, x) - x) & 0xFFu >> (x + 7 - tw_rt_min(area.right, x + 7));
    tw_lanes limit = tw_lanes_all(nearest);
    for (size_t row = tw_rt_max(area.top, y); row <= tw_rt_min(area.bottom, y + 7); row++) {
        const float *pixels = buffer->pixels + row * buffer->width + x;
        if (columns & ~(tw_lanes_below(limit, tw_lanes_load(pixels)) |
                        tw_lanes_below(limit, tw_lanes_load(pixels + 4)) << 4))
            return false;
    }
    return true;
}

static bool area_hides(const tw_depth_buffer *buffer, rectangle area, float nearest) {
    size_t across = buffer->width / TW_DEPTH_TILE;
    for (uint32_t y = area.top / TW_DEPTH_TILE; y <= area.bottom / TW_DEPTH_TILE; y++)
        for (uint32_t x = area.left / TW_DEPTH_TILE; x <= area.right / TW_DEPTH_TILE; x++)
            if (!(buffer->tiles[y * across + x] > nearest) &&
                !tile_hides(buffer, area, x * TW_DEPTH_TILE, y * TW_DEPTH_TILE, nearest))
                return false;
    return true;
}

// The bounds are of x, y and nearness.
static bool range_hides(const tw_depth_buffer *buffer, tw_lanes low, tw_lanes high) {
    const float width = (float)buffer->width, height = (float)buffer->height,
                margin = (float)MARGIN;
    const float scales[4] = {width / 2, height / 2, 1 + DEPTH_MARGIN};
    const float limits[4] = {width - 1, height - 1, 2};
    const float before[4] = {width / 2 - margin, height / 2 - margin};
    const float after[4] = {width / 2 + margin, height / 2 + margin, 2 * buffer->view.depth_step};
    tw_lanes scale = tw_lanes_load(scales), limit = tw_lanes_load(limits), zero = tw_lanes_all(0);
    low = tw_lanes_multiply_add(low, scale, tw_lanes_load(before));
    high = tw_lanes_multiply_add(high, scale, tw_lanes_load(after));
    if ((tw_lanes_below(low, high) & 3) != 3) // NaN
        return false;
    float least[4], most[4];
    tw_lanes_store(least, tw_lanes_least(tw_lanes_most(low, zero), limit));
    tw_lanes_store(most, tw_lanes_least(tw_lanes_most(high, zero), limit));
    rectangle area = {(uint32_t)least[X], (uint32_t)most[X], (uint32_t)least[Y], (uint32_t)most[Y]};
    return area_hides(buffer, area, most[NEARNESS]);
}

// `reach` is how far each of the four rows' values can be from its value at the centre.
static bool hides(const tw_depth_buffer *buffer, tw_vec3 center, const float reach[4]) {
    tw_vec3 offset = tw_subtract(center, buffer->view.eye);
    float middle[4];
    for (int i = 0; i < 4; i++)
        middle[i] = tw_dot(tw_vec3_at(buffer->rows[i]), offset) + buffer->rows[i][3];
    if (!(middle[W] - reach[W] > FLT_EPSILON))
        return false;
    tw_lanes at_front = tw_lanes_all(1 / (middle[W] - reach[W]));
    tw_lanes at_back = tw_lanes_all(1 / (middle[W] + reach[W]));
    tw_lanes middles = tw_lanes_load(middle), reaches = tw_lanes_load(reach);
    tw_lanes low = tw_lanes_multiply_add(reaches, tw_lanes_all(-1), middles);
    tw_lanes high = tw_lanes_add(reaches, middles);
    return range_hides(
        buffer, tw_lanes_least(tw_lanes_multiply(low, at_front), tw_lanes_multiply(low, at_back)),
        tw_lanes_most(tw_lanes_multiply(high, at_front), tw_lanes_multiply(high, at_back)));
}

bool tw_depth_buffer_hides_sphere(const tw_depth_buffer *buffer, tw_sphere sphere) {
    float reach[4];
    for (int i = 0; i < 4; i++)
        reach[i] = buffer->row_lengths[i] * sphere.radius;
    return hides(buffer, sphere.center, reach);
}

bool tw_depth_buffer_hides_node(const tw_depth_buffer *buffer, tw_vec3 center, tw_vec3 half_size) {
    float reach[4];
    for (int i = 0; i < 4; i++)
        reach[i] = tw_dot(tw_absolute(tw_vec3_at(buffer->rows[i])), half_size);
    return hides(buffer, center, reach);
}

bool tw_depth_buffer_hides_box(const tw_depth_buffer *buffer, const tw_transform *box) {
    float columns[4][4];
    for (int i = 0; i < 4; i++) {
        tw_vec3 column = {box->rows[0][i], box->rows[1][i], box->rows[2][i]};
        column = i < 3 ? column : tw_subtract(column, buffer->view.eye);
        for (int row = 0; row < 4; row++)
            columns[i][row] =
                tw_dot(tw_vec3_at(buffer->rows[row]), column) + (i < 3 ? 0 : buffer->rows[row][3]);
    }
    tw_lanes low = tw_lanes_all(FLT_MAX), high = tw_lanes_all(-FLT_MAX);
    for (int corner = 0; corner < CORNERS; corner++) {
        tw_lanes place = tw_lanes_load(columns[3]);
        float w = columns[3][W];
        for (int axis = 0; axis < 3; axis++) {
            float half = corner >> axis & 1 ? 0.5f : -0.5f;
            place = tw_lanes_multiply_add(tw_lanes_load(columns[axis]), tw_lanes_all(half), place);
            w += columns[axis][W] * half;
        }
        if (!(w > FLT_EPSILON))
            return false;
        place = tw_lanes_divide(place, tw_lanes_all(w));
        low = tw_lanes_least(low, place);
        high = tw_lanes_most(high, place);
    }
    return range_hides(buffer, low, high);
}
