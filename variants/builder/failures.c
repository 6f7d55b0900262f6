#include "variants/builder/failures.h"

#include <string.h>

#define MAX_FAILURES_OF_REQUEST 10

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

static bool is_new(tw_checker *checker, const tw_failure *failure) {
    tw_hash key = tw_hash_string(failure->text);
    tw_mix_string(&key, failure->at.source ? failure->at.source->path : NULL);
    tw_mix_number(&key, failure->at.line);
    return tw_table_add(checker->context->arena, &checker->reported, key, failure);
}

static bool check_request(tw_checker *checker, const tw_request *request, tw_variant_check *check) {
    const tw_selection *selection = request->selection;
    tw_arena scratch = {0};
    const tw_failure **failures = TW_NEW(&scratch, const tw_failure *, selection->variants.count);
    bool passed = true;
    for (uint32_t i = 0; i < selection->variants.count; i++)
        for (const tw_instance *form = &request->instances[i];
             form && !form->is_elsewhere && !failures[i]; form = form->other_alpha)
            passed &= !(failures[i] = check(checker, request, form));
    uint32_t reports = 0;
    for (uint32_t i = 0; i < selection->variants.count && reports < MAX_FAILURES_OF_REQUEST; i++) {
        if (!failures[i] || !is_new(checker, failures[i]))
            continue;
        const char *setting = smallest_setting(&scratch, selection, failures, i);
        const char *context = "";
        if (*setting)
            context = tw_format(&scratch, " (shader '%s'%s)", selection->shader->name, setting);
        tw_report_hint(checker->context->diagnostics, failures[i]->at, failures[i]->hint, TW_ERROR,
                       failures[i]->id, "%s%s", failures[i]->text, context);
        reports++;
    }
    tw_arena_free(&scratch);
    return passed;
}

bool tw_check_requests(tw_checker *checker, tw_requests requests, tw_variant_check *check) {
    bool passed = true;
    for (uint32_t i = 0; i < requests.count; i++)
        passed &= check_request(checker, requests.items[i], check);
    return passed;
}

bool tw_request_passes(tw_checker *checker, const tw_request *request, tw_variant_check *check) {
    for (uint32_t i = 0; i < request->selection->variants.count; i++)
        if (!request->instances[i].is_elsewhere && check(checker, request, &request->instances[i]))
            return false;
    return true;
}

// Alternatives come last, so no number that a caller holds changes.
bool tw_check_sets(tw_checker *checker, tw_requests *sets, tw_variant_check *check) {
    tw_requests required = {sets->items};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sets->count; i++) {
        tw_request *request = sets->items[i];
        required.count += !request->is_alternative;
        request->set =
            !request->is_alternative || tw_request_passes(checker, request, check) ? kept : TW_NONE;
        if (request->set != TW_NONE)
            sets->items[kept++] = request;
    }
    sets->count = kept;
    return tw_check_requests(checker, required, check);
}
