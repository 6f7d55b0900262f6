#include "variants/builder/additions.h"

#include "support/suggest.h"
#include "variants/builder/messages.h"

#include <string.h>

typedef struct search {
    tw_arena *arena;
    tw_front_ends *front_ends;
    const tw_shader *shader;
    const tw_pass *pass; // or NULL
} search;

static bool mentions(const search *files, const char *name) {
    const tw_shader *shader = files->shader;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (!shader->paths[stage])
            continue;
        const tw_source_tree *tree = tw_load_stage(files->front_ends, shader, stage);
        // A name made by pasting starts with one that is written out.
        for (size_t length = strlen(name); tree && length; length = tree->pastes ? length - 1 : 0)
            if (tw_table_find(&tree->names, tw_hash_bytes(name, length)))
                return true;
        if (!tree || tree->irregular)
            return true;
    }
    const tw_pass *pass = files->pass;
    const tw_defines lists[] = {shader->defines, pass ? pass->defines : (tw_defines){0}};
    for (size_t list = 0; list < TW_COUNT(lists); list++)
        for (uint32_t i = 0; i < lists[list].count; i++)
            if (strstr(lists[list].items[i].value, name))
                return true;
    return false;
}

static bool has_effect(const search *files, const tw_addition *added) {
    const tw_shader *shader = files->shader;
    uint32_t index = 0;
    while (strcmp(shader->keywords.items[index].name, added->keyword) != 0)
        index++;
    const tw_keyword *keyword = &shader->keywords.items[index];
    if (added->value)
        return mentions(files, tw_format(files->arena, "%s_%s", keyword->name, added->value));
    for (uint32_t i = 0; i < shader->rules.count; i++)
        if (tw_expression_tests(shader->rules.items[i].expression, index))
            return true;
    if (keyword->kind != TW_KEYWORD_NAMED)
        return mentions(files, keyword->name);
    bool found = keyword->specialization && mentions(files, keyword->name);
    for (uint32_t i = 0; i < keyword->values.count + keyword->stripped.count && !found; i++)
        found = mentions(files,
                         tw_format(files->arena, "%s_%s", keyword->name,
                                   i < keyword->values.count
                                       ? keyword->values.items[i]
                                       : keyword->stripped.items[i - keyword->values.count].value));
    return found;
}

bool tw_check_additions(const tw_build_context *context, tw_front_ends *front_ends,
                        const tw_selection *selection) {
    const tw_shader *shader = selection->shader;
    search files = {context->arena, front_ends, shader, selection->pass};
    bool valid = true;
    for (uint32_t i = 0; i < shader->additions.count; i++) {
        const tw_addition *added = &shader->additions.items[i];
        if (has_effect(&files, added))
            continue;
        const char *hint =
            tw_suggestion_hint(context->arena, &(tw_suggestion){.best = added->nearest});
        tw_report_hint(
            context->diagnostics, added->at, hint ? hint : "correct its name, or leave it out",
            TW_MESSAGE_UNUSED_ADDITION, added->value ? added->value : added->keyword,
            added->value ? tw_format(context->arena, "a value of '%s'", added->keyword)
                         : tw_format(context->arena, "a keyword of shader '%s'", shader->name));
        valid = false;
    }
    return valid;
}
