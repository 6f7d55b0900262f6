// Barriers and subpass dependencies in words: Vulkan's names, in lower case and without prefixes.
#include "tools/explain/explain.h"

#include <ctype.h>

typedef struct named_value {
    uint32_t value;
    const char *name;
} named_value;

#define STAGE(name) \
    { VK_PIPELINE_STAGE_##name##_BIT, #name }
#define ACCESS(name) \
    { VK_ACCESS_##name##_BIT, #name }
#define LAYOUT(name) \
    { VK_IMAGE_LAYOUT_##name##_OPTIMAL, #name }

static const named_value stages[] = {
    STAGE(TOP_OF_PIPE),
    STAGE(DRAW_INDIRECT),
    STAGE(VERTEX_INPUT),
    STAGE(VERTEX_SHADER),
    STAGE(TESSELLATION_CONTROL_SHADER),
    STAGE(TESSELLATION_EVALUATION_SHADER),
    STAGE(GEOMETRY_SHADER),
    {VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT, "TASK_SHADER"},
    {VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT, "MESH_SHADER"},
    {VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR, "SHADING_RATE_ATTACHMENT"},
    {VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT, "FRAGMENT_DENSITY_PROCESS"},
    STAGE(EARLY_FRAGMENT_TESTS),
    STAGE(FRAGMENT_SHADER),
    STAGE(LATE_FRAGMENT_TESTS),
    STAGE(COLOR_ATTACHMENT_OUTPUT),
    STAGE(COMPUTE_SHADER),
    {VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR, "RAY_TRACING_SHADER"},
    STAGE(TRANSFER),
    {VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR, "ACCELERATION_STRUCTURE_BUILD"},
    STAGE(BOTTOM_OF_PIPE),
    STAGE(HOST),
    STAGE(ALL_GRAPHICS),
    STAGE(ALL_COMMANDS),
    {0},
};

static const named_value accesses[] = {
    ACCESS(INDIRECT_COMMAND_READ),
    ACCESS(INDEX_READ),
    ACCESS(VERTEX_ATTRIBUTE_READ),
    ACCESS(UNIFORM_READ),
    ACCESS(INPUT_ATTACHMENT_READ),
    ACCESS(SHADER_READ),
    ACCESS(SHADER_WRITE),
    ACCESS(COLOR_ATTACHMENT_READ),
    ACCESS(COLOR_ATTACHMENT_WRITE),
    ACCESS(DEPTH_STENCIL_ATTACHMENT_READ),
    ACCESS(DEPTH_STENCIL_ATTACHMENT_WRITE),
    ACCESS(TRANSFER_READ),
    ACCESS(TRANSFER_WRITE),
    {VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR, "ACCELERATION_STRUCTURE_READ"},
    {VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR, "ACCELERATION_STRUCTURE_WRITE"},
    {VK_ACCESS_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR, "SHADING_RATE_ATTACHMENT_READ"},
    {VK_ACCESS_FRAGMENT_DENSITY_MAP_READ_BIT_EXT, "FRAGMENT_DENSITY_MAP_READ"},
    ACCESS(HOST_READ),
    ACCESS(HOST_WRITE),
    ACCESS(MEMORY_READ),
    ACCESS(MEMORY_WRITE),
    {0},
};

static const named_value layouts[] = {
    {VK_IMAGE_LAYOUT_UNDEFINED, "undefined"},
    {VK_IMAGE_LAYOUT_GENERAL, "general"},
    LAYOUT(COLOR_ATTACHMENT),
    LAYOUT(DEPTH_STENCIL_ATTACHMENT),
    LAYOUT(DEPTH_STENCIL_READ_ONLY),
    LAYOUT(DEPTH_READ_ONLY_STENCIL_ATTACHMENT),
    LAYOUT(DEPTH_ATTACHMENT_STENCIL_READ_ONLY),
    LAYOUT(SHADER_READ_ONLY),
    LAYOUT(TRANSFER_SRC),
    LAYOUT(TRANSFER_DST),
    {VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR, "SHADING_RATE_ATTACHMENT"},
    {VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT, "FRAGMENT_DENSITY_MAP"},
    {TW_LAYOUT_OF_APPLICATION, "the application's"},
    {0},
};

static void append_name(tw_text *text, const char *name) {
    for (; *name; name++)
        tw_append(text, "%c", tolower((unsigned char)*name));
}

static void append_flags(tw_text *text, const named_value *table, uint32_t flags) {
    for (; table->name; table++) {
        if (!(flags & table->value))
            continue;
        append_name(text, table->name);
        flags &= ~table->value;
        tw_append(text, "%s", flags ? " + " : "");
    }
    if (flags)
        tw_append(text, "0x%x", flags);
}

static void append_layout(tw_text *text, VkImageLayout layout) {
    const named_value *row = layouts;
    while (row->name && row->value != (uint32_t)layout)
        row++;
    append_name(text, row->name ? row->name : tw_format(text->arena, "%d", (int)layout));
}

static void append_scope(tw_text *text, tw_scope scope) {
    append_flags(text, stages, scope.stages);
    tw_append(text, "%s", !scope.stages ? "nothing" : scope.access ? " (" : "");
    append_flags(text, accesses, scope.access);
    tw_append(text, "%s", scope.access ? ")" : "");
}

const char *tw_wait_text(tw_arena *arena, tw_scope before, tw_scope after) {
    tw_text text = {arena};
    append_scope(&text, before);
    tw_append(&text, " -> ");
    append_scope(&text, after);
    return text.data;
}

const char *tw_barrier_text(tw_arena *arena, const tw_command *barrier) {
    tw_text text = {arena};
    tw_append(&text, "%s", tw_wait_text(arena, barrier->before, barrier->after));
    if (barrier->old_layout != barrier->new_layout) {
        tw_append(&text, "; layout ");
        append_layout(&text, barrier->old_layout);
        tw_append(&text, " -> ");
        append_layout(&text, barrier->new_layout);
    }
    if (barrier->acquires)
        tw_append(&text, "; it also waits for whatever else used its memory");
    return text.data;
}
