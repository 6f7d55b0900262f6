// The flags that set a pass's area, a resource's clear value and a dispatch's group counts.
#include "tools/run/values.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct numbers {
    double items[4];
    uint32_t count; // 0 if the text isn't such a list
} numbers;

// Up to four numbers with commas between them. Each may be a quotient, such as 1/3.
static numbers parse_numbers(const char *text) {
    numbers list = {0};
    for (char *end = NULL; list.count < TW_COUNT(list.items); text = end + 1) {
        double number = strtod(text, &end);
        if (end != text && *end == '/')
            number /= strtod(text = end + 1, &end);
        if (end == text || (*end && *end != ','))
            break;
        list.items[list.count++] = number;
        if (!*end)
            return list;
    }
    return (numbers){0};
}

static bool are_within(numbers list, double least, double most, bool whole) {
    for (uint32_t i = 0; i < list.count; i++)
        if (!(list.items[i] >= least && list.items[i] <= most) ||
            (whole && list.items[i] != floor(list.items[i])))
            return false;
    return true;
}

static bool is_in_fractions(const char *area) {
    return strpbrk(area, "./");
}

static bool is_area(const char *text) {
    numbers list = parse_numbers(text);
    if (is_in_fractions(text))
        return list.count == 4 && are_within(list, -FLT_MAX, FLT_MAX, false);
    return list.count == 4 && are_within(list, INT32_MIN, INT32_MAX, true) && list.items[2] >= 0 &&
           list.items[3] >= 0;
}

static bool is_clear(const char *text) {
    return parse_numbers(text).count;
}

static bool is_dispatch(const char *text) {
    numbers list = parse_numbers(text);
    return list.count && list.count <= 3 && are_within(list, 0, UINT32_MAX, true);
}

static bool check_flag(tw_invocation *call, const tw_run_setting_list *list,
                       bool is_valid(const char *), const char *expected) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (!is_valid(list->items[i].value)) {
            tw_usage_error(call, "%s, not '%s'", expected, list->items[i].value);
            return false;
        }
    }
    return true;
}

bool tw_check_value_flags(tw_invocation *call, const tw_run_settings *settings) {
    return check_flag(call, &settings->areas, is_area,
                      "--area takes x, y, a width and a height, as pixels or as fractions") &&
           check_flag(call, &settings->clears, is_clear, "--clear takes from 1 to 4 numbers") &&
           check_flag(call, &settings->dispatches, is_dispatch,
                      "--dispatch takes from 1 to 3 group counts");
}

static tw_result set_area(tw_graph *graph, uint32_t id, const char *text) {
    numbers list = parse_numbers(text);
    const double *area = list.items;
    if (is_in_fractions(text))
        return tw_graph_set_area_fraction(
            graph, id, (float[]){(float)area[0], (float)area[1], (float)area[2], (float)area[3]});
    return tw_graph_set_area(
        graph, id,
        &(VkRect2D){{(int32_t)area[0], (int32_t)area[1]}, {(uint32_t)area[2], (uint32_t)area[3]}});
}

static tw_result set_clear(tw_graph *graph, uint32_t id, const char *text) {
    numbers list = parse_numbers(text);
    return tw_graph_set_clear(graph, id, list.items, list.count);
}

static tw_result set_dispatch(tw_graph *graph, uint32_t id, const char *text) {
    numbers list = parse_numbers(text);
    uint32_t groups[3] = {1, 1, 1};
    for (uint32_t i = 0; i < list.count && i < TW_COUNT(groups); i++)
        groups[i] = (uint32_t)list.items[i];
    return tw_graph_set_dispatch(graph, id, groups);
}

static tw_result apply(const tw_run_setting_list *list, tw_graph *graph, uint32_t frame,
                       tw_result set(tw_graph *, uint32_t, const char *)) {
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < list->count && !result; i++) {
        const tw_run_setting *setting = &list->items[i];
        if (frame == (setting->frame == TW_NONE ? 0 : setting->frame))
            result = set(graph, tw_id(setting->name), setting->value);
    }
    return result;
}

tw_result tw_apply_value_flags(const tw_run_settings *settings, tw_graph *graph, uint32_t frame) {
    tw_result result = apply(&settings->areas, graph, frame, set_area);
    if (!result)
        result = apply(&settings->clears, graph, frame, set_clear);
    return result ? result : apply(&settings->dispatches, graph, frame, set_dispatch);
}
