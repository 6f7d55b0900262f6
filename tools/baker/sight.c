// Light leaks where a probe lights the far side of a wall. In each cell that it touches, a probe
// therefore gets a convex region, bounded by the planes of the walls that it sees. A flat wall is
// so kept exactly, however thin it is and whichever way it runs.
//
// Lengths here are in spacings, from the probe's point on the grid.
#include "tools/baker/sight.h"

#include "tools/baker/directions.h"

#define SETTLING_RAYS 48
#define MOST_BACK_FACES 8 // of those
#define CLEARANCE 0.04f

#define TARGETS_A_SIDE 5
#define MAX_SIGHTS (6 * TARGETS_A_SIDE * TARGETS_A_SIDE)
// Rays go past the cell, to find the corners that poke into it between them.
#define OVERSHOOT 1.3f
#define SLENDER 0.12f // half the width of the widest thing that is no wall
#define MOST_SLENDER_THINGS 6
#define TOLERANCE 0.002f

static bool is_in_the_open(const tw_probe_site *site) {
    uint32_t back_faces = 0;
    for (uint32_t i = 0; i < SETTLING_RAYS; i++) {
        // In a scattered order, so that a buried probe is found out early.
        tw_vec3 direction = tw_spiral_direction(i * 29 % SETTLING_RAYS, SETTLING_RAYS, 0);
        tw_ray ray = {tw_add(site->position, tw_times(direction, -CLEARANCE * site->spacing)),
                      direction, TW_ENDLESS};
        tw_hit hit;
        if (tw_nearest_hit(site->world, ray, &hit) &&
            (hit.distance < 2 * CLEARANCE * site->spacing ||
             (hit.inside && ++back_faces > MOST_BACK_FACES)))
            return false;
    }
    return true;
}

bool tw_settle_probe(tw_probe_site *site) {
    static const tw_vec3 ways[] = {{0, 1, 0},  {1, 0, 0},   {-1, 0, 0},  {0, 0, 1},   {0, 0, -1},
                                   {0, -1, 0}, {1, 1, 1},   {-1, 1, 1},  {1, 1, -1},  {-1, 1, -1},
                                   {1, -1, 1}, {-1, -1, 1}, {1, -1, -1}, {-1, -1, -1}};
    static const float steps[] = {0.15f, 0.4f};
    site->position = site->on_grid;
    for (size_t i = 0; !is_in_the_open(site); i++) {
        if (i == TW_COUNT(ways) * TW_COUNT(steps))
            return false;
        float step = steps[i / TW_COUNT(ways)] * site->spacing;
        site->position = tw_add(site->on_grid, tw_times(ways[i % TW_COUNT(ways)], step));
    }
    return true;
}

static tw_vec3 in_world(const tw_probe_site *site, tw_vec3 point) {
    return tw_add(site->on_grid, tw_times(point, site->spacing));
}

static bool can_see(const tw_probe_site *site, tw_vec3 point) {
    tw_ray ray = {site->position, tw_subtract(in_world(site, point), site->position), 1};
    return !tw_is_blocked(site->world, ray);
}

// Light gets round a pole or a railing, so the probe may as well light what is behind it. A thing
// is slender if there is room behind both its sides, and the probe can see into it.
static bool is_slender(const tw_probe_site *site, tw_vec3 point, tw_vec3 normal) {
    tw_vec3 tangents[2], inward = tw_times(normal, -site->spacing);
    tw_tangents_of(normal, tangents);
    for (int i = 0; i < 2; i++) {
        bool passes = true;
        for (int side = -1; side <= 1 && passes; side += 2) {
            tw_vec3 beside = tw_add(point, tw_times(tangents[i], (float)side * SLENDER));
            tw_vec3 start = in_world(site, tw_add(beside, tw_times(normal, SLENDER)));
            passes = !tw_is_blocked(site->world, (tw_ray){start, inward, 3 * SLENDER}) &&
                     can_see(site, tw_subtract(beside, tw_times(normal, SLENDER)));
        }
        if (passes)
            return true;
    }
    return false;
}

// Points with dot(normal, point) + offset > 0 are on the probe's side.
typedef struct plane {
    tw_vec3 normal;
    float offset;
} plane;

static float height_over(plane wall, tw_vec3 point) {
    return tw_dot(wall.normal, point) + wall.offset;
}

// What one ray found.
typedef struct sight {
    tw_vec3 end;  // on a wall, or on the far side of the cell
    tw_vec3 kept; // as far as the planes so far let the probe light, within the cell
    plane wall;
    bool leaks; // it met a wall, and the planes so far reach past it
} sight;

typedef struct fence {
    tw_vec3 eye;
    sight sights[MAX_SIGHTS];
    uint32_t count;
} fence;

static sight look_toward(const tw_probe_site *site, tw_vec3 eye, tw_vec3 target) {
    tw_vec3 span = tw_subtract(target, eye);
    float gone = 0;
    for (int passed = 0; gone < OVERSHOOT; passed++) {
        tw_ray ray = {in_world(site, tw_add(eye, tw_times(span, gone))),
                      tw_times(span, site->spacing), OVERSHOOT - gone};
        tw_hit hit;
        if (!tw_nearest_hit(site->world, ray, &hit))
            break;
        gone += hit.distance;
        tw_vec3 point = tw_add(eye, tw_times(span, gone));
        if (passed == MOST_SLENDER_THINGS || !is_slender(site, point, hit.normal))
            return (sight){
                point, gone < 1 ? point : target, {hit.normal, -tw_dot(hit.normal, point)}, true};
        gone += TOLERANCE;
    }
    return (sight){target, target};
}

// At the cell's faces, but for those that the eye is on.
static void look_over_cell(const tw_probe_site *site, int octant, fence *state) {
    float eye[3];
    tw_vec3_store(eye, state->eye);
    state->count = 0;
    for (int i = 0; i < MAX_SIGHTS; i++) {
        int face = i / (TARGETS_A_SIDE * TARGETS_A_SIDE), axis = face % 3;
        int row = i / TARGETS_A_SIDE % TARGETS_A_SIDE, column = i % TARGETS_A_SIDE;
        // The far faces share their edges.
        bool repeated = (axis == 2 && column == TARGETS_A_SIDE - 1) ||
                        (axis >= 1 && (axis == 1 ? column : row) == TARGETS_A_SIDE - 1);
        if (face < 3 ? repeated : eye[axis] == 0)
            continue;
        float target[3];
        target[axis] = face < 3;
        target[(axis + 1) % 3] = (float)row / (TARGETS_A_SIDE - 1);
        target[(axis + 2) % 3] = (float)column / (TARGETS_A_SIDE - 1);
        for (int j = 0; j < 3; j++)
            target[j] *= octant >> j & 1 ? -1 : 1;
        state->sights[state->count++] = look_toward(site, state->eye, tw_vec3_at(target));
    }
}

// The share of the way to `point` that is on the probe's side.
static float share_kept(const fence *state, plane wall, tw_vec3 point) {
    float start = height_over(wall, state->eye), end = height_over(wall, point);
    return end < 0 && start > end ? fmaxf(start, 0) / (start - end) : 1;
}

// The leaks that a plane stops, for the room that it takes; 0 if it is the last, and leaves some.
static float worth_of(const fence *state, plane wall, bool last) {
    float stopped = 0, lost = 0;
    for (const sight *seen = state->sights; seen < state->sights + state->count; seen++) {
        bool stops = height_over(wall, seen->end) < TOLERANCE;
        if (seen->leaks && !stops && last)
            return 0;
        stopped += (float)(seen->leaks && stops);
        lost += (1 - share_kept(state, wall, seen->kept)) *
                tw_length(tw_subtract(seen->kept, state->eye));
    }
    return stopped / (1 + lost);
}

// Moves a plane toward the probe until it stops every leak.
static plane past_all_leaks(const fence *state, tw_vec3 normal) {
    plane wall = {normal, INFINITY};
    for (const sight *seen = state->sights; seen < state->sights + state->count; seen++)
        if (seen->leaks)
            wall.offset = fminf(wall.offset, -tw_dot(normal, seen->end));
    return wall;
}

// False if nothing leaks.
static bool choose_plane(const fence *state, bool last, plane *best) {
    float best_worth = 0;
    plane tried = {0};
    for (const sight *seen = state->sights; seen < state->sights + state->count; seen++) {
        if (!seen->leaks || (tw_dot(tried.normal, seen->wall.normal) > 0.9999f &&
                             fabsf(height_over(tried, seen->end)) < TOLERANCE))
            continue;
        tried = seen->wall;
        tw_vec3 to_eye = tw_unit_or(tw_subtract(state->eye, seen->end), tried.normal);
        plane walls[2] = {tried, tried};
        if (last) {
            walls[0] = past_all_leaks(state, tried.normal);
            walls[1] = past_all_leaks(state, to_eye);
        }
        for (int i = 0; i <= last; i++) {
            float worth = worth_of(state, walls[i], last);
            if (worth > best_worth) {
                best_worth = worth;
                *best = walls[i];
            }
        }
    }
    return best_worth > 0;
}

// Rounded toward the probe by as much as the rounding of the normal can be worth in its cell.
static uint32_t pack_plane(plane wall, int octant) {
    float normal[3], largest = fabsf(wall.offset);
    tw_vec3_store(normal, wall.normal);
    for (int i = 0; i < 3; i++)
        largest = fmaxf(largest, fabsf(normal[i]));
    float scale = 127 / largest, offset = wall.offset * scale;
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        float rounded = roundf(normal[i] * scale);
        offset -= fmaxf((rounded - normal[i] * scale) * (octant >> i & 1 ? -1.0f : 1.0f), 0);
        packed |= ((uint32_t)(int32_t)rounded & 255) << 8 * i;
    }
    return packed | (uint32_t)(int32_t)fmaxf(floorf(offset), -127) << 24;
}

void tw_fence_probe(const tw_probe_site *site, tw_probe_planes planes) {
    fence state = {tw_times(tw_subtract(site->position, site->on_grid), 1 / site->spacing)};
    for (int octant = 0; octant < TW_PROBE_OCTANTS; octant++) {
        look_over_cell(site, octant, &state);
        for (int i = 0; i < TW_OCTANT_PLANES; i++) {
            plane wall = {0};
            planes[octant][i] = TW_PLANE_OPEN;
            if (!choose_plane(&state, i + 1 == TW_OCTANT_PLANES, &wall))
                continue;
            planes[octant][i] = pack_plane(wall, octant);
            for (sight *seen = state.sights; seen < state.sights + state.count; seen++) {
                tw_vec3 span = tw_subtract(seen->kept, state.eye);
                seen->kept =
                    tw_add(state.eye, tw_times(span, share_kept(&state, wall, seen->kept)));
                seen->leaks &= height_over(wall, seen->end) >= TOLERANCE;
            }
        }
    }
}
