// After the chapters "Synchronization and Cache Control" and "Render Pass" of the Vulkan
// specification.
#include "compiler/check/synchronization.h"

#include <string.h>

// For TW_STAGES.
#define BIT_IF_GRAPHICS(number, key, shader_bit, pipeline_bit, bind_point) \
    ((bind_point) == VK_PIPELINE_BIND_POINT_GRAPHICS ? (pipeline_bit) : 0)
#define OR_IF_GRAPHICS(...) | BIT_IF_GRAPHICS(__VA_ARGS__)

#define RATE_STAGE VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
#define DENSITY_STAGE VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT
#define GRAPHICS_STAGES                                                                       \
    (VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |               \
     VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | \
     RATE_STAGE | DENSITY_STAGE |                                                             \
     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT TW_STAGES(OR_IF_GRAPHICS))
#define ALL_STAGES                                                                \
    (GRAPHICS_STAGES | TW_SHADER_PIPELINE_BITS | VK_PIPELINE_STAGE_TRANSFER_BIT | \
     VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR)
// Each of these is a pipeline by itself, after the read of its indirect command.
#define DISPATCHED_STAGES (TW_SHADER_PIPELINE_BITS & ~GRAPHICS_STAGES)
#define WRITES                                                                     \
    (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |           \
     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | \
     VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)

#define FRAGMENT_OPERATIONS                                                            \
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, \
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT

// The two graphics pipelines in logical order, which is not the order of their bits. A mesh stage
// is neither earlier nor later than a vertex stage, and nor is the read of a density map. Zeros
// mean nothing.
enum { PIPELINE_COUNT = 3, PIPELINE_LENGTH = 11 };
static const VkPipelineStageFlags pipelines[PIPELINE_COUNT][PIPELINE_LENGTH] = {
    {VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
     VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT,
     VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT, VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT,
     RATE_STAGE, FRAGMENT_OPERATIONS},
    {VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT,
     VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT, RATE_STAGE, FRAGMENT_OPERATIONS},
    {DENSITY_STAGE, FRAGMENT_OPERATIONS},
};

static bool includes(VkFlags set, VkFlags wanted) {
    return (set & wanted) == wanted;
}

// Access scopes hold only the stages that are named.
static VkPipelineStageFlags named(VkPipelineStageFlags stages) {
    if (stages & VK_PIPELINE_STAGE_ALL_COMMANDS_BIT)
        return ALL_STAGES;
    if (stages & VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT)
        stages |= GRAPHICS_STAGES;
    return stages & ALL_STAGES;
}

static VkPipelineStageFlags with_earlier(VkPipelineStageFlags stages) {
    if (stages & VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT)
        return ALL_STAGES;
    stages = named(stages);
    for (size_t kind = 0; kind < PIPELINE_COUNT; kind++) {
        VkPipelineStageFlags later = 0;
        for (size_t i = PIPELINE_LENGTH; i--;) {
            stages |= stages & later ? pipelines[kind][i] : 0;
            later |= pipelines[kind][i];
        }
    }
    if (stages & DISPATCHED_STAGES)
        stages |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    return stages;
}

static VkPipelineStageFlags with_later(VkPipelineStageFlags stages) {
    if (stages & VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT)
        return ALL_STAGES;
    stages = named(stages);
    if (stages & VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT)
        stages |= DISPATCHED_STAGES;
    for (size_t kind = 0; kind < PIPELINE_COUNT; kind++) {
        VkPipelineStageFlags earlier = 0;
        for (size_t i = 0; i < PIPELINE_LENGTH; i++) {
            stages |= stages & earlier ? pipelines[kind][i] : 0;
            earlier |= pipelines[kind][i];
        }
    }
    return stages;
}

static VkAccessFlags accesses(VkAccessFlags access) {
    if (access & VK_ACCESS_MEMORY_WRITE_BIT)
        access |= WRITES;
    if (access & VK_ACCESS_MEMORY_READ_BIT)
        access |= ~(VkAccessFlags)WRITES;
    return access;
}

// What lies between an earlier access and a later one.
typedef struct passage {
    tw_progress progress;
    VkPipelineStageFlags sees; // the later access's stages to which the earlier one is visible
} passage;

// Takes an access through one dependency. `direct` is its scope, if the dependency's first scope
// can hold the access itself; else only a chain of dependencies can reach it.
static passage pass_through(const tw_scope *direct, tw_progress progress, tw_scope before,
                            tw_scope after, VkAccessFlags later_access) {
    VkPipelineStageFlags waited = with_earlier(before.stages);
    bool chained = progress.precedes & waited;
    if (!chained && !(direct && direct->stages && includes(waited, direct->stages)))
        return (passage){0};
    bool available = (chained && progress.available) ||
                     (direct && includes(named(before.stages), direct->stages) &&
                      includes(accesses(before.access), direct->access & WRITES));
    bool visible = available && includes(accesses(after.access), later_access);
    return (passage){{with_later(after.stages), available}, visible ? named(after.stages) : 0};
}

static void join(passage *all, passage one) {
    all->progress.precedes |= one.progress.precedes;
    all->progress.available |= one.progress.available;
    all->sees |= one.sees;
}

// A render pass's own transition comes before the second scope of each dependency that leaves the
// subpass that had the old layout.
static passage through_dependency(tw_memory_access earlier, tw_progress progress,
                                  const tw_dependency *dependency, VkAccessFlags later_access) {
    bool direct = dependency->from == earlier.subpass;
    if (direct && earlier.kind == TW_ACCESS_TRANSITION)
        progress = (tw_progress){ALL_STAGES, true};
    return pass_through(direct ? &earlier.scope : NULL, progress, dependency->before,
                        dependency->after, later_access);
}

// From an earlier access into a subpass, along one dependency or, with `chains`, along any path.
// `outside` is how far an access from before the render pass had got as it began.
static passage into_subpass(const tw_pass_order *order, tw_memory_access earlier,
                            tw_progress outside, tw_memory_access later, bool chains) {
    uint32_t start = earlier.subpass == TW_NONE ? 0 : earlier.subpass + 1;
    passage reached = {outside};
    for (uint32_t s = chains ? start : later.subpass; s <= later.subpass; s++) {
        reached = (passage){outside};
        for (uint32_t i = 0; i < order->into[s].count; i++) {
            const tw_dependency *dependency = &order->into[s].items[i];
            if (dependency->from == s)
                continue;
            bool known = chains && dependency->from >= start;
            join(&reached,
                 through_dependency(earlier, known ? order->progress[dependency->from] : outside,
                                    dependency, later.scope.access));
        }
        order->progress[s] = reached.progress;
    }
    return reached;
}

// Within a subpass, attachment accesses keep their order, but for a `read` against drawing.
static bool ordered_in_subpass(tw_access_kind earlier, tw_access_kind later) {
    if (later == TW_ACCESS_MEMORY)
        return false;
    return earlier == TW_ACCESS_LOAD || later == TW_ACCESS_STORE || earlier == later;
}

typedef enum demand { EXECUTION, AVAILABILITY, VISIBILITY } demand;

// A later access without stages is a transition, which any dependency into its subpass precedes.
static bool meets(passage found, demand wanted, VkPipelineStageFlags stages) {
    if (wanted == VISIBILITY)
        return includes(found.sees, stages);
    return found.progress.precedes && includes(found.progress.precedes, stages) &&
           (wanted == EXECUTION || found.progress.available);
}

static bool is_ordered(const tw_pass_order *order, tw_memory_access earlier, passage outside,
                       tw_memory_access later, demand wanted) {
    VkPipelineStageFlags stages = named(later.scope.stages);
    if (meets(outside, wanted, stages))
        return true;
    if (later.subpass == TW_NONE)
        return false;
    // Subpass dependencies and barriers are by region, so they don't wait for a read at any pixel.
    if (earlier.kind == TW_ACCESS_MEMORY && earlier.subpass != TW_NONE)
        return later.kind == TW_ACCESS_STORE && order->closing &&
               meets(pass_through(&earlier.scope, outside.progress,
                                  order->closing[earlier.subpass].before,
                                  order->closing[earlier.subpass].after, later.scope.access),
                     wanted, stages);
    if (earlier.subpass == later.subpass)
        return ordered_in_subpass(earlier.kind, later.kind) ||
               meets(pass_through(&earlier.scope, outside.progress, order->barrier.before,
                                  order->barrier.after, later.scope.access),
                     wanted, stages);
    // Nearly always one dependency does it, which saves walking the subpasses between.
    join(&outside, into_subpass(order, earlier, outside.progress, later, false));
    if (meets(outside, wanted, stages))
        return true;
    tw_progress start = earlier.subpass == TW_NONE ? outside.progress : (tw_progress){0};
    join(&outside, into_subpass(order, earlier, start, later, true));
    return meets(outside, wanted, stages);
}

static bool follows_write(const tw_cell_state *cell, const tw_pass_order *order,
                          tw_memory_access access, demand wanted) {
    passage outside = {cell->write_progress};
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (includes(cell->visible[bit], access.scope.access))
            outside.sees |= 1u << bit;
    return !cell->written || is_ordered(order, cell->write, outside, access, wanted);
}

static bool follows_pass_reads(const tw_cell_state *cell, const tw_pass_order *order,
                               tw_memory_access access) {
    for (uint32_t i = 0; i < cell->pass_reads.count; i++)
        if (!is_ordered(order, cell->pass_reads.items[i], (passage){0}, access, EXECUTION))
            return false;
    return true;
}

static bool follows_reads(const tw_cell_state *cell, const tw_pass_order *order,
                          tw_memory_access access) {
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++) {
        tw_memory_access read = {TW_ACCESS_MEMORY, {1u << bit}, TW_NONE};
        if (cell->read_stages >> bit & 1 &&
            !is_ordered(order, read, (passage){{cell->read_precedes[bit]}}, access, EXECUTION))
            return false;
    }
    return follows_pass_reads(cell, order, access);
}

const char *tw_find_hazard(const tw_cell_state *cell, const tw_pass_order *order,
                           tw_memory_access access) {
    if (!(access.scope.access & WRITES))
        return follows_write(cell, order, access, VISIBILITY) ? NULL : "read after write";
    if (!follows_reads(cell, order, access))
        return "write after read";
    bool was_read = cell->read_stages || cell->pass_reads.count;
    return follows_write(cell, order, access, was_read ? AVAILABILITY : VISIBILITY)
               ? NULL
               : "write after write";
}

static void start_write(tw_cell_state *cell, tw_memory_access write) {
    cell->written = true;
    cell->write = write;
    cell->write_progress = (tw_progress){0};
    memset(cell->visible, 0, sizeof cell->visible);
    cell->read_stages = 0;
    cell->pass_reads.count = 0;
}

static void add_read_stages(tw_cell_state *cell, VkPipelineStageFlags stages) {
    cell->read_stages |= stages;
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (stages >> bit & 1)
            cell->read_precedes[bit] = 0;
}

void tw_record_access(tw_arena *arena, tw_cell_state *cell, tw_memory_access access) {
    access.scope.stages = named(access.scope.stages);
    if (access.scope.access & WRITES)
        start_write(cell, access);
    else if (access.subpass == TW_NONE)
        add_read_stages(cell, access.scope.stages);
    else
        *TW_PUSH(arena, &cell->pass_reads) = access;
}

static bool waits_for_read(const tw_cell_state *cell, uint32_t bit, VkPipelineStageFlags waited) {
    return (1u << bit | cell->read_precedes[bit]) & waited;
}

static passage write_through(const tw_cell_state *cell, tw_scope before, tw_scope after) {
    const tw_scope *direct = cell->write.kind == TW_ACCESS_TRANSITION ? NULL : &cell->write.scope;
    return pass_through(direct, cell->write_progress, before, after, 0);
}

bool tw_waits_for_all(const tw_cell_state *cell, tw_scope before) {
    VkPipelineStageFlags waited = with_earlier(before.stages);
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (cell->read_stages >> bit & 1 && !waits_for_read(cell, bit, waited))
            return false;
    return !cell->written || write_through(cell, before, (tw_scope){0}).progress.available;
}

static void make_visible(tw_cell_state *cell, tw_scope after) {
    VkPipelineStageFlags stages = named(after.stages);
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (stages >> bit & 1)
            cell->visible[bit] |= accesses(after.access);
}

void tw_apply_barrier(tw_cell_state *cell, tw_scope before, tw_scope after) {
    VkPipelineStageFlags waited = with_earlier(before.stages), held = with_later(after.stages);
    for (uint32_t bit = 0; bit < TW_STAGE_BITS; bit++)
        if (cell->read_stages >> bit & 1 && waits_for_read(cell, bit, waited))
            cell->read_precedes[bit] |= held;
    tw_progress progress = write_through(cell, before, after).progress;
    cell->write_progress.precedes |= progress.precedes;
    cell->write_progress.available |= progress.available;
    if (progress.available)
        make_visible(cell, after);
}

void tw_apply_transition(tw_cell_state *cell, tw_scope after) {
    start_write(cell, (tw_memory_access){TW_ACCESS_TRANSITION, {0}, TW_NONE});
    cell->write_progress = (tw_progress){with_later(after.stages), true};
    make_visible(cell, after);
}

bool tw_subpass_waits_for_all(const tw_cell_state *cell, const tw_pass_order *order,
                              uint32_t subpass) {
    tw_memory_access transition = {TW_ACCESS_TRANSITION, {0}, subpass};
    return follows_reads(cell, order, transition) &&
           follows_write(cell, order, transition, AVAILABILITY);
}

void tw_apply_subpass_transition(tw_cell_state *cell, uint32_t from) {
    start_write(cell, (tw_memory_access){TW_ACCESS_TRANSITION, {0}, from});
}

void tw_leave_render_pass(tw_cell_state *cell) {
    VkPipelineStageFlags stages = 0;
    for (uint32_t i = 0; i < cell->pass_reads.count; i++)
        stages |= cell->pass_reads.items[i].scope.stages;
    add_read_stages(cell, stages);
    cell->pass_reads.count = 0;
    // The reads were checked to follow a write in their render pass, so to follow them is enough.
    if (cell->written && cell->write.subpass != TW_NONE && cell->write.kind == TW_ACCESS_TRANSITION)
        cell->write_progress = (tw_progress){stages, true};
    cell->write.subpass = TW_NONE;
}
