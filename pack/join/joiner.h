// The state of joining the pieces of one setting into a plan. It follows the compiler's rules, and
// compiler/model/work.h gives the meaning of what has the same name here.
#ifndef TW_PACK_JOIN_JOINER_H
#define TW_PACK_JOIN_JOINER_H

#include "pack/settings.h"

#include <setjmp.h>
#include <vulkan/vulkan_core.h>

#ifdef __GNUC__
#define TW_JOIN_NEVER_NULL __attribute__((returns_nonnull))
#else
#define TW_JOIN_NEVER_NULL
#endif

// NOLINTBEGIN(*-macro-parentheses)
#define TW_JOIN_LIST(type)        \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }
#define TW_JOIN_EACH(type, item, list) \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)
// NOLINTEND(*-macro-parentheses)

// Neither returns if there is no memory. New items are zero, unless the list was shortened.
#define TW_JOIN_NEW(joiner, type, count) ((type *)tw_join_allocate(joiner, count, sizeof(type)))
#define TW_JOIN_PUSH(joiner, list)                                                            \
    ((list)->items = tw_join_reserve(joiner, (list)->items, (list)->count, &(list)->capacity, \
                                     sizeof *(list)->items),                                  \
     &(list)->items[(list)->count++])

typedef TW_JOIN_LIST(uint32_t) tw_join_indices;

// An image or a buffer of the plan.
typedef struct tw_joined_resource {
    tw_packed_resource record;
    uint32_t origin; // in the pack's resources
    uint32_t first_cell, end_cell;
    bool leaves_tile;
} tw_joined_resource;

// One of the description's resources, as this setting has it.
typedef struct tw_joined_source {
    const tw_packed_plan *piece;       // NULL if it has none
    uint32_t made[TW_PACKED_PURPOSES]; // in the plan's resources, or none
} tw_joined_source;

typedef struct tw_joined_watchers {
    bool always;
    tw_join_indices passes;
} tw_joined_watchers;

// What a use does to one cell.
typedef struct tw_joined_touch {
    uint32_t cell, seen, left; // versions
    tw_joined_watchers watchers;
} tw_joined_touch;

typedef struct tw_joined_use {
    tw_packed_use record;
    tw_packed_use_traits traits;
    uint32_t source;    // in `resource_names`
    uint32_t resolves;  // the use, in its pass, that a resolve is of
    bool on_tile;       // an attachment, or a `read` that some piece has as an input
    bool sees_fallback; // in a cell that starts twice
    bool has_contents, keeps;
    TW_JOIN_LIST(tw_joined_touch) touches;
} tw_joined_use;

typedef struct tw_joined_pass {
    tw_packed_pass record;
    uint32_t piece, choice; // in the pack's plans: its first, and the one in use; or none
    uint32_t kind, samples, views;
    tw_packed_pass_traits traits;
    TW_JOIN_LIST(tw_joined_use) uses;
    TW_JOIN_LIST(tw_packed_gate) gates; // one on a mip has an index in `resource_names`
    tw_join_indices predecessors;
    TW_JOIN_LIST(tw_packed_pass) riders; // if it is a fusion's carrier
    bool removed, is_widened;
    uint32_t step, place; // and its place in that
} tw_joined_pass;

typedef struct tw_joined_cell {
    tw_part part;
    bool filled, drawn_over;
    bool starts_twice; // earlier passes see its fallback, and then it is drawn over
    // For the step that `stamp` stands for.
    uint32_t stamp, writer, sampler, attachment;
} tw_joined_cell;

typedef struct tw_joined_version {
    uint32_t writer, replaced;
    bool has_contents, is_result;
    tw_join_indices readers;
} tw_joined_version;

typedef struct tw_joined_attachment {
    tw_packed_attachment record; // with the `load` of a frame in which `within_area` holds
    tw_joined_pass *first_pass, *last_pass;
    tw_joined_use *first, *last;
    bool written, sampled, within_area;
} tw_joined_attachment;

typedef struct tw_joined_subpass {
    tw_packed_subpass record;
    TW_JOIN_LIST(tw_packed_reference) inputs, preserved;
} tw_joined_subpass;

typedef struct tw_joined_fixup {
    tw_packed_fixup record;
    const tw_joined_use *use;
    const tw_joined_watchers *watchers;
} tw_joined_fixup;

typedef TW_JOIN_LIST(tw_packed_command) tw_joined_commands;

typedef struct tw_joined_step {
    uint32_t index; // none while it is only being tried
    tw_join_indices passes;
    TW_JOIN_LIST(tw_joined_attachment) attachments;
    TW_JOIN_LIST(tw_joined_subpass) subpasses;
    TW_JOIN_LIST(tw_joined_fixup) fixups;
    TW_JOIN_LIST(tw_packed_dependency) dependencies[2];
    tw_joined_commands commands[2];
    uint64_t loaded, stored, resolved, reached; // bytes; the last by all that isn't attached
} tw_joined_step;

typedef struct tw_joiner {
    const tw_packed *pack;
    const tw_packed_joining *rules;
    struct tw_join_block *blocks;
    size_t bytes;
    uint64_t effort;
    jmp_buf escape;
    const char *fault; // after the jump: the rule that the pack breaks; NULL without memory

    uint32_t granted; // each tw_packed_premise that the plan may count on
    uint32_t trials;  // schedules that the present kind of rewrite may still try

    bool *unseen;              // by piece
    tw_joined_source *sources; // by resource name
    TW_JOIN_LIST(tw_joined_resource) resources;
    TW_JOIN_LIST(tw_joined_pass) passes; // in the order written
    TW_JOIN_LIST(tw_joined_cell) cells;
    TW_JOIN_LIST(tw_joined_version) versions; // version i is what cell i starts with
    uint32_t stamp;
    TW_JOIN_LIST(tw_joined_step) steps;
    uint64_t price, traffic; // of those; the first counts bins too
    tw_joined_commands end[2];
    uint32_t screen_formats[2], full_scales; // as in tw_packed_plan
    bool lines_up;                           // as in tw_packed_found_plan
} tw_joiner;

// What a joiner was before a trial.
typedef struct tw_join_mark {
    tw_joiner joiner;
    size_t used; // of its newest block
} tw_join_mark;

// Gives the joiner its own copy of the resources and the passes, which must be traced again.
tw_join_mark tw_join_branch(tw_joiner *joiner);

// Takes up the passes and steps of another state of itself, whose memory it still has.
void tw_join_resume(tw_joiner *joiner, const tw_joiner *state);

// Also frees all that was allocated since.
void tw_join_go_back(tw_joiner *joiner, const tw_join_mark *mark);

void *tw_join_allocate(tw_joiner *joiner, size_t count, size_t size) TW_JOIN_NEVER_NULL;
void *tw_join_reserve(tw_joiner *joiner, void *items, uint32_t count, uint32_t *capacity,
                      size_t size) TW_JOIN_NEVER_NULL;
void tw_join_free(tw_joiner *joiner);

// Gives up on a damaged pack.
_Noreturn void tw_join_fail(tw_joiner *joiner, const char *rule);

// Counts work, so that no pack takes long.
void tw_join_spend(tw_joiner *joiner, uint64_t effort);

static inline bool tw_use_has(const tw_joined_use *use, uint32_t flags) {
    return use->traits.flags & flags;
}

static inline bool tw_use_attaches(const tw_joined_use *use) {
    return use->record.kind <= TW_PACKED_USE_DEPTH_TEST;
}

static inline tw_packed_resource *tw_record_of(const tw_joiner *joiner, tw_part part) {
    return &joiner->resources.items[part.resource].record;
}

static inline const tw_packed_resource_traits *tw_traits_of(const tw_joiner *joiner, tw_part part) {
    return &joiner->pack->resource_traits.items[joiner->resources.items[part.resource].origin];
}

static inline tw_joined_pass *tw_pass_in(const tw_joiner *joiner, const tw_joined_step *step,
                                         uint32_t place) {
    return &joiner->passes.items[step->passes.items[place]];
}

static inline uint64_t tw_join_traffic(const tw_joined_step *step) {
    return step->loaded + step->stored + step->resolved + step->reached;
}

static inline bool tw_is_cache(const tw_packed_resource *resource) {
    return resource->role == TW_PACKED_ROLE_PERSISTENT || resource->role == TW_PACKED_ROLE_IMPORTED;
}

static inline tw_packed_scope tw_both_scopes(tw_packed_scope a, tw_packed_scope b) {
    return (tw_packed_scope){a.stages | b.stages, a.access | b.access};
}

#define TW_JOIN_WRITES                                                             \
    (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |           \
     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | \
     VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)

static inline tw_packed_scope tw_writes_of(tw_packed_scope scope) {
    return (tw_packed_scope){scope.stages, scope.access & TW_JOIN_WRITES};
}

bool tw_join_is_depth(const tw_joiner *joiner, tw_part part);

// At every extent of the output.
bool tw_join_same_size(const tw_joiner *joiner, tw_part a, tw_part b);

// At the summary's extent.
uint32_t tw_join_length(const tw_joiner *joiner, tw_part part, uint32_t axis);
uint32_t tw_join_mips(const tw_joiner *joiner, uint32_t resource);
uint64_t tw_join_bytes(const tw_joiner *joiner, tw_part part);

tw_part tw_join_whole(const tw_joiner *joiner, uint32_t resource);

// The resource of this purpose, made if it is new; none if the source's piece has no such record.
uint32_t tw_join_resource_for(tw_joiner *joiner, uint32_t source, tw_packed_purpose purpose);

// A temporary like another resource.
uint32_t tw_join_add_temporary(tw_joiner *joiner, uint32_t like, uint32_t name);

// Whether `gate` is open whenever the pass runs; whether `other` runs whenever it does.
bool tw_join_opens(const tw_joined_pass *pass, tw_packed_gate gate);
bool tw_join_implies(const tw_joined_pass *pass, const tw_joined_pass *other);

// For a use under `sample`, the use by which its pass writes the same texels; else NULL.
const tw_joined_use *tw_join_overwriter(const tw_joined_pass *pass, const tw_joined_use *sampled);

// The pass that a piece has alone.
const tw_packed_pass *tw_join_pass_of(tw_joiner *joiner, uint32_t piece);

// Has the pass resolve its use `index` into a resource.
void tw_join_add_resolve(tw_joiner *joiner, tw_joined_pass *pass, uint32_t index,
                         uint32_t resolved);

// The pass that wrote all that a traced use sees, or none.
uint32_t tw_join_writer_of(const tw_joiner *joiner, const tw_joined_use *use);

// Takes out the passes that are marked `removed`.
void tw_join_sweep(tw_joiner *joiner);

#endif
