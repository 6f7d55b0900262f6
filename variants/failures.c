// One fault usually breaks many variants. It is reported once, with the keywords that matter.
#include "variants/builder.h"

#include <string.h>

#define MAX_FAILURES_OF_REQUEST 10

const tw_failure *tw_fail(tw_arena *arena, tw_location at, const char *hint, tw_severity severity,
                          const char *id, const char *format, ...) {
    (void)severity;
    va_list arguments;
    va_start(arguments, format);
    tw_failure failure = {at, id, tw_format_list(arena, format, arguments),
                          hint ? tw_format(arena, "%s", hint) : NULL};
    va_end(arguments);
    return tw_copy(arena, &failure, sizeof failure);
}

static bool same_failure(const tw_failure *a, const tw_failure *b) {
    return a && b && a->at.source == b->at.source && a->at.line == b->at.line &&
           !strcmp(a->text, b->text);
}

static uint32_t count_changed(const tw_shader *shader, const uint32_t *values) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        changed += values[i] != 0;
    return changed;
}

// Whether every variant with this partial setting fails.
static bool always_fails(const tw_selection *selection, const tw_failure *const *failures,
                         const uint32_t *setting) {
    for (uint32_t variant = 0; variant < selection->variants.count; variant++) {
        bool matches = !failures[variant];
        for (uint32_t i = 0; matches && i < selection->shader->keywords.count; i++)
            matches = setting[i] == TW_NONE || setting[i] == selection->variants.items[variant][i];
        if (matches)
            return false;
    }
    return true;
}

// Starts from the plainest variant with the failure, and drops each keyword that it can.
static const char *smallest_setting(tw_arena *arena, const tw_selection *selection,
                                    const tw_failure *const *failures, uint32_t first) {
    const tw_shader *shader = selection->shader;
    const uint32_t *plainest = selection->variants.items[first];
    for (uint32_t i = first; i < selection->variants.count; i++)
        if (same_failure(failures[i], failures[first]) &&
            count_changed(shader, selection->variants.items[i]) < count_changed(shader, plainest))
            plainest = selection->variants.items[i];
    uint32_t *setting = tw_copy(arena, plainest, shader->keywords.count * sizeof *setting);
    // A default may only hide the failure behind an earlier one, so those go first.
    for (uint32_t round = 0; round < 2; round++)
        for (uint32_t i = 0; i < shader->keywords.count; i++) {
            if ((plainest[i] != 0) != round)
                continue;
            setting[i] = TW_NONE;
            if (!always_fails(selection, failures, setting))
                setting[i] = plainest[i];
        }
    tw_text text = {arena};
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (setting[i] != TW_NONE)
            tw_append(&text, "%s%s=%s", text.size ? ", " : " with ", shader->keywords.items[i].name,
                      shader->keywords.items[i].values.items[setting[i]]);
    return tw_text_string(&text);
}

static bool is_new(tw_builder *builder, const tw_failure *failure) {
    tw_hash key = tw_hash_string(failure->text);
    tw_mix_string(&key, failure->at.source ? failure->at.source->path : NULL);
    tw_mix_number(&key, failure->at.line);
    return tw_table_add(&builder->arena, &builder->reported, key, failure);
}

static bool check_request(tw_builder *builder, const tw_request *request, tw_variant_check *check) {
    const tw_selection *selection = request->selection;
    tw_arena scratch = {0};
    const tw_failure **failures = TW_NEW(&scratch, const tw_failure *, selection->variants.count);
    bool passed = true;
    for (uint32_t i = 0; i < selection->variants.count; i++)
        for (const tw_instance *form = &request->instances[i]; form && !failures[i];
             form = form->twin)
            passed &= !(failures[i] = check(builder, request, form));
    uint32_t reports = 0;
    for (uint32_t i = 0; i < selection->variants.count && reports < MAX_FAILURES_OF_REQUEST; i++) {
        if (!failures[i] || !is_new(builder, failures[i]))
            continue;
        const char *setting = smallest_setting(&scratch, selection, failures, i);
        const char *context = "";
        if (*setting)
            context = tw_format(&scratch, " (shader '%s'%s)", selection->shader->name, setting);
        tw_report_hint(builder->diagnostics, failures[i]->at, failures[i]->hint, TW_ERROR,
                       failures[i]->id, "%s%s", failures[i]->text, context);
        reports++;
    }
    tw_arena_free(&scratch);
    return passed;
}

bool tw_check_requests(tw_builder *builder, tw_requests requests, tw_variant_check *check) {
    bool passed = true;
    for (uint32_t i = 0; i < requests.count; i++)
        passed &= check_request(builder, requests.items[i], check);
    return passed;
}
