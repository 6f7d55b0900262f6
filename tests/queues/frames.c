#include "tests/queues/frames.h"

#include "support/text.h"
#include "tests/testing.h"

#define RECENT 6

typedef enum kind { IMAGE, DEPTH, BUFFER } kind;

typedef struct resource {
    kind kind;
    const char *part; // what a pass that writes it may name
    bool is_temporary;
    uint32_t user; // one more than the last pass to list it
} resource;

typedef struct generator {
    tw_arena *arena;
    uint64_t seed;
    uint32_t pass;
    TW_LIST(resource) resources;
    tw_text declarations, passes;
} generator;

static bool chance(generator *from, uint32_t percent) {
    return test_random(&from->seed, 100) < percent;
}

static uint32_t add_resource(generator *from, kind wanted) {
    static const char *const shapes[] = {"format: R8G8B8A8_UNORM", "depth: 16", "bytes: 4096"};
    static const char *const roles[] = {", persistent: true", ", import: keep",
                                        ", export: true, fallback: 1",
                                        ", export: host, fallback: 1"};
    static const char *const sizes[] = {"1", "0.5", "scene", "[16, 16]"};
    resource made = {wanted, "", chance(from, 70)};
    tw_append(&from->declarations, "  r%u: {%s%s", from->resources.count, shapes[wanted],
              made.is_temporary ? ", fallback: 1" : roles[test_random(&from->seed, 4)]);
    if (wanted != BUFFER)
        tw_append(&from->declarations, ", size: %s", sizes[test_random(&from->seed, 4)]);
    if (wanted != BUFFER && chance(from, 30)) {
        made.part = chance(from, 50) ? "mip" : "layer";
        tw_append(&from->declarations, ", %ss: 3", made.part);
    }
    tw_append(&from->declarations, "}\n");
    *TW_PUSH(from->arena, &from->resources) = made;
    return from->resources.count - 1;
}

// One that the pass doesn't list yet, or TW_NONE.
static uint32_t earlier_resource(generator *from) {
    const uint32_t count = from->resources.count;
    if (!count)
        return TW_NONE;
    const uint32_t index =
        count - 1 - test_random(&from->seed, count < RECENT || chance(from, 30) ? count : RECENT);
    return from->resources.items[index].user > from->pass ? TW_NONE : index;
}

static const char *name_use(generator *from, uint32_t index, bool one_part) {
    resource *used = &from->resources.items[index];
    used->user = from->pass + 1;
    if (!*used->part || !one_part)
        return tw_format(from->arena, "r%u", index);
    return tw_format(from->arena, "r%u.%s%u", index, used->part, test_random(&from->seed, 3));
}

static void add_inputs(generator *from, uint32_t count) {
    tw_text images = {from->arena}, buffers = {from->arena};
    while (count--) {
        const uint32_t index = earlier_resource(from);
        if (index == TW_NONE)
            continue;
        const resource *input = &from->resources.items[index];
        tw_text *list = input->kind == BUFFER ? &buffers : &images;
        const bool previous = input->is_temporary && !*input->part && chance(from, 15);
        tw_append(list, "%s%s%s", list->size ? ", " : "", name_use(from, index, chance(from, 40)),
                  previous ? ".previous" : "");
    }
    static const char *const keys[] = {"storage_read", "uniforms", "indirect"};
    if (images.size)
        tw_append(&from->passes, ", sample: [%s]", images.data);
    if (buffers.size)
        tw_append(&from->passes, ", %s: [%s]", keys[test_random(&from->seed, 3)], buffers.data);
}

static const char *name_output(generator *from, kind wanted) {
    uint32_t index = chance(from, 50) ? earlier_resource(from) : TW_NONE;
    if (index == TW_NONE || from->resources.items[index].kind != wanted)
        index = add_resource(from, wanted);
    return name_use(from, index, true);
}

static void add_pass(generator *from, bool async) {
    tw_text *text = &from->passes;
    tw_append(text, "  - {name: p%u%s, keep: true", from->pass,
              from->pass == 4 ? "_$i, repeat: {i: 2}, turns: n" : "");
    add_inputs(from, test_random(&from->seed, 4));
    if (chance(from, 50)) {
        static const char *const extents[] = {"", ", covers: true", ", clear: true"};
        const char *output = name_output(from, chance(from, 40) ? BUFFER : IMAGE);
        const char *extent = extents[test_random(&from->seed, 3)];
        tw_append(text, ", kind: compute, storage_write: [%s]%s%s", output, extent,
                  chance(from, 85) && async ? ", queue: async" : "");
    } else if (chance(from, 30)) {
        tw_append(text, ", depth: %s", name_output(from, DEPTH));
    } else {
        tw_append(text, ", color: [%s]", name_output(from, IMAGE));
    }
    if (from->pass % 3 == 2)
        tw_append(text, ", skippable: true");
    else if (from->pass != 4 && chance(from, 20))
        tw_append(text, ", when: not o%u", test_random(&from->seed, RANDOM_OPTIONS));
    tw_append(text, "}\n");
}

const char *random_async_frame(uint64_t seed, bool async) {
    tw_arena *arena = test_arena();
    generator from = {arena, seed, .declarations = {arena}, .passes = {arena}};
    const uint32_t present_at = RANDOM_PASSES - 1 - test_random(&from.seed, 3);
    for (uint32_t i = 0; i < RANDOM_PASSES; i++) {
        add_pass(&from, async);
        from.pass++;
        if (i != present_at)
            continue;
        tw_append(&from.passes, "  - {name: show, color: [screen]");
        add_inputs(&from, 4);
        tw_append(&from.passes, "}\n");
    }
    return tw_format(arena,
                     "tilewright: 1\nscales: {scene: [0.75]}\n"
                     "options: {o0: [false, true], o1: [false, true]}\n"
                     "resources:\n  screen: {import: present}\n%spasses:\n%s",
                     from.declarations.data, from.passes.data);
}
