#include "graph/read/structures.h"

#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"

#include <string.h>

// Only the application knows a structure's size. This one makes it a buffer, and costs nothing.
#define NOMINAL_BYTES 4

void tw_read_structure(const tw_reader *reader, const tw_node *node, tw_resource *resource) {
    resource->level = tw_read_word(reader, tw_node_get(node, "acceleration_structure"),
                                   tw_level_words, TW_LEVEL_TOP);
    resource->bytes = NOMINAL_BYTES;
    resource->imported = resource->imported ? resource->imported : TW_IMPORT_KEEP;
    tw_forbid_keys(reader, node,
                   TW_KEYS("format", "channels", "encoding", "bits", "alpha_bits", "depth",
                           "stencil", "size", "sampler", "type", "samples", "mips", "layers",
                           "clear", "fallback", "export", "persistent", "bytes", "per",
                           "resizable"),
                   "an acceleration structure, which the application owns");
}

static bool lists(const tw_pass *pass, uint32_t resource) {
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].resource == resource)
            return true;
    return false;
}

// Only its rate maps come after these.
static uint32_t end_of_traces(const tw_pass *pass) {
    uint32_t end = pass->uses.count;
    while (end && pass->uses.items[end - 1].kind > TW_USE_TRACE)
        end--;
    return end;
}

// The stages that its `trace` states; 0 if one of its entries leaves them out.
static VkShaderStageFlags tracing_stages(const tw_pass *pass) {
    VkShaderStageFlags stages = 0;
    for (uint32_t i = end_of_traces(pass); i-- && pass->uses.items[i].kind == TW_USE_TRACE;) {
        if (!pass->uses.items[i].stages)
            return 0;
        stages |= pass->uses.items[i].stages;
    }
    return stages;
}

static void insert_use(tw_arena *arena, tw_pass *pass, uint32_t place, tw_use use) {
    *TW_PUSH(arena, &pass->uses) = use;
    tw_use *at = &pass->uses.items[place];
    memmove(at + 1, at, (pass->uses.count - 1 - place) * sizeof *at);
    *at = use;
}

static void add_to_tracers(tw_frame_builder *builder, tw_use use) {
    const tw_reader *reader = &builder->reader;
    tw_frame *frame = builder->frame;
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        tw_pass *pass = &frame->passes.items[i];
        const uint32_t end = end_of_traces(pass);
        const tw_use *last = end ? &pass->uses.items[end - 1] : NULL;
        if (!last || last->kind != TW_USE_TRACE || lists(pass, use.resource))
            continue;
        use.kind = TW_USE_TRACE;
        use.at = last->at;
        use.stages = tracing_stages(pass);
        if (pass->uses.count == TW_MAX_USES)
            tw_report(reader->diagnostics, pass->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_USES,
                      "uses of resources in a pass");
        else
            insert_use(reader->arena, pass, end, use);
    }
}

void tw_trace_bottom_levels(tw_frame_builder *builder) {
    const tw_frame *frame = builder->frame;
    bool *added = TW_NEW(&builder->scratch, bool, frame->resources.count);
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        for (uint32_t i = 0; i < frame->passes.items[p].uses.count; i++) {
            tw_use use = frame->passes.items[p].uses.items[i];
            if (use.kind != TW_USE_BUILD || added[use.resource] ||
                frame->resources.items[use.resource].level != TW_LEVEL_BOTTOM)
                continue;
            added[use.resource] = true;
            add_to_tracers(builder, use);
        }
    }
}
