// A job is one probe, with random numbers that follow from its place in the file.
#include "tools/baker/baker.h"

#include "support/system.h"
#include "support/threads.h"
#include "tools/baker/sight.h"
#include "tools/baker/transfer.h"

#include <string.h>

typedef struct bakery {
    const tw_world *world;
    const tw_bake_header *header;
    tw_bake_brick *bricks;
    FILE *progress;
    bool on_terminal;

    tw_lock lock; // of these, and of each brick's `live`
    tw_bake result;
    uint32_t done, percent;
} bakery;

void tw_seal_bake_header(tw_bake_header *header, const tw_world *world) {
    tw_hash key = tw_world_hash(world);
    tw_mix_bytes(&key, header->origin, sizeof header->origin);
    tw_mix_bytes(&key, &header->spacing, sizeof header->spacing);
    tw_mix_bytes(&key, header->counts, sizeof header->counts);
    memcpy(header->magic, TW_BAKE_MAGIC, sizeof header->magic);
    header->version = TW_BAKE_VERSION;
    header->key = key.low ? key.low : 1;
    header->checksum = tw_bake_header_checksum(header);
}

// False for the probes that only fill up a brick at the grid's edge.
static bool find_on_grid(const tw_bake_header *header, uint32_t index, tw_vec3 *position) {
    uint32_t brick = index / TW_BRICK_PROBES, probe = index % TW_BRICK_PROBES;
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t along =
            brick % tw_bricks_along(header, axis) * TW_BRICK_SIDE + probe % TW_BRICK_SIDE;
        if (along >= header->counts[axis])
            return false;
        point[axis] = header->origin[axis] + (float)along * header->spacing;
        brick /= tw_bricks_along(header, axis);
        probe /= TW_BRICK_SIDE;
    }
    *position = tw_vec3_at(point);
    return true;
}

// A terminal gets one line that is rewritten, and a log gets a line for each tenth.
static void show_progress(bakery *state) {
    uint32_t step = state->on_terminal ? 1 : 10;
    uint32_t percent = (uint32_t)(100 * (uint64_t)++state->done / state->result.probes);
    if (!state->progress || percent / step == state->percent / step)
        return;
    state->percent = percent;
    fprintf(state->progress, "%sBaking %u probes: %u%%%s", state->on_terminal ? "\r" : "",
            state->result.probes, percent, state->on_terminal && percent < 100 ? "" : "\n");
    fflush(state->progress);
}

static void bake_probe(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    bakery *state = context;
    tw_bake_brick *brick = &state->bricks[index / TW_BRICK_PROBES];
    uint32_t probe = index % TW_BRICK_PROBES;
    for (int i = 0; i < TW_PROBE_OCTANTS * TW_OCTANT_PLANES; i++)
        brick->planes[probe][i / TW_OCTANT_PLANES][i % TW_OCTANT_PLANES] = TW_PLANE_SHUT;
    tw_probe_site site = {state->world, .spacing = state->header->spacing};
    if (!find_on_grid(state->header, index, &site.on_grid))
        return;
    bool live = tw_settle_probe(&site);
    if (live) {
        tw_vec3 transfer[TW_SOURCE_COUNT][TW_PROBE_FACES];
        tw_fence_probe(&site, brick->planes[probe]);
        tw_trace_transfer(state->world, state->header, site.position, index, transfer);
        for (int i = 0; i < TW_SOURCE_COUNT * TW_PROBE_FACES; i++) {
            float color[3];
            tw_vec3_store(color, transfer[i / TW_PROBE_FACES][i % TW_PROBE_FACES]);
            brick->transfer[i / TW_PROBE_FACES][probe][i % TW_PROBE_FACES] = tw_pack_light(color);
        }
    }
    tw_acquire(&state->lock);
    brick->live |= (uint64_t)live << probe;
    state->result.buried += !live;
    show_progress(state);
    tw_release(&state->lock);
}

tw_bake tw_bake_probes(tw_arena *arena, tw_world *world, const tw_bake_header *header,
                       uint32_t threads, FILE *progress) {
    uint32_t count = (uint32_t)tw_brick_count(header);
    size_t size = (size_t)tw_brick_offset(count);
    tw_bake_header *file = tw_allocate(arena, 1, size);
    *file = *header;
    bakery state = {
        world,
        header,
        (tw_bake_brick *)(file + 1),
        progress,
        progress && tw_is_terminal(progress),
        TW_LOCK_INIT,
        {(uint8_t *)file, size, header->counts[0] * header->counts[1] * header->counts[2]}};
    tw_prepare_world(arena, world);
    tw_parallel_for(threads, count * TW_BRICK_PROBES, bake_probe, &state);
    for (uint32_t i = 0; i < count; i++)
        state.bricks[i].checksum = tw_brick_checksum(header, i, &state.bricks[i]);
    return state.result;
}
