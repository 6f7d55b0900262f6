// What changed between two packs' reports.
#include "pack/messages.h"
#include "tools/report/report.h"

static const char *const measures[] = {"variants", "modules", "spirv_bytes", "pack_bytes"};

// `shader` is NULL for the whole pack. Either side is NULL for a shader that it lacks.
static void compare_figures(json_t *changes, const char *shader, const json_t *now,
                            const json_t *old) {
    for (size_t i = 0; i < TW_COUNT(measures); i++) {
        json_int_t before = tw_json_count(old, measures[i]),
                   after = tw_json_count(now, measures[i]);
        if (before == after)
            continue;
        json_t *change = json_pack("{ss? ss sI sI}", "shader", shader, "measure", measures[i],
                                   "old", before, "new", after);
        if (before)
            json_object_set_new(
                change, "growth",
                json_real(100.0 * ((double)after - (double)before) / (double)before));
        json_array_append_new(changes, change);
    }
}

// Keywords that are new, gone, or have more or fewer values: the usual cause of growth.
static void compare_keywords(json_t *changes, const char *shader, json_t *now, json_t *old) {
    json_t *either = json_object(), *keyword;
    const char *name;
    json_object_update(either, old);
    json_object_update(either, now);
    json_object_foreach(either, name, keyword) {
        json_int_t before =
            (json_int_t)json_array_size(json_object_get(json_object_get(old, name), "values"));
        json_int_t after =
            (json_int_t)json_array_size(json_object_get(json_object_get(now, name), "values"));
        if (before != after)
            json_array_append_new(changes,
                                  json_pack("{ss ss ss sI sI}", "shader", shader, "keyword", name,
                                            "measure", "values", "old", before, "new", after));
    }
    json_decref(either);
}

void tw_report_compare(json_t *report, json_t *old) {
    json_t *changes = json_array(), *shader;
    json_t *shaders = json_object_get(report, "shaders"),
           *old_shaders = json_object_get(old, "shaders");
    const char *name;
    compare_figures(changes, NULL, report, old);
    json_object_foreach(shaders, name, shader) {
        json_t *before = json_object_get(old_shaders, name);
        compare_figures(changes, name, shader, before);
        if (before)
            compare_keywords(changes, name, json_object_get(shader, "keywords"),
                             json_object_get(before, "keywords"));
    }
    json_object_foreach(old_shaders, name, shader) {
        if (!json_object_get(shaders, name))
            compare_figures(changes, name, NULL, shader);
    }
    json_object_set_new(report, "changes", changes);
}

void tw_report_check_growth(tw_arena *arena, tw_diagnostics *diagnostics, json_t *report,
                            double percent) {
    json_t *change;
    size_t index;
    json_array_foreach(json_object_get(report, "changes"), index, change) {
        const char *shader = tw_json_text(change, "shader"),
                   *measure = tw_json_text(change, "measure");
        const json_t *growth = json_object_get(change, "growth");
        // A new shader has no growth of its own, and counts through the pack's.
        if (growth ? json_real_value(growth) <= percent : *shader)
            continue;
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_PACK_GREW, measure,
                  *shader ? tw_format(arena, "shader '%s'", shader) : "the pack",
                  (long long)tw_json_count(change, "old"), (long long)tw_json_count(change, "new"),
                  percent);
    }
}
