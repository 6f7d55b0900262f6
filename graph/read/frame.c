#include "graph/read/frame.h"

#include "graph/read/check.h"
#include "graph/read/clears.h"
#include "graph/read/compose.h"
#include "graph/read/gates.h"
#include "graph/read/pass.h"
#include "graph/read/placement.h"
#include "graph/read/resource.h"
#include "graph/read/reversed_depth.h"
#include "graph/read/shader.h"
#include "graph/read/size.h"
#include "graph/read/stages.h"
#include "graph/read/structures.h"
#include "graph/settings.h"

static void read_budget(tw_frame_builder *builder) {
    const tw_node *traffic = tw_node_get(builder->budget, "traffic");
    const tw_node *memory = tw_node_get(builder->budget, "memory");
    tw_frame *frame = builder->frame;
    tw_read_map(&builder->reader, builder->budget);
    if (traffic)
        frame->traffic_budget =
            (tw_limit){tw_read_bytes(&builder->reader, traffic, 0), traffic->at};
    if (memory)
        frame->memory_budget = (tw_limit){tw_read_bytes(&builder->reader, memory, 0), memory->at};
    frame->pack_budget = tw_read_shader_budget(&builder->reader, builder->budget);
}

static void build_frame(tw_frame_builder *builder) {
    tw_compose(builder);
    if (builder->stopped)
        return;
    tw_place_passes(builder);
    read_budget(builder);
    tw_read_resources(builder);
    tw_read_shaders(builder);
    tw_read_passes(builder);
    if (builder->stopped)
        return;
    tw_read_sizes(builder);
    tw_finish_resources(builder);
    tw_settle_cleared_aspects(builder);
    tw_settle_gates(builder);
    tw_check_frame(builder);
    tw_check_stages(builder);
    tw_trace_bottom_levels(builder);
}

tw_frame_builder tw_build_frame(tw_description_files *sources, tw_reader reader,
                                const uint32_t *setting) {
    const tw_description *description = sources->description;
    tw_frame_builder builder = {.reader = reader, .sources = sources};
    builder.frame = tw_copy(reader.arena, &sources->common, sizeof(tw_frame));
    builder.frame->values =
        tw_copy(reader.arena, setting, description->options.count * sizeof *setting);
    builder.frame->setting = tw_name_setting(reader.arena, description, setting, NULL);
    build_frame(&builder);
    return builder;
}

const tw_frame *tw_read_one_frame(void *context, tw_arena *arena, tw_diagnostics *diagnostics,
                                  const uint32_t *setting) {
    tw_description_files *sources = context;
    uint32_t errors = diagnostics->errors, listed = diagnostics->list.count;
    tw_reader reader = sources->reader;
    reader.arena = arena;
    reader.diagnostics = diagnostics;
    sources->nodes = 0;
    tw_frame_builder builder = tw_build_frame(sources, reader, setting);
    tw_arena_free(&builder.scratch);
    if (*builder.frame->setting)
        tw_diagnostics_add_context(diagnostics, listed,
                                   tw_format(arena, "with %s", builder.frame->setting));
    if (diagnostics->errors > errors)
        return NULL;
    tw_follow_reversed_depth(sources, builder.frame);
    return builder.frame;
}
