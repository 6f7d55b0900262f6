// An audit: what a plan expects of each step, beside what Turnip did with it.
#ifndef TW_TOOLS_AUDIT_AUDIT_H
#define TW_TOOLS_AUDIT_AUDIT_H

#include "pack/settings.h"
#include "support/text.h"
#include "tools/drivers/mesa.h"

#include <tilewright/base.h>

typedef enum tw_early_depth {
    TW_EARLY_DEPTH_NONE, // the step has no depth
    TW_EARLY_DEPTH_ON,
    TW_EARLY_DEPTH_FROZEN,  // it is still tested, and no longer updated
    TW_EARLY_DEPTH_DROPPED, // it is on for every draw that tests depth, and then switched off
    TW_EARLY_DEPTH_OFF,
    TW_EARLY_DEPTH_OFF_AT_RUN_TIME, // the GPU switches it off, which no shim shows
    TW_EARLY_DEPTH_UNKNOWN,         // the plan's, unless tw_foresees_depth
} tw_early_depth;

typedef struct tw_attachment_outcome {
    const char *format;
    bool compressed;
    const char *reason; // the plan's, or NULL
    bool needs_warning; // the plan's: compression would save traffic, were it possible
    bool warned;        // the plan's
} tw_attachment_outcome;

// One side's account of a step. Reasons are NULL where it gives none.
typedef struct tw_step_outcome {
    bool on_tile;
    const char *tile_reason;
    uint32_t bins, bin_extent[2]; // zeros off the tile
    uint64_t loaded, stored;
    // The plan's: the part of those that is a separate stencil plane, which Turnip doesn't count.
    uint64_t stencil_loaded, stencil_stored;
    uint64_t spared; // the plan's: what `explain` counts as stored, and a rendering doesn't store
    // The driver's: its counts start again from 0 at this, which is 256 bytes a pixel.
    uint64_t wraps_at;

    tw_early_depth early_depth;
    const char *depth_pass, *depth_reason;
    bool depth_warned;  // the plan's
    bool depth_matters; // the driver's: some draw that was recorded is worse off

    tw_attachment_outcome *attachments;
} tw_step_outcome;

// X(NAME, field in JSON, label)
#define TW_AUDIT_TOPICS(X)                                \
    X(TW_TOPIC_TILE, "on_tile", "on tile")                \
    X(TW_TOPIC_BINS, "bins", "bins")                      \
    X(TW_TOPIC_LOADED, "loaded_bytes", "loaded")          \
    X(TW_TOPIC_STORED, "stored_bytes", "stored")          \
    X(TW_TOPIC_EARLY_DEPTH, "early_depth", "early depth") \
    X(TW_TOPIC_COMPRESSION, "compression", "uncompressed")

#define TW_TOPIC_NAME(name, field, label) name,
typedef enum tw_audit_topic { TW_AUDIT_TOPICS(TW_TOPIC_NAME) TW_TOPIC_COUNT } tw_audit_topic;
#undef TW_TOPIC_NAME

typedef struct tw_audited_step {
    const tw_packed_step *packed;
    VkExtent2D *image_extents; // of each attachment's whole image, as the runtime made it
    tw_step_outcome plan, driver;
    bool differs[TW_TOPIC_COUNT];
    bool left_out;                     // of the frame, so that neither side has an outcome
    bool is_rendering, has_local_read; // it was recorded without a render pass
} tw_audited_step;

typedef struct tw_audit {
    tw_arena *arena;
    const tw_packed *pack; // with the tables that the plan is in
    const tw_packed_plan *plan;
    const char *setting; // every option, as "ssao=true msaa=4"
    tw_backend backend;
    tw_mesa mesa;
    tw_audited_step *steps; // one for each of the plan's
    tw_strings log;         // the driver's other remarks on performance
    bool has_forecast;      // the pack is new enough to record what it warned of
    bool for_another_model; // so its plan and warnings follow that model's rules
    uint32_t disagreements; // steps that have any
} tw_audit;

// Fills in each step's `plan`, from the pack and the images' extents.
void tw_read_expectations(tw_audit *audit);

// Fills in each step's `driver`, from what a recording printed. Gives the first step that the trace
// lacks, or TW_NONE.
uint32_t tw_read_trace(tw_audit *audit, const char *output, const char *errors);

void tw_compare_outcomes(tw_audit *audit);

void tw_audit_as_text(const tw_audit *audit, tw_text *out);
void tw_audit_as_json(const tw_audit *audit, tw_text *out);

// A joined plan has no forecast of early depth, and no record of what was warned of.
static inline bool tw_is_joined(const tw_audit *audit) {
    return tw_packed_has_pieces(audit->pack);
}

// A forecast is for a render pass with subpasses.
static inline bool tw_foresees_depth(const tw_audit *audit, const tw_audited_step *step) {
    return !tw_is_joined(audit) && !step->has_local_read;
}

// With the areas as they are written.
static inline bool tw_is_loaded(const tw_packed_attachment *attachment) {
    return attachment->load == TW_PACKED_LOAD && !attachment->replaced_by;
}

static inline const char *tw_audited_pass(const tw_audit *audit, const tw_packed_step *step,
                                          uint32_t index) {
    const tw_packed *pack = audit->pack;
    uint32_t name = TW_PACKED_AT(pack, passes, step->passes)[index].name;
    return tw_packed_text(pack, pack->pass_names.items[name].name);
}

static inline const tw_packed_resource *tw_audited_resource(const tw_audit *audit, tw_part part) {
    return TW_PACKED_AT(audit->pack, resources, audit->plan->resources) + part.resource;
}

static inline const char *tw_audited_name(const tw_audit *audit, tw_part part) {
    const tw_packed *pack = audit->pack;
    return tw_packed_text(pack,
                          pack->resource_names.items[tw_audited_resource(audit, part)->name].name);
}

#endif
