// Keeps a window of bricks around the camera. The window wraps round, so a brick stays in its slot
// for as long as it is wanted, and one that enters takes the slot of one that leaves.
#include "scene/probes/stream.h"

#include "scene/probes/relight.h"
#include "scene/state/scene.h"

#include <tilewright/probes.h>

#include <inttypes.h>
#include <string.h>

#define MAX_SLOTS 4096 // the rows that an image may have on any device
#define ROW_BYTES (TW_BRICK_PROBES * sizeof(tw_probe_texels))

typedef enum slot_state { SLOT_WAITING, SLOT_ASKED, SLOT_DAMAGED, SLOT_STALE, SLOT_LIT } slot_state;

typedef struct slot {
    uint64_t brick; // its index in the file, plus 1
    float distance; // from the camera
    slot_state state;
    bool outdated; // its row still has the brick before
} slot;

struct tw_probe_stream {
    tw_probes_desc desc;
    tw_bake_header header;
    uint32_t window[3], first[3]; // in bricks
    uint32_t slot_count, next_to_relight;
    slot *slots;
    tw_bake_brick *bricks;
    tw_probe_lighting lighting;
    tw_probe_statistics statistics;
    bool started;
};

tw_result tw_scene_start_probes(tw_scene *scene) {
    tw_gpu_array *rows = &scene->arrays[TW_GPU_ARRAY_PROBES];
    tw_gpu_array_image image = {
        VK_FORMAT_R32G32B32A32_UINT, VK_IMAGE_VIEW_TYPE_2D, ROW_BYTES / 16, 1, 1, 16};
    *rows = tw_gpu_array_in_image("bricks of probes", image, MAX_SLOTS);
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, rows, 1));
    tw_clear_brick(tw_gpu_array_append(rows));
    scene->probe_lamps = 1;
    return TW_RESULT_OK;
}

static void free_stream(const tw_rt_host *host, struct tw_probe_stream *stream) {
    if (!stream)
        return;
    tw_rt_free(host, stream->slots);
    tw_rt_free(host, stream->bricks);
    tw_rt_free(host, stream);
}

void tw_scene_free_probes(tw_scene *scene) {
    free_stream(&scene->host, scene->probes);
    scene->probes = NULL;
    scene->frame.block.probes = (tw_probe_grid_block){0};
}

static tw_result read_part(const tw_probes_desc *desc, uint64_t offset, void *bytes, size_t size) {
    if (desc->read)
        return desc->read(desc->user, offset, bytes, size);
    memcpy(bytes, (const uint8_t *)desc->data + offset, size);
    return TW_RESULT_OK;
}

static tw_result read_header(const tw_rt_host *host, struct tw_probe_stream *stream) {
    const tw_probes_desc *desc = &stream->desc;
    tw_bake_header *header = &stream->header;
    if (!desc->data == !desc->read || !(desc->radius >= 0))
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT,
                          "probes need either `data` or `read`, and a radius that isn't negative");
    size_t size = desc->size < sizeof *header ? (size_t)desc->size : sizeof *header;
    if (read_part(desc, 0, header, size) != TW_RESULT_OK)
        return tw_rt_fail(host, TW_RESULT_CALLBACK_FAILED, "the bake's header cannot be read");
    const char *fault = tw_bake_header_fault(header, desc->size);
    if (fault)
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT, "the probes' file %s", fault);
    if (desc->key && desc->key != header->key)
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT,
                          "the probes were baked for another scene: their key is 0x%016" PRIx64
                          ", not 0x%016" PRIx64,
                          header->key, desc->key);
    return TW_RESULT_OK;
}

// In bricks: the radius, and the probes just past it that light what is inside.
static float reach_of(const struct tw_probe_stream *stream) {
    return (stream->desc.radius / stream->header.spacing + 1) / TW_BRICK_SIDE;
}

// The window has half a brick to spare, so a camera that wavers at a boundary reloads nothing.
static tw_result make_window(tw_scene *scene, struct tw_probe_stream *stream) {
    tw_probes_desc *desc = &stream->desc;
    desc->radius = tw_or(desc->radius, 16 * stream->header.spacing);
    desc->loads_per_frame = desc->loads_per_frame ? desc->loads_per_frame : 8;
    desc->relights_per_frame = desc->relights_per_frame ? desc->relights_per_frame : 32;
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        float bricks = (float)tw_bricks_along(&stream->header, axis);
        stream->window[axis] = (uint32_t)fminf(ceilf(2 * reach_of(stream) + 1.5f), bricks);
        count *= stream->window[axis];
    }
    if (count > MAX_SLOTS)
        return tw_rt_fail(&scene->host, TW_RESULT_OVER_DEVICE_LIMIT,
                          "a radius of %g holds %" PRIu64 " bricks of probes, and the most is %d",
                          (double)desc->radius, count, MAX_SLOTS);
    stream->slot_count = (uint32_t)count;
    stream->slots = tw_rt_allocate(&scene->host, stream->slot_count, sizeof(slot));
    if (stream->slots)
        stream->bricks = tw_rt_allocate(&scene->host, stream->slot_count, sizeof(tw_bake_brick));
    if (!stream->bricks)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_gpu_array *rows = &scene->arrays[TW_GPU_ARRAY_PROBES];
    uint32_t needed = tw_rt_max(stream->slot_count, rows->count);
    TW_RT_TRY(tw_gpu_array_reserve(&scene->host, rows, needed - rows->count));
    rows->count = needed;
    return TW_RESULT_OK;
}

tw_result tw_scene_set_probes(tw_scene *scene, const tw_probes_desc *desc) {
    TW_RT_NEED(scene);
    struct tw_probe_stream *stream = NULL;
    if (desc) {
        stream = tw_rt_allocate(&scene->host, 1, sizeof *stream);
        if (!stream)
            return TW_RESULT_OUT_OF_HOST_MEMORY;
        tw_result result = TW_READ_STRUCT(&scene->host, &stream->desc, desc);
        result = result ? result : read_header(&scene->host, stream);
        result = result ? result : make_window(scene, stream);
        if (result != TW_RESULT_OK) {
            free_stream(&scene->host, stream);
            return result;
        }
    }
    tw_scene_free_probes(scene);
    scene->probes = stream;
    return TW_RESULT_OK;
}

tw_result tw_scene_dim_probe_lamps(tw_scene *scene, float factor) {
    TW_RT_NEED(scene);
    if (!(factor >= 0 && isfinite(factor)))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "the probes' lamps need a finite factor that isn't negative");
    scene->probe_lamps = factor;
    return TW_RESULT_OK;
}

// Moves the window no further than it must, and gives the camera's place in bricks.
static void move_window(struct tw_probe_stream *stream, const float camera[3], float place[3],
                        tw_probe_grid_block *block) {
    const tw_bake_header *header = &stream->header;
    float reach = reach_of(stream);
    block->inverse_spacing = 1 / header->spacing;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t window = stream->window[axis], spare = tw_bricks_along(header, axis) - window;
        place[axis] = (camera[axis] - header->origin[axis]) / (header->spacing * TW_BRICK_SIDE);
        float first =
            tw_clamp((float)stream->first[axis], floorf(place[axis] + reach) + 1 - (float)window,
                     floorf(place[axis] - reach));
        stream->first[axis] = (uint32_t)tw_clamp(first, 0, (float)spare);
        block->origin[axis] = header->origin[axis];
        block->center[axis] = camera[axis];
        block->inverse_radius[axis] = spare ? 1 / stream->desc.radius : 0;
        block->last[axis] = (int32_t)header->counts[axis] - 1;
        block->window[axis] = (int32_t)window;
        block->wrap[axis] = (int32_t)(stream->first[axis] / window * window);
    }
}

static void assign_slots(struct tw_probe_stream *stream, const float place[3]) {
    for (uint32_t i = 0; i < stream->slot_count; i++) {
        slot *at = &stream->slots[i];
        uint64_t brick = 1, stride = 1;
        at->distance = 0;
        for (uint32_t axis = 0, rest = i; axis < 3; rest /= stream->window[axis++]) {
            uint32_t window = stream->window[axis], first = stream->first[axis];
            uint32_t along = first + (rest % window + window - first % window) % window;
            float offset = (float)along + 0.5f - place[axis];
            at->distance += offset * offset;
            brick += along * stride;
            stride *= tw_bricks_along(&stream->header, (int)axis);
        }
        if (at->brick != brick)
            *at = (slot){brick, at->distance, SLOT_WAITING, true};
        else if (at->state == SLOT_ASKED)
            at->state = SLOT_WAITING;
    }
}

static tw_probe_texels *row_of(tw_scene *scene, uint32_t index) {
    scene->probes->slots[index].outdated = false;
    return tw_gpu_array_touch(&scene->arrays[TW_GPU_ARRAY_PROBES], index);
}

static void relight(tw_scene *scene, uint32_t index) {
    struct tw_probe_stream *stream = scene->probes;
    tw_relight_brick(&stream->bricks[index], &stream->lighting, row_of(scene, index));
    stream->slots[index].state = SLOT_LIT;
    stream->statistics.relit++;
}

static void load(tw_scene *scene, uint32_t index) {
    struct tw_probe_stream *stream = scene->probes;
    tw_bake_brick *brick = &stream->bricks[index];
    uint64_t number = stream->slots[index].brick - 1;
    tw_result result = read_part(&stream->desc, tw_brick_offset(number), brick, sizeof *brick);
    if (result == TW_RESULT_NOT_READY) {
        stream->slots[index].state = SLOT_ASKED;
    } else if (result || brick->checksum != tw_brick_checksum(&stream->header, number, brick)) {
        stream->slots[index].state = SLOT_DAMAGED;
        tw_rt_fail(&scene->host, result ? TW_RESULT_CALLBACK_FAILED : TW_RESULT_INVALID_ARGUMENT,
                   "brick %" PRIu64 " of the probes' file %s, so the sky lights its place", number,
                   result ? "cannot be read" : "is damaged");
    } else {
        stream->statistics.loaded++;
        relight(scene, index);
    }
}

static void load_nearest(tw_scene *scene, uint32_t most) {
    const struct tw_probe_stream *stream = scene->probes;
    for (uint32_t turn = 0; turn < most; turn++) {
        const slot *nearest = NULL;
        for (const slot *at = stream->slots; at < stream->slots + stream->slot_count; at++)
            if (at->state == SLOT_WAITING && (!nearest || at->distance < nearest->distance))
                nearest = at;
        if (!nearest)
            return;
        load(scene, (uint32_t)(nearest - stream->slots));
    }
}

static void follow_lighting(tw_scene *scene) {
    struct tw_probe_stream *stream = scene->probes;
    tw_probe_lighting now = tw_probe_lighting_of(&scene->frame.block, scene->probe_lamps);
    bool same = true;
    for (int i = 0; i < TW_LIT_SOURCES * 3; i++)
        same &= now.sources[i / 3] == stream->lighting.sources[i / 3] &&
                now.colors[i / 3][i % 3] == stream->lighting.colors[i / 3][i % 3];
    stream->lighting = now;
    for (uint32_t i = 0; !same && i < stream->slot_count; i++)
        if (stream->slots[i].state == SLOT_LIT)
            stream->slots[i].state = SLOT_STALE;
}

// In turn, since the nearest would take every frame's share while the sun keeps moving.
static void relight_in_turn(tw_scene *scene, uint32_t most) {
    struct tw_probe_stream *stream = scene->probes;
    for (uint32_t seen = 0; seen < stream->slot_count && most; seen++) {
        uint32_t index = stream->next_to_relight;
        stream->next_to_relight = (index + 1) % stream->slot_count;
        if (stream->slots[index].state == SLOT_STALE) {
            relight(scene, index);
            most--;
        }
    }
}

void tw_scene_stream_probes(tw_scene *scene) {
    struct tw_probe_stream *stream = scene->probes;
    if (!stream)
        return;
    const tw_scene_view *view = &scene->views[TW_CAMERA_MAIN];
    bool at_once = !stream->started || !view->next_frame;
    float place[3];
    stream->started = true;
    stream->statistics = (tw_probe_statistics){.held = stream->slot_count};
    move_window(stream, view->desc.position, place, &scene->frame.block.probes);
    assign_slots(stream, place);
    follow_lighting(scene);
    load_nearest(scene, at_once ? MAX_SLOTS : stream->desc.loads_per_frame);
    relight_in_turn(scene, at_once ? MAX_SLOTS : stream->desc.relights_per_frame);
    for (uint32_t i = 0; i < stream->slot_count; i++) {
        slot_state state = stream->slots[i].state;
        if (stream->slots[i].outdated)
            tw_clear_brick(row_of(scene, i));
        stream->statistics.waiting += state == SLOT_WAITING || state == SLOT_ASKED;
        stream->statistics.stale += state == SLOT_STALE;
        stream->statistics.damaged += state == SLOT_DAMAGED;
    }
}

tw_result tw_scene_get_probe_statistics(const tw_scene *scene, tw_probe_statistics *statistics) {
    TW_RT_NEED(scene);
    static const tw_probe_statistics none = {0};
    return tw_rt_write_struct(&scene->host, statistics,
                              scene->probes ? &scene->probes->statistics : &none, sizeof none,
                              "tw_probe_statistics");
}
