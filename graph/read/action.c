// Reads what a pass does: its shaders, their keywords, `draw` and `dispatch`.
#include "graph/read/action.h"

#include "graph/read/color_state.h"
#include "graph/read/declarations.h"
#include "graph/read/defines.h"
#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/shader.h"
#include "graph/read/stages.h"
#include "graph/read/state.h"
#include "graph/read/uses.h"
#include "support/files.h"
#include "support/suggest.h"

#include <string.h>

// Passes that name one file share a shader. Two files that are written alike, in different folders,
// are told apart by the pass's name.
static uint32_t implicit_shader(tw_frame_builder *builder, const tw_pass *pass, const tw_node *file,
                                const char *function, tw_stage stage) {
    tw_arena *arena = builder->reader.arena;
    const char *path = tw_path_beside(arena, file->at.source->path, file->text);
    const char *key = tw_format(&builder->scratch, "%s:%s:%s", tw_stages[stage].key,
                                function ? function : "", path);
    uint32_t index = tw_names_find(&builder->implicit_shaders, key);
    if (index != TW_NONE)
        return index;
    index = builder->frame->shaders.count;
    tw_shader shader = {
        .name = tw_path_is_builtin(path) ? path : file->text, .at = file->at, .implicit = true};
    if (tw_names_find(&builder->implicit_names, shader.name) != TW_NONE)
        shader.name = tw_format(arena, "%s:%s", pass->name, shader.name);
    shader.paths[stage] = path;
    shader.entries[stage] = function;
    shader.paths_at[stage] = file->at;
    tw_names_set(&builder->scratch, &builder->implicit_shaders, key, index);
    tw_names_set(&builder->scratch, &builder->implicit_names, shader.name, index);
    *TW_PUSH(arena, &builder->frame->shaders) = shader;
    return index;
}

// Adds the shader that `name` names to the pass, which needs its `stage`. TW_NONE after an error.
static uint32_t add_shader(tw_frame_builder *builder, tw_pass *pass, const tw_node *name,
                           tw_stage stage, bool may_be_file) {
    const tw_reader *reader = &builder->reader;
    const bool is_file = may_be_file && name && name->kind == TW_NODE_MAP;
    const char *function = NULL;
    name = is_file ? tw_read_stage_file(reader, name, &function) : name;
    if (!tw_read_text(reader, name, NULL) || !name)
        return TW_NONE;
    const tw_declared_entry *entry =
        is_file ? NULL : tw_find_declaration(builder, TW_SHADERS, name->scope, name->text);
    uint32_t index = entry ? entry->index : TW_NONE;
    if (is_file || (!entry && may_be_file && strpbrk(name->text, "./")))
        index = implicit_shader(builder, pass, name, function, stage);
    if (index == TW_NONE) {
        tw_report_hint(reader->diagnostics, name->at,
                       tw_declaration_hint(builder, TW_SHADERS, name), TW_MESSAGE_UNKNOWN_SHADER,
                       name->text);
        return TW_NONE;
    }
    tw_check_shader_suits(builder, pass, &builder->frame->shaders.items[index], stage, name->at);
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        if (pass->shaders.items[i] == index)
            return index;
    *TW_PUSH(reader->arena, &pass->shaders) = index;
    return index;
}

// Gives the setting the keyword's own spelling. A value that an override has taken away gives way
// to the keyword's fallback, or to its one remaining value.
static void settle_keyword(const tw_reader *reader, const tw_keyword *keyword, tw_define *setting) {
    setting->value = tw_keyword_spelling(reader, keyword->kind, setting->value);
    if (tw_strings_find(keyword->values, setting->value) != TW_NONE)
        return;
    const char *hint = NULL;
    for (uint32_t i = 0; i < keyword->stripped.count; i++)
        if (!strcmp(keyword->stripped.items[i].value, setting->value))
            hint = tw_format(reader->arena, "the override '%s' strips it: declare a 'fallback'",
                             keyword->stripped.items[i].override);
    if (hint && (keyword->fallback != TW_NONE || keyword->values.count == 1))
        setting->value = keyword->values.items[keyword->values.count == 1 ? 0 : keyword->fallback];
    else
        tw_report_hint(reader->diagnostics, setting->at, hint, TW_MESSAGE_BAD_SETTING,
                       setting->value, keyword->name,
                       tw_strings_join(reader->arena, keyword->values));
}

static bool any_shader_has(tw_frame_builder *builder, const tw_define *setting) {
    const tw_declared_entries *shaders = &builder->tables[TW_SHADERS];
    bool found = !tw_spend(builder, setting->at, shaders->entries.count);
    for (uint32_t i = 0; i < shaders->entries.count && !found; i++)
        found =
            tw_node_find(tw_node_get(shaders->entries.items[i].node, "keywords"), setting->name);
    return found;
}

// False if no shader of the pass has the keyword. That is an error if it is `required`, or if it is
// no shader's at all and is nearly one of this pass's.
static bool check_keyword(tw_frame_builder *builder, const tw_pass *pass, tw_define *setting,
                          bool required) {
    tw_suggestion nearest = {setting->name};
    bool found = false;
    for (uint32_t i = 0; i < pass->shaders.count; i++) {
        const tw_shader *shader = &builder->frame->shaders.items[pass->shaders.items[i]];
        for (uint32_t j = 0; j < shader->keywords.count; j++) {
            if (!strcmp(shader->keywords.items[j].name, setting->name)) {
                settle_keyword(&builder->reader, &shader->keywords.items[j], setting);
                found = true;
            } else if (!found) {
                tw_suggest(&nearest, shader->keywords.items[j].name);
            }
        }
    }
    if (!found &&
        (required || (nearest.best && (!nearest.distance || !any_shader_has(builder, setting)))))
        tw_report_hint(builder->reader.diagnostics, setting->at,
                       tw_suggestion_hint(&builder->scratch, &nearest), TW_MESSAGE_UNKNOWN_KEYWORD,
                       pass->name, setting->name);
    return found;
}

static void read_keywords(tw_frame_builder *builder, const tw_pass *pass, const tw_node *node,
                          bool required, tw_defines *keywords) {
    tw_defines written = {0};
    tw_read_keyword_settings(&builder->reader, node, &written);
    for (uint32_t i = 0; i < written.count; i++) {
        if (!check_keyword(builder, pass, &written.items[i], required && pass->shaders.count) &&
            !required)
            continue;
        uint32_t j = 0;
        while (j < keywords->count && strcmp(keywords->items[j].name, written.items[i].name) != 0)
            j++;
        *(j < keywords->count ? &keywords->items[j] : TW_PUSH(builder->reader.arena, keywords)) =
            written.items[i];
    }
}

// A use's `defines` and `keywords` go over those of the passes in its file.
static void read_macros(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass) {
    tw_read_defines(&builder->reader, tw_node_get(entry->node, "defines"), &pass->defines);
    read_keywords(builder, pass, tw_node_get(entry->node, "keywords"), true, &pass->keywords);
    for (const tw_name_scope *scope = entry->scope; scope && !entry->shared;
         scope = scope->parent) {
        const tw_node *defines = tw_node_get(scope->inclusion, "defines");
        const tw_node *keywords = tw_node_get(scope->inclusion, "keywords");
        if (!tw_pay_for(builder, entry->at, defines) || !tw_pay_for(builder, entry->at, keywords))
            return;
        tw_read_defines(&builder->reader, defines, &pass->defines);
        read_keywords(builder, pass, keywords, false, &pass->keywords);
    }
}

static tw_sweep read_sweep(tw_frame_builder *builder, tw_pass *pass, const tw_node *node,
                           tw_sweep sweep) {
    const tw_reader *reader = &builder->reader;
    if (tw_node_get(node, "shader"))
        sweep.shader = add_shader(builder, pass, tw_node_get(node, "shader"), TW_VERTEX, false);
    sweep.keywords.items =
        tw_copy(reader->arena, sweep.keywords.items, sweep.keywords.capacity * sizeof(tw_define));
    read_keywords(builder, pass, tw_node_get(node, "keywords"), true, &sweep.keywords);
    sweep.state = tw_read_state(reader, tw_node_get(node, "state"), sweep.state);
    tw_read_color_states(builder, pass, node, &sweep.state);
    sweep.depth_write = tw_read_bool(reader, tw_node_get(node, "depth_write"), sweep.depth_write);
    return sweep;
}

// In a view, the main camera is the view's.
static const char *read_view(const tw_reader *reader, const tw_declared_entry *entry) {
    const tw_node *draw = tw_node_get(entry->node, "draw");
    const char *view = tw_read_text(reader, tw_node_get(entry->node, "view"), draw ? "main" : NULL);
    view = tw_read_text(reader, tw_node_get(draw, "view"), view);
    for (const tw_name_scope *scope = entry->scope; scope && !entry->shared; scope = scope->parent)
        if (!view || !strcmp(view, "main"))
            view = tw_read_text(reader, tw_node_get(scope->inclusion, "view"), view);
    return view;
}

static void read_draw(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass) {
    const tw_reader *reader = &builder->reader;
    const tw_node *node = tw_node_get(entry->node, "draw"), *sweeps = tw_node_get(node, "sweeps");
    if (!tw_node_is_word(node, "true"))
        tw_check_keys(reader, node, tw_draw_keys, "'draw'");
    tw_draw *draw = &pass->draw;
    draw->layers = tw_read_texts(reader, tw_node_get(node, "layers"));
    draw->sort = tw_read_word(reader, tw_node_get(node, "sort"), tw_sort_words, TW_SORT_STATE);
    bool writes_depth = tw_node_get(entry->node, "depth");
    tw_sweep common = {TW_NONE, .state = pass->state, .depth_write = writes_depth};
    common = read_sweep(builder, pass, node, common);
    size_t cost = 8 + common.keywords.count; // each sweep has its own copy
    for (uint32_t i = 0; i < tw_node_count(sweeps) && tw_spend(builder, sweeps->at, cost); i++) {
        tw_check_keys(reader, tw_node_item(sweeps, i), tw_sweep_keys, "a sweep");
        tw_sweep sweep = read_sweep(builder, pass, tw_node_item(sweeps, i), common);
        *TW_PUSH(reader->arena, &draw->sweeps) = sweep;
    }
    if (!draw->sweeps.count)
        *TW_PUSH(reader->arena, &draw->sweeps) = common;
    for (uint32_t i = 0; i < draw->sweeps.count; i++)
        if (draw->sweeps.items[i].depth_write && !writes_depth)
            tw_report(reader->diagnostics, node->at, TW_MESSAGE_MISSING_KEY,
                      "a pass with 'depth_write'", "depth");
}

static const tw_use *first_use(const tw_pass *pass, tw_use_kind kind) {
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].kind == kind)
            return &pass->uses.items[i];
    return NULL;
}

static void cover(tw_dispatch *dispatch, const tw_use *use) {
    dispatch->resource = use->resource;
    dispatch->mip = use->mip == TW_NONE ? 0 : use->mip;
}

static void read_dispatch(tw_frame_builder *builder, const tw_node *pass_node, tw_pass *pass) {
    const tw_reader *reader = &builder->reader;
    const tw_node *node = tw_node_get(pass_node, "dispatch");
    const tw_use *written = first_use(pass, TW_USE_STORAGE_WRITE);
    tw_dispatch *dispatch = &pass->dispatch;
    double number = 0;
    tw_use covered;
    if (first_use(pass, TW_USE_INDIRECT) && (!node || tw_node_is_word(node, "indirect"))) {
        dispatch->indirect = true;
    } else if (!node) {
        if (written)
            cover(dispatch, written);
        else if (!tw_node_count(tw_node_get(pass_node, "storage_write")))
            tw_report(reader->diagnostics, pass->at, TW_MESSAGE_MISSING_KEY,
                      "a compute pass with no 'storage_write'", "dispatch");
    } else if (node->kind == TW_NODE_SCALAR && !tw_parse_number(node->text, &number)) {
        if (tw_read_use(builder, pass, "covers", node, &covered))
            cover(dispatch, &covered);
    } else if (!tw_node_count(node) || tw_node_count(node) > 3) {
        tw_report_expected(reader, node, "up to three group counts, or a resource to cover");
    } else {
        for (uint32_t i = 0; i < tw_node_count(node); i++)
            dispatch->groups[i] = tw_read_integer(reader, tw_node_item(node, i), 1, 65535, 1);
    }
}

void tw_read_action(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass) {
    const tw_node *node = entry->node, *shaders = tw_node_get(node, "shaders");
    pass->dispatch = (tw_dispatch){.groups = {1, 1, 1}, .resource = TW_NONE};
    for (uint32_t i = 0; i < tw_node_count(shaders); i++)
        add_shader(builder, pass, tw_node_item(shaders, i),
                   pass->kind == TW_PASS_COMPUTE ? TW_COMPUTE : TW_VERTEX, false);
    if (pass->action == TW_ACTION_FULLSCREEN) {
        add_shader(builder, pass, tw_node_get(node, "fullscreen"), TW_FRAGMENT, true);
    } else if (pass->action == TW_ACTION_COMPUTE) {
        add_shader(builder, pass, tw_node_get(node, "compute"), TW_COMPUTE, true);
        read_dispatch(builder, node, pass);
    } else if (pass->action == TW_ACTION_DRAW) {
        read_draw(builder, entry, pass);
    }
    pass->view = read_view(&builder->reader, entry);
    read_macros(builder, entry, pass);
    tw_check_pass_macros(builder, pass);
}
