// Counts through `repeat`. One over an image's mips gets a turn for every mip that an image can
// have, since resources are not known yet: gates.c drops the turns that are too many.
#include "graph/read/repeat.h"

#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/parameters.h"
#include "support/any_case.h"

#include <math.h>
#include <string.h>

// A counter's values.
typedef struct sequence {
    const tw_node *list; // or NULL for a range
    double first;
    uint32_t count;
    bool descends;
    const tw_node *image; // whose mips they are, or NULL
} sequence;

typedef struct repeater {
    tw_frame_builder *builder;
    const tw_node *counters;
    uint32_t named; // among the frame's repeats, or TW_NONE
    uint32_t fewer; // the turns that it runs fewer than are asked for
    const tw_influence *influence;
    tw_name_scopes turns;
} repeater;

static tw_node *with_text(tw_frame_builder *builder, const tw_node *like, const char *text) {
    tw_node node = {.kind = TW_NODE_SCALAR, .at = like->at, .text = text, .scope = like->scope};
    return tw_copy(&builder->scratch, &node, sizeof node);
}

// The image in "hiz.mips" or "hiz.last_mip"; or NULL.
static const tw_node *image_before(tw_frame_builder *builder, const tw_node *range,
                                   const char *text, const char *suffix) {
    const char *dot = strrchr(text, '.');
    if (!dot || tw_compare_any_case(dot, suffix) != 0)
        return NULL;
    return with_text(builder, range, tw_copy(&builder->scratch, text, (size_t)(dot - text)));
}

static bool parse_whole(const char *text, double *number) {
    return tw_parse_number(text, number) && *number == floor(*number);
}

// Unlike other ranges, it is empty if its number lies past the image's last mip.
static bool read_mips(const tw_node *image, const char *lowest, bool descends, sequence *values) {
    double least = 0;
    if (!parse_whole(lowest, &least) || least < 0)
        return false;
    *values =
        (sequence){NULL, descends ? TW_MOST_MIPS - 1 : least,
                   least < TW_MOST_MIPS ? TW_MOST_MIPS - (uint32_t)least : 0, descends, image};
    return true;
}

static bool read_numbers(const char *from, const char *to, sequence *values) {
    double first = 0, last = 0;
    if (!parse_whole(to, &last) || (from ? !parse_whole(from, &first) : last < 0))
        return false;
    double count = from ? fabs(last - first) + 1 : last;
    *values = (sequence){NULL, first, (uint32_t)fmin(count, TW_MAX_ENTRIES + 1), last < first};
    return true;
}

// A count from 0, or `first..last` in either direction.
static bool read_range(tw_frame_builder *builder, const tw_node *range, sequence *values) {
    const char *dots = strstr(range->text, "..");
    const char *to = dots ? dots + 2 : range->text;
    const char *from =
        dots ? tw_copy(&builder->scratch, range->text, (size_t)(dots - range->text)) : NULL;
    const tw_node *image = image_before(builder, range, to, dots ? ".last_mip" : ".mips");
    if (image)
        return read_mips(image, from ? from : "0", false, values);
    image = from ? image_before(builder, range, from, ".last_mip") : NULL;
    return image ? read_mips(image, to, true, values) : read_numbers(from, to, values);
}

static sequence read_sequence(tw_frame_builder *builder, const tw_node *range) {
    sequence values = {0};
    if (range->kind == TW_NODE_LIST)
        return (sequence){range, .count = tw_node_count(range)};
    if (!read_range(builder, range, &values))
        tw_report_expected(&builder->reader, range,
                           "a count, a range such as 1..4 or 1..IMAGE.last_mip, or a list");
    if (values.count <= TW_MAX_ENTRIES)
        return values;
    tw_report(builder->reader.diagnostics, range->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_ENTRIES,
              "turns of a repeat");
    return (sequence){0};
}

static const tw_node *value_at(tw_frame_builder *builder, const tw_node *range,
                               const sequence *values, uint32_t i) {
    if (values->list)
        return tw_node_item(values->list, i);
    double number = values->descends ? values->first - i : values->first + i;
    return with_text(builder, range, tw_format(builder->reader.arena, "%.15g", number + 0.0));
}

static tw_enclosure enclosure_of(const repeater *state, uint32_t counter, const sequence *values,
                                 uint32_t i, const tw_node *value) {
    double number = 0;
    bool is_whole = parse_whole(value->text, &number) && fabs(number) <= INT32_MAX;
    uint32_t turn = values->descends ? values->count - 1 - i : i;
    return (tw_enclosure){
        .counter = {state->counters->entries.items[counter].key->text,
                    is_whole ? (int32_t)number : (int32_t)i},
        .turn = counter ? TW_NONE : turn,
        .image = values->image,
        .has_gate = !counter && state->named != TW_NONE,
        .gate = {TW_GATE_TURN, state->named, turn + state->fewer},
    };
}

static void allow_turns(const repeater *state, uint32_t count) {
    tw_named_repeat *named = &state->builder->frame->repeats.items[state->named];
    if (named->most_turns < count + state->fewer)
        named->most_turns = count + state->fewer;
}

// Later counters run faster, and may depend on earlier ones.
static void add_turns(repeater *state, const tw_name_scope *scope, uint32_t index) {
    tw_frame_builder *builder = state->builder;
    if (index == state->counters->entries.count) {
        *TW_PUSH(&builder->scratch, &state->turns) = scope;
        return;
    }
    tw_node_entry counter = state->counters->entries.items[index];
    builder->influence = tw_unite(&builder->scratch, state->influence, scope->influence);
    const tw_node *range = tw_expand(builder, scope, counter.value);
    const tw_influence *influence = builder->influence;
    if (builder->stopped || !tw_check_identifier(&builder->reader, counter.key, "a counter"))
        return;
    sequence values = read_sequence(builder, range);
    if (!index && state->named != TW_NONE)
        allow_turns(state, values.image ? 0 : values.count);
    for (uint32_t i = 0; i < values.count && tw_spend(builder, range->at, 8); i++) {
        const tw_node *value = value_at(builder, range, &values, i);
        tw_name_scope *turn = tw_copy(&builder->scratch, scope, sizeof *scope);
        turn->parent = scope;
        turn->inclusion = NULL;
        turn->influence = builder->influence = influence;
        tw_add_parameter(builder, turn, (tw_parameter){counter.key->text, value});
        tw_enclose_scope(builder, turn, enclosure_of(state, index, &values, i, value));
        add_turns(state, turn, index + 1);
    }
}

// "lights", or "levels - 1". Like a resource's, the name has the prefix of the file that wrote it.
static void read_name(repeater *state, const tw_node *node) {
    tw_frame_builder *builder = state->builder;
    if (!node || node->kind == TW_NODE_NULL || !tw_read_text(&builder->reader, node, NULL))
        return;
    size_t length = strcspn(node->text, " ");
    const char *rest = node->text + length + strspn(node->text + length, " ");
    double fewer = 0;
    if (*rest && (*rest != '-' || !parse_whole(rest + 1 + strspn(rest + 1, " "), &fewer) ||
                  fewer < 0 || fewer > TW_MAX_ENTRIES)) {
        tw_report_expected(&builder->reader, node, "a name, or a name and a number, as in 'n - 1'");
        return;
    }
    const tw_node *bare = with_text(builder, node, tw_copy(&builder->scratch, node->text, length));
    double number = 0;
    if (tw_parse_number(bare->text, &number)) {
        tw_report_expected(&builder->reader, node, "a name; the most turns go under 'repeat'");
        return;
    }
    if (!tw_check_name(&builder->reader, bare, "a repeat"))
        return;
    const char *name = tw_format(builder->reader.arena, "%s%s",
                                 ((const tw_name_scope *)node->scope)->prefix, bare->text);
    state->fewer = (uint32_t)fewer;
    state->named = tw_names_find(&builder->repeat_names, name);
    if (state->named != TW_NONE)
        return;
    state->named = builder->frame->repeats.count;
    tw_names_set(&builder->scratch, &builder->repeat_names, name, state->named);
    *TW_PUSH(builder->reader.arena, &builder->frame->repeats) = (tw_named_repeat){name};
}

tw_name_scopes tw_repeat(tw_frame_builder *builder, const tw_name_scope *scope,
                         const tw_node *node) {
    const tw_node *counters = tw_node_get(node, "repeat"), *name = tw_node_get(node, "turns");
    repeater state = {builder, counters, TW_NONE};
    if (!counters) {
        if (name)
            tw_report_hint(builder->reader.diagnostics, name->at, TW_HINT_TURNS,
                           TW_MESSAGE_MISSING_KEY, "'turns'", "repeat");
        *TW_PUSH(&builder->scratch, &state.turns) = scope;
    } else if (counters->kind != TW_NODE_MAP || counters->entries.count > 8) {
        tw_report_expected(&builder->reader, counters, "up to 8 counters, as in {i: 1..4}");
    } else {
        read_name(&state, tw_expand(builder, scope, name));
        state.influence = builder->influence;
        add_turns(&state, scope, 0);
    }
    return state.turns;
}
