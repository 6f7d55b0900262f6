// The driver's side of an audit, from Turnip's trace. The pack gives it only names and counts.
// Source of the fields: Mesa, src/freedreno/vulkan/tu_tracepoints.py.
#include "graph/format.h"
#include "support/names.h"
#include "tools/audit/audit.h"
#include "tools/audit/record.h"

#include <stdlib.h>
#include <string.h>

#define LABEL ": start_cmd_buffer_annotation: str="
#define REMARK "TU: warning: "

typedef struct draw_run {
    uint32_t pass, count;
    bool writes_depth;
} draw_run;

// The lines about one step.
typedef struct step_lines {
    const char *start, *end;
    const char *probed_end; // in the frame that has the probe
    bool disables_early_depth;
    TW_LIST(draw_run) draws;
    uint64_t area; // in pixels
    uint32_t layers, attachments_seen;
} step_lines;

typedef struct reader {
    tw_audit *audit;
    step_lines *steps;
    uint32_t step, attachment; // that the last label names; the second may be TW_NONE
    bool probing;
} reader;

// Of "name=value, ". NULL if it is missing or empty.
static const char *field(tw_arena *arena, const char *line, const char *name) {
    const char *key = tw_format(arena, " %s=", name), *value = strstr(line, key);
    size_t length = value ? strcspn(value += strlen(key), ",") : 0;
    return length ? tw_copy(arena, value, length) : NULL;
}

// 0 for none, which the driver gives as -1.
static uint32_t number(tw_arena *arena, const char *line, const char *name) {
    const char *value = field(arena, line, name);
    return value && *value != '-' ? (uint32_t)strtoul(value, NULL, 10) : 0;
}

static bool is_true(tw_arena *arena, const char *line, const char *name) {
    const char *value = field(arena, line, name);
    return value && !strcmp(value, "true");
}

static bool exists(const reader *r, uint32_t step, uint32_t attachment) {
    return step < r->audit->plan->steps.count &&
           (attachment == TW_NONE || attachment < r->audit->steps[step].packed->attachments.count);
}

// NOLINTBEGIN(cert-err34-c): the numbers are the recording's own, and are checked against the plan
static void read_own_line(reader *r, const char *line) {
    uint32_t step, index, value, other;
    if (sscanf(line, TW_LINE_DRAWS, &step, &index, &value, &other) == 4 &&
        exists(r, step, TW_NONE) && index < r->audit->steps[step].packed->passes.count)
        *TW_PUSH(r->audit->arena, &r->steps[step].draws) = (draw_run){index, value, other};
    if (sscanf(line, TW_LINE_LEFT_OUT, &step) == 1 && exists(r, step, TW_NONE))
        r->audit->steps[step].left_out = true;
    if (sscanf(line, TW_LINE_RENDERING, &step, &value) == 2 && exists(r, step, TW_NONE)) {
        r->audit->steps[step].is_rendering = true;
        r->audit->steps[step].has_local_read = value;
    }
    if (sscanf(line, TW_LINE_AREA, &step, &value, &other) == 3 && exists(r, step, TW_NONE))
        r->steps[step].area = (uint64_t)value * other;
    if (sscanf(line, TW_LINE_SIZE, &step, &index, &value, &other) == 4 && exists(r, step, index))
        r->audit->steps[step].image_extents[index] = (VkExtent2D){value, other};
    if (sscanf(line, TW_LINE_FORMAT, &step, &index, &value, &other) == 4 &&
        exists(r, step, index)) {
        const tw_format_info *format = tw_format_find((VkFormat)value);
        r->audit->steps[step].driver.attachments[index].format = format ? format->name : "unknown";
        r->steps[step].layers = other;
    }
}

static void read_label(reader *r, const char *label) {
    r->probing = sscanf(label, TW_LABEL_PROBE, &r->step) == 1;
    if (r->probing || sscanf(label, TW_LABEL_STEP, &r->step) == 1)
        r->attachment = TW_NONE;
    else if (sscanf(label, TW_LABEL_ATTACHMENT, &r->step, &r->attachment) != 2)
        r->step = TW_NONE;
}
// NOLINTEND(cert-err34-c)

// The last step may be followed by a render pass of the runtime's own, which paints the screen.
static void read_event(reader *r, const char *line) {
    step_lines *step = &r->steps[r->step];
    bool starts = strstr(line, ": start_render_pass:");
    if (r->attachment != TW_NONE) {
        const char *flags = starts ? field(r->audit->arena, line, "ubwc") : NULL;
        if (flags)
            r->audit->steps[r->step].driver.attachments[r->attachment].compressed =
                strchr(flags, 'y');
        step->attachments_seen += flags != NULL;
    } else if (r->probing) {
        if (strstr(line, ": end_render_pass:") && !step->probed_end)
            step->probed_end = line;
    } else if (starts && !step->start) {
        step->start = line;
    } else if (strstr(line, ": end_render_pass:") && !step->end) {
        step->end = line;
    } else if (strstr(line, ": start_disable_lrz:")) {
        step->disables_early_depth = true;
    }
}

// Draws count from 1. It gives the run of the draw, or the count of runs.
static uint32_t run_of_draw(const step_lines *lines, uint32_t draw) {
    uint32_t run = 0;
    for (uint32_t end = 0; run < lines->draws.count; run++)
        if (draw <= (end += lines->draws.items[run].count))
            break;
    return run;
}

// Notes the pass of a draw, and whether any from there on writes depth.
static void date_loss(const tw_audit *audit, const step_lines *lines, uint32_t draw,
                      tw_audited_step *step) {
    uint32_t run = draw ? run_of_draw(lines, draw) : lines->draws.count;
    if (run < lines->draws.count)
        step->driver.depth_pass =
            tw_audited_pass(audit, step->packed, lines->draws.items[run].pass);
    for (; run < lines->draws.count; run++)
        step->driver.depth_matters |= lines->draws.items[run].writes_depth;
}

// Where the driver gave no reason, a reason in the second frame can only be for the probe, which
// shows that early depth lasted through every draw that tests depth.
static void read_early_depth(const tw_audit *audit, const step_lines *lines,
                             tw_audited_step *step) {
    tw_arena *arena = audit->arena;
    tw_step_outcome *driver = &step->driver;
    const char *reason = field(arena, lines->end, "lrzDisableReason");
    bool kept = is_true(arena, lines->end, "lrz");
    if (!kept &&
        (reason || !lines->probed_end || !field(arena, lines->probed_end, "lrzDisableReason"))) {
        driver->early_depth = TW_EARLY_DEPTH_OFF;
        driver->depth_reason = reason;
        driver->depth_matters = true;
        // A clear is dated by the draw before it.
        bool cleared = reason && !strcmp(reason, "CmdClearAttachments");
        date_loss(audit, lines, number(arena, lines->end, "lrzDisabledAtDraw") + cleared, step);
        return;
    }
    driver->depth_reason = field(arena, lines->end, "lrzWriteDisableReason");
    date_loss(audit, lines, number(arena, lines->end, "lrzWriteDisabledAtDraw"), step);
    if (!kept && !driver->depth_matters)
        driver->early_depth = TW_EARLY_DEPTH_DROPPED;
    else
        driver->early_depth = driver->depth_reason ? TW_EARLY_DEPTH_FROZEN : TW_EARLY_DEPTH_ON;
}

static void read_render_pass(const tw_audit *audit, const step_lines *lines,
                             tw_audited_step *step) {
    tw_arena *arena = audit->arena;
    tw_step_outcome *driver = &step->driver;
    driver->on_tile = is_true(arena, lines->end, "tiledRender");
    if (driver->on_tile) {
        driver->bins = number(arena, lines->start, "numberOfBins");
        driver->bin_extent[0] = number(arena, lines->start, "binWidth");
        driver->bin_extent[1] = number(arena, lines->start, "binHeight");
    } else {
        driver->tile_reason = field(arena, lines->end, "tilingDisableReason");
    }
    uint64_t pixels = lines->area * lines->layers;
    driver->wraps_at = pixels * 256;
    driver->loaded = pixels * number(arena, lines->start, "loadCPP");
    driver->stored = pixels * number(arena, lines->start, "storeCPP");
    if (is_true(arena, lines->start, "hasDepth"))
        read_early_depth(audit, lines, step);
}

static const char *next_line(tw_arena *arena, const char **text) {
    size_t length = strcspn(*text, "\n");
    const char *line = tw_copy(arena, *text, length);
    *text += length + ((*text)[length] != '\0');
    return line;
}

// What it says of early depth is in the trace too.
static void read_remarks(tw_audit *audit, const char *errors) {
    while (*errors) {
        const char *line = next_line(audit->arena, &errors);
        if (strncmp(line, REMARK, strlen(REMARK)) != 0 || strstr(line, "LRZ"))
            continue;
        if (tw_strings_find(audit->log, line + strlen(REMARK)) == TW_NONE)
            *TW_PUSH(audit->arena, &audit->log) = line + strlen(REMARK);
    }
}

uint32_t tw_read_trace(tw_audit *audit, const char *output, const char *errors) {
    uint32_t count = audit->plan->steps.count;
    reader r = {audit, TW_NEW(audit->arena, step_lines, count), TW_NONE, TW_NONE};
    for (tw_audited_step *step = audit->steps; step < audit->steps + count; step++)
        step->driver.attachments =
            TW_NEW(audit->arena, tw_attachment_outcome, step->packed->attachments.count);
    while (*output) {
        const char *line = next_line(audit->arena, &output), *label = strstr(line, LABEL);
        if (label)
            read_label(&r, label + strlen(LABEL));
        else if (exists(&r, r.step, r.attachment))
            read_event(&r, line);
        read_own_line(&r, line);
    }
    read_remarks(audit, errors);
    for (uint32_t s = 0; s < count; s++) {
        const step_lines *lines = &r.steps[s];
        tw_audited_step *step = &audit->steps[s];
        if (step->left_out)
            continue;
        if (step->packed->kind == TW_PACKED_STEP_RASTER) {
            if (!lines->start || !lines->end || !lines->layers ||
                lines->attachments_seen != step->packed->attachments.count)
                return s;
            read_render_pass(audit, lines, step);
        } else if (lines->disables_early_depth) {
            step->driver.early_depth = TW_EARLY_DEPTH_OFF;
        }
    }
    return TW_NONE;
}
