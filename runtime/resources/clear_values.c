// The clear values that the application gives, in place of the description's.
#include "runtime/resources/clear_values.h"
#include "runtime/resources/gates.h"

#include <float.h>

static double channel_of(const tw_packed_clear_source *source, const tw_rt_given_clear *given,
                         uint32_t channel) {
    if (channel < given->count)
        return given->channels[channel];
    if (source->kind == TW_PACKED_CLEAR_DEPTH)
        return 0;
    return given->count == 1 ? given->channels[0] : given->count == 3;
}

static bool is_float(const tw_packed_clear_source *source, uint32_t channel) {
    return source->kind == TW_PACKED_CLEAR_FLOAT ||
           (source->kind == TW_PACKED_CLEAR_DEPTH && channel == 0);
}

static double limit_of(const tw_packed_clear_source *source, uint32_t channel, bool upper) {
    const VkClearColorValue limits = tw_rt_clear_value(upper ? source->most : source->least).color;
    switch (source->kind) {
    case TW_PACKED_CLEAR_FLOAT:
        return limits.float32[channel];
    case TW_PACKED_CLEAR_UINT:
        return limits.uint32[channel];
    case TW_PACKED_CLEAR_SINT:
        return limits.int32[channel];
    default:
        return upper * (channel ? 255 : 1);
    }
}

static uint32_t channel_count(const tw_packed_clear_source *source) {
    return source->kind == TW_PACKED_CLEAR_DEPTH ? 2 : 4;
}

tw_result tw_rt_check_clear(const tw_rt_build *build, const tw_packed_clear_source *source,
                            const tw_rt_given_clear *given) {
    const bool clamps = source->kind == TW_PACKED_CLEAR_FLOAT;
    for (uint32_t i = 0; i < channel_count(source); i++) {
        const double value = channel_of(source, given, i);
        const double least = clamps ? -FLT_MAX : limit_of(source, i, false);
        const double most = clamps ? FLT_MAX : limit_of(source, i, true);
        if (value >= least && value <= most &&
            (is_float(source, i) || value == (double)(int64_t)value))
            continue;
        const tw_packed *pack = build->pack;
        return tw_rt_fail(tw_rt_host_of(build->graph), TW_RT_BAD_CLEAR,
                          tw_packed_text(pack, pack->resource_names.items[source->name].name),
                          is_float(source, i) ? "" : "whole ", least, most, i, value);
    }
    return TW_RESULT_OK;
}

tw_packed_clear tw_rt_current_clear(const tw_rt_build *build, tw_packed_clear planned,
                                    uint32_t source) {
    const tw_packed_clear_source *rules =
        source ? &build->pack->clear_sources.items[source - 1] : NULL;
    if (!rules || !build->given_clears[rules->name].count)
        return planned;
    tw_packed_clear clear = {0};
    for (uint32_t i = 0; i < channel_count(rules); i++) {
        const double least = limit_of(rules, i, false), most = limit_of(rules, i, true);
        double value = channel_of(rules, &build->given_clears[rules->name], i);
        value = value < least ? least : value > most ? most : value;
        const float real = (float)value;
        if (is_float(rules, i))
            memcpy(&clear.words[i], &real, sizeof real);
        else
            clear.words[i] = (uint32_t)(int64_t)value;
    }
    return clear;
}

// A fix-up takes the place of the value that its pass would have started from.
static VkClearValue load_value(const tw_graph *graph, const tw_rt_step *step, uint32_t index) {
    const tw_rt_build *build = graph->build;
    const tw_packed_range fixups = step->packed->fixups;
    for (uint32_t i = 0; i < fixups.count; i++) {
        const tw_packed_fixup *fixup = TW_PACKED_AT(graph->plan->tables, fixups, fixups) + i;
        if (fixup->attachment == index && tw_rt_fixup_is_due(graph, step, fixup))
            return tw_rt_clear_value(tw_rt_current_clear(build, fixup->value, fixup->clear_source));
    }
    const tw_packed_attachment *attachment =
        TW_PACKED_AT(graph->plan->tables, attachments, step->packed->attachments) + index;
    return tw_rt_clear_value(
        tw_rt_current_clear(build, attachment->clear, attachment->clear_source));
}

void tw_rt_update_clears(const tw_graph *graph, tw_rt_step *step) {
    for (uint32_t i = 0; i < step->packed->attachments.count; i++) {
        const tw_packed_attachment *attachment =
            TW_PACKED_AT(graph->plan->tables, attachments, step->packed->attachments) + i;
        if (attachment->load != TW_PACKED_LOAD_CLEAR &&
            attachment->area_load != TW_PACKED_LOAD_CLEAR && !attachment->cleared_aspect)
            continue;
        const VkClearValue value = load_value(graph, step, i);
        if (memcmp(value.color.uint32, step->clears[i].color.uint32, sizeof value) != 0)
            step->views_stamp = 0;
        step->clears[i] = value;
    }
}
