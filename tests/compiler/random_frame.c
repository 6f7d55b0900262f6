#include "tests/compiler/random_frame.h"

#include "support/text.h"
#include "tests/testing.h"

#include <string.h>

// Passes mostly use what was made a short while ago.
#define RECENT 10

typedef struct generator {
    tw_arena *arena;
    uint64_t seed;
    random_frame frame;
    tw_indices unread; // written, and not yet read
} generator;

static const random_resource color_formats[] = {
    {"R8G8B8A8_UNORM", 4}, {"R8G8B8A8_SRGB", 4},       {"R8_UNORM", 1},
    {"R16G16_SFLOAT", 4},  {"R16G16B16A16_SFLOAT", 8}, {"R16G16B16A16_SFLOAT", 8},
};

static bool chance(generator *from, uint32_t percent) {
    return test_random(&from->seed, 100) < percent;
}

static bool uses(const random_pass *pass, uint32_t resource) {
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].resource == resource)
            return true;
    return false;
}

static random_use *add_use(generator *from, random_pass *pass, tw_use_kind kind,
                           uint32_t resource) {
    random_use *use = TW_PUSH(from->arena, &pass->uses);
    *use = (random_use){kind, resource};
    return use;
}

static uint32_t add_resource(generator *from, random_resource resource) {
    if (resource.samples == 1 && chance(from, 15))
        resource.role = RANDOM_EXPORTED + test_random(&from->seed, 3);
    *TW_PUSH(from->arena, &from->frame.resources) = resource;
    *TW_PUSH(from->arena, &from->unread) = from->frame.resources.count - 1;
    return from->frame.resources.count - 1;
}

static uint32_t recent_resource(generator *from) {
    uint32_t count = from->frame.resources.count;
    return count - 1 - test_random(&from->seed, count < RECENT ? count : RECENT);
}

// An earlier image that the pass could attach, or TW_NONE.
static uint32_t earlier_attachment(generator *from, const random_pass *pass, bool depth) {
    for (int attempt = 0; attempt < RECENT; attempt++) {
        uint32_t index = recent_resource(from);
        const random_resource *image = &from->frame.resources.items[index];
        if (image->format && image->depth == depth && image->size == pass->size &&
            image->samples == pass->samples && !uses(pass, index))
            return index;
    }
    return TW_NONE;
}

static void add_color(generator *from, random_pass *pass) {
    uint32_t index = chance(from, 35) ? earlier_attachment(from, pass, false) : TW_NONE;
    if (index != TW_NONE) {
        add_use(from, pass, TW_USE_COLOR, index)->clear = !pass->covers && chance(from, 10);
        return;
    }
    random_resource image = color_formats[test_random(&from->seed, TW_COUNT(color_formats))];
    image.size = pass->size;
    image.samples = pass->samples;
    add_use(from, pass, TW_USE_COLOR, add_resource(from, image));
}

static void add_depth(generator *from, random_pass *pass, bool may_only_test) {
    uint32_t index = chance(from, 75) ? earlier_attachment(from, pass, true) : TW_NONE;
    if (index == TW_NONE)
        add_use(
            from, pass, TW_USE_DEPTH,
            add_resource(from, (random_resource){"D16_UNORM", 2, true, pass->size, pass->samples}));
    else if (may_only_test && chance(from, 60))
        add_use(from, pass, TW_USE_DEPTH_TEST, index);
    else
        add_use(from, pass, TW_USE_DEPTH, index)->clear = chance(from, 10);
}

static void add_input(generator *from, random_pass *pass, uint32_t index) {
    static const tw_use_kind buffer_uses[] = {TW_USE_STORAGE_READ, TW_USE_UNIFORMS, TW_USE_INDIRECT,
                                              TW_USE_VERTICES, TW_USE_INDICES};
    const random_resource *resource = &from->frame.resources.items[index];
    if (resource->role == RANDOM_PRESENT || uses(pass, index))
        return;
    if (!resource->format) {
        uint32_t choices = pass->compute ? 2 : TW_COUNT(buffer_uses);
        add_use(from, pass, buffer_uses[test_random(&from->seed, choices)], index);
    } else if (!pass->compute && resource->size == pass->size && chance(from, 65)) {
        add_use(from, pass, TW_USE_READ, index);
    } else {
        add_use(from, pass, TW_USE_SAMPLE, index)->previous =
            resource->role == RANDOM_TEMPORARY && resource->samples == 1 && chance(from, 8);
    }
}

static uint32_t take_unread(generator *from) {
    uint32_t place = test_random(&from->seed, from->unread.count);
    uint32_t index = from->unread.items[place];
    from->unread.items[place] = from->unread.items[--from->unread.count];
    return index;
}

static void add_inputs(generator *from, random_pass *pass, bool last) {
    uint32_t count = last || from->unread.count > 5 ? 4 : test_random(&from->seed, 3);
    for (uint32_t i = 0; i < count; i++)
        add_input(from, pass,
                  from->unread.count && (last || chance(from, 65)) ? take_unread(from)
                                                                   : recent_resource(from));
}

static void add_pass(generator *from, bool last) {
    random_pass pass = {.samples = 1, .covers = chance(from, 50)};
    if (!last) {
        pass.compute = chance(from, 10);
        pass.size = chance(from, 75) ? RANDOM_FULL : RANDOM_HALF + test_random(&from->seed, 2);
        pass.samples = !pass.compute && pass.size == RANDOM_FULL && chance(from, 12) ? 4 : 1;
        pass.keep = chance(from, 5);
        pass.never_merge = !pass.compute && chance(from, 4);
    }
    add_inputs(from, &pass, last);
    if (pass.compute) {
        add_use(from, &pass, TW_USE_STORAGE_WRITE,
                add_resource(from, (random_resource){.bytes = 16384, .samples = 1}));
    } else {
        uint32_t colors = last ? 0 : (test_random(&from->seed, 8) + 2) / 3;
        if (last)
            add_use(from, &pass, TW_USE_COLOR, 0);
        for (uint32_t i = 0; i < colors; i++)
            add_color(from, &pass);
        pass.covers &= pass.uses.count && (last || colors);
        if ((!colors && !last) || chance(from, 40))
            add_depth(from, &pass, last || colors);
    }
    *TW_PUSH(from->arena, &from->frame.passes) = pass;
}

random_frame random_frame_generate(tw_arena *arena, uint64_t seed, uint32_t pass_count) {
    generator from = {arena, seed};
    *TW_PUSH(arena, &from.frame.resources) =
        (random_resource){"R8G8B8A8_SRGB", 4, false, RANDOM_FULL, 1, RANDOM_PRESENT};
    for (uint32_t i = 0; i < pass_count; i++)
        add_pass(&from, i + 1 == pass_count);
    return from.frame;
}

void random_frame_add_areas(random_frame *frame, uint64_t seed) {
    static const uint32_t areas[][4] = {{0},          {0, 0, 1, 1}, {0, 0, 1, 1}, {3, 3, 1, 1},
                                        {0, 0, 2, 4}, {2, 0, 2, 4}, {0, 0, 4, 4}};
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        random_pass *pass = &frame->passes.items[i];
        if (!pass->compute)
            memcpy(pass->area, areas[test_random(&seed, TW_COUNT(areas))], sizeof pass->area);
    }
    // A render pass shrinks only if what it stores has earlier contents.
    for (uint32_t i = 0; i < frame->resources.count; i++)
        if (frame->resources.items[i].role == RANDOM_EXPORTED)
            frame->resources.items[i].role = RANDOM_PERSISTENT;
}

static void write_resource(tw_text *text, const random_resource *resource, uint32_t index) {
    static const char *const roles[] = {"", ", import: present", ", export: true",
                                        ", persistent: true", ", import: keep"};
    tw_append(text, "  r%u: {", index);
    if (!resource->format)
        tw_append(text, "bytes: %u", resource->bytes);
    else
        tw_append(text, "format: %s", resource->format);
    if (resource->format && resource->size == RANDOM_SQUARE)
        tw_append(text, ", size: [%d, %d]", RANDOM_SQUARE_SIDE, RANDOM_SQUARE_SIDE);
    else if (resource->format && resource->role != RANDOM_PRESENT)
        tw_append(text, ", size: %s", resource->size == RANDOM_HALF ? "0.5" : "1");
    if (resource->samples > 1)
        tw_append(text, ", samples: %u", resource->samples);
    tw_append(text, "%s}\n", roles[resource->role]);
}

// The uses of one kind; or, for the kind TW_NONE, those that are cleared.
static void write_list(tw_text *text, const random_pass *pass, const char *key, uint32_t kind) {
    bool single = kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const random_use *use = &pass->uses.items[i];
        if (kind == TW_NONE ? !use->clear : use->kind != kind)
            continue;
        if (count++)
            tw_append(text, ", ");
        else
            tw_append(text, ", %s: %s", key, single ? "" : "[");
        tw_append(text, "r%u%s", use->resource, use->previous ? ".previous" : "");
    }
    if (count && !single)
        tw_append(text, "]");
}

const char *random_frame_yaml(tw_arena *arena, const random_frame *frame) {
    static const char *const keys[] = {"color",    "depth",        "depth_test",    "read",
                                       "sample",   "storage_read", "storage_write", "indirect",
                                       "vertices", "indices",      "uniforms"};
    tw_text text = {arena};
    tw_append(&text, "tilewright: 1\nresources:\n");
    for (uint32_t i = 0; i < frame->resources.count; i++)
        write_resource(&text, &frame->resources.items[i], i);
    tw_append(&text, "passes:\n");
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        const random_pass *pass = &frame->passes.items[i];
        tw_append(&text, "  - {name: p%u", i);
        for (uint32_t kind = 0; kind < TW_COUNT(keys); kind++)
            write_list(&text, pass, keys[kind], kind);
        write_list(&text, pass, "clear", TW_NONE);
        if (pass->area[2])
            tw_append(&text, ", area: [%u/4, %u/4, %u/4, %u/4]", pass->area[0], pass->area[1],
                      pass->area[2], pass->area[3]);
        tw_append(&text, "%s%s%s%s}\n", pass->compute ? ", kind: compute" : "",
                  pass->covers ? ", covers: true" : "", pass->keep ? ", keep: true" : "",
                  pass->never_merge ? ", merge: false" : "");
    }
    return tw_text_string(&text);
}
