// Makes a frame for each distinct setting of the options.
//
// A frame depends on the options only through the decisions made while reading it, and each
// decision depends only on those before. So they form a tree with frames as its leaves, and a
// setting needs reading only if it leaves the part of the tree that is known.
#include "graph/read/settings.h"

#include "graph/read/check.h"
#include "graph/read/clears.h"
#include "graph/read/compose.h"
#include "graph/read/conditions.h"
#include "graph/read/gates.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/pass.h"
#include "graph/read/placement.h"
#include "graph/read/resource.h"
#include "graph/read/shader.h"
#include "graph/read/size.h"
#include "graph/read/structures.h"
#include "support/text.h"

#define MAX_FAULTY_FRAMES 32
#define MAX_DECIDED 20000000

typedef struct branch {
    tw_decision decision; // its expression is NULL in a leaf
    struct branch *answers[2];
    uint32_t frame;
} branch;

typedef struct explorer {
    tw_description_files *sources;
    tw_description *description;
    tw_arena scratch;
    branch *tree;
    bool mentioned[TW_MAX_OPTIONS];
    uint32_t last_mentioned;
    uint32_t setting_count; // of the options mentioned so far
    uint32_t faulty_frames, passes;
    size_t decided;
} explorer;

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
    tw_trace_bottom_levels(builder);
}

static void mention(explorer *e, const tw_decision *decision, const tw_expression *expression) {
    if (!expression || tw_expression_evaluate(expression, decision->choices) != TW_UNKNOWN)
        return;
    // Only the options of a part that is still open can matter.
    for (; expression->op != TW_TEST; expression = expression->left) {
        mention(e, decision, expression->right);
        if (tw_expression_evaluate(expression->left, decision->choices) != TW_UNKNOWN)
            return;
    }
    uint32_t option = expression->variable;
    if (e->mentioned[option] || e->setting_count > TW_MAX_SETTINGS)
        return;
    e->mentioned[option] = true;
    e->last_mentioned = option;
    e->setting_count *= e->description->options.items[option].values.count;
}

static void grow_tree(explorer *e, const tw_frame_builder *builder, uint32_t frame) {
    branch **link = &e->tree;
    for (uint32_t i = 0; i < builder->decisions.count; i++) {
        const tw_decision *decision = &builder->decisions.items[i];
        if (!*link) {
            *link = TW_NEW(&e->scratch, branch, 1);
            (*link)->decision = *decision;
            mention(e, decision, decision->expression);
        }
        link = &(*link)->answers[decision->holds];
    }
    *link = TW_NEW(&e->scratch, branch, 1);
    (*link)->frame = frame;
}

static void report_explosion(const explorer *e, int limit, const char *unit) {
    const tw_option *option = &e->description->options.items[e->last_mentioned];
    tw_report_hint(e->sources->reader.diagnostics, option->at,
                   "join options that change together into one, such as a quality tier",
                   TW_MESSAGE_TOO_MANY_SETTINGS, option->name, limit, unit);
}

// As in "ssao=true, msaa=4", for the options that matter.
static const char *name_setting(tw_arena *arena, const tw_description *description,
                                const uint32_t *setting) {
    tw_text text = {arena};
    for (uint32_t i = 0; i < description->options.count; i++) {
        const tw_option *option = &description->options.items[i];
        if (option->stride)
            tw_append(&text, "%s%s=%s", text.size ? ", " : "", option->name,
                      option->values.items[setting[i]]);
    }
    return tw_text_string(&text);
}

// False if nothing more should be read. A fault alone doesn't stop it, since other settings may
// have others.
static bool add_frame(explorer *e, const uint32_t *setting) {
    tw_description *description = e->description;
    const tw_reader *reader = &e->sources->reader;
    uint32_t errors = reader->diagnostics->errors, listed = reader->diagnostics->list.count;
    uint32_t index = description->frames.count;
    tw_frame_builder builder = {.reader = *reader, .sources = e->sources, .setting = setting};
    builder.frame = TW_PUSH(reader->arena, &description->frames);
    *builder.frame = e->sources->common;
    build_frame(&builder);
    grow_tree(e, &builder, index);
    e->passes += builder.frame->passes.count;
    tw_arena_free(&builder.scratch);
    if (index)
        tw_diagnostics_add_context(
            reader->diagnostics, listed,
            tw_format(&e->scratch, "with %s", name_setting(&e->scratch, description, setting)));
    e->faulty_frames += reader->diagnostics->errors > errors;
    return !builder.stopped && e->faulty_frames < MAX_FAULTY_FRAMES;
}

// TW_NONE if nothing more should be read.
static uint32_t find_frame(explorer *e, const uint32_t *setting) {
    const branch *at = e->tree;
    while (at && at->decision.expression) {
        e->decided += at->decision.cost;
        at = at->answers[tw_decide(&at->decision, setting, e->description->options.count)];
    }
    if (e->decided > MAX_DECIDED || e->passes > TW_MAX_TOTAL_PASSES) {
        bool passes = e->passes > TW_MAX_TOTAL_PASSES;
        report_explosion(e, passes ? TW_MAX_TOTAL_PASSES : MAX_DECIDED,
                         passes ? "passes over all frames"
                                : "terms of conditions over all of them");
        return TW_NONE;
    }
    if (at)
        return at->frame;
    uint32_t index = e->description->frames.count;
    if (index == TW_MAX_FRAMES)
        report_explosion(e, TW_MAX_FRAMES, "distinct frames");
    return index < TW_MAX_FRAMES && add_frame(e, setting) ? index : TW_NONE;
}

static void decode_setting(const tw_description *description, uint32_t number, uint32_t *setting) {
    for (uint32_t i = 0; i < description->options.count; i++) {
        const tw_option *option = &description->options.items[i];
        setting[i] = option->stride ? number / option->stride % option->values.count : 0;
    }
}

// Goes through the settings of the options mentioned so far, until a frame mentions another.
static bool explore(explorer *e) {
    tw_description *description = e->description;
    uint32_t count = 1, setting[TW_MAX_OPTIONS];
    for (uint32_t i = 0; i < description->options.count; i++) {
        tw_option *option = &description->options.items[i];
        option->stride = e->mentioned[i] && option->values.count > 1 ? count : 0;
        count *= option->stride ? option->values.count : 1;
    }
    description->frame_of_setting.count = 0;
    for (uint32_t number = 0; number < count && count == e->setting_count; number++) {
        decode_setting(description, number, setting);
        uint32_t frame = find_frame(e, setting);
        if (frame == TW_NONE)
            return false;
        *TW_PUSH(e->sources->reader.arena, &description->frame_of_setting) = frame;
    }
    if (e->setting_count > TW_MAX_SETTINGS) {
        report_explosion(e, TW_MAX_SETTINGS, "settings");
        return false;
    }
    return count == e->setting_count || explore(e);
}

void tw_read_frames(tw_description_files *sources) {
    tw_description *description = sources->description;
    explorer e = {.sources = sources, .description = description, .setting_count = 1};
    bool explored = explore(&e);
    for (uint32_t i = 0; explored && i < description->frame_of_setting.count; i++) {
        tw_frame *frame = &description->frames.items[description->frame_of_setting.items[i]];
        uint32_t setting[TW_MAX_OPTIONS];
        decode_setting(description, i, setting);
        if (!frame->setting)
            frame->setting = name_setting(sources->reader.arena, description, setting);
    }
    tw_arena_free(&e.scratch);
}
