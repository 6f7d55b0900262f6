// Packs what `report` and `audit` need and cannot work out from the other tables, as JSON.
#include "pack/write/forecast.h"
#include "pack/write/tables.h"
#include "support/files.h"
#include "support/names.h"
#include "support/paths.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_int_t capped(uint64_t number) {
    return number > INT64_MAX ? INT64_MAX : (json_int_t)number;
}

// The path as the description means it, so that the pack is the same in any folder.
static const char *from_description(const tw_description *description, const char *path) {
    const char *slash = strrchr(description->path, '/');
    size_t length = slash ? (size_t)(slash + 1 - description->path) : 0;
    return strncmp(path, description->path, length) ? path : path + length;
}

// Takes out each "./" and "folder/../".
static const char *without_detours(tw_arena *arena, const char *path) {
    char *plain = tw_format(arena, "%s", path), *end = plain, *floor = plain;
    for (size_t length; *path; path += length) {
        length = strcspn(path, "/") + (strchr(path, '/') != NULL);
        bool goes_up = !strncmp(path, "../", 3);
        if (goes_up && end > floor) {
            for (end--; end > floor && end[-1] != '/';)
                end--;
        } else if (strncmp(path, "./", 2) != 0) {
            end = (char *)memcpy(end, path, length) + length;
            floor = goes_up || tw_path_root_length(path) || *path == '<' ? end : floor;
        }
    }
    *end = '\0';
    return plain;
}

static json_t *describe_includes(tw_arena *arena, const char *file, tw_strings includes) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < includes.count; i++) {
        const char *path = includes.items[i];
        path = path[0] == '<' ? path : tw_path_beside(arena, file, path);
        json_array_append_new(list, json_string(without_detours(arena, path)));
    }
    return list;
}

// Adds those that count against a budget: not the ones that the platform strips whole.
static void gather_keywords(tw_arena *arena, const tw_shader *shader, tw_names *names) {
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_keyword *keyword = &shader->keywords.items[i];
        if (keyword->values.count > 1 || !keyword->stripped.count)
            tw_names_set(arena, names, keyword->name, i);
    }
}

// `gpu` is the platform's where the description names none.
static json_t *describe_gpu_limits(const tw_shader_budget *budget, const tw_platform *platform) {
    json_t *list = budget->on_gpu.count ? json_array() : NULL;
    for (uint32_t i = 0; i < budget->on_gpu.count; i++) {
        const tw_gpu_limit *given = &budget->on_gpu.items[i];
        json_array_append_new(list,
                              json_pack("{ss ss* sb sI}", "figure", given->figure, "gpu",
                                        given->gpu ? given->gpu : platform->gpu, "named",
                                        given->gpu != NULL, "limit", capped(given->limit.value)));
    }
    return list;
}

static json_t *describe_budget(const tw_shader_budget *budget, const tw_platform *platform,
                               const tw_names *keywords) {
    return json_pack("{sI sI sI sI sI so*}", "keywords", capped(budget->keywords.value), "variants",
                     capped(budget->variants.value), "bytes", capped(budget->bytes.value), "vgprs",
                     capped(budget->vgprs.value), "keywords_used", capped(keywords->indices.count),
                     "on_gpu", describe_gpu_limits(budget, platform));
}

// The rolled modules follow the build's own in the pack.
static json_t *describe_unrollings(const tw_build *build, const tw_built_shader *shader) {
    json_t *list = shader->unrollings.count ? json_array() : NULL;
    for (uint32_t i = 0; i < shader->unrollings.count; i++) {
        const tw_unrolling *entry = &shader->unrollings.items[i];
        json_t *note = json_pack("{ss}", "array", entry->array);
        if (entry->module != TW_NONE) {
            json_object_set_new(note, "module", json_integer(entry->module));
            json_object_set_new(note, "rolled", json_integer(build->modules.count + entry->rolled));
        }
        json_array_append_new(list, note);
    }
    return list;
}

// The values that overrides take away, each with its override's key.
static json_t *describe_stripped(const tw_shader *shader, const char *name) {
    json_t *stripped = json_object();
    for (uint32_t k = 0; k < shader->keywords.count; k++) {
        const tw_keyword *keyword = &shader->keywords.items[k];
        for (uint32_t i = 0; !strcmp(keyword->name, name) && i < keyword->stripped.count; i++)
            json_object_set_new(stripped, keyword->stripped.items[i].value,
                                json_string(keyword->stripped.items[i].override));
    }
    return stripped;
}

static json_t *describe_keyword(const tw_shader *shader, const tw_built_keyword *keyword) {
    return json_pack("{sI sI sI sI so}", "stages", capped(keyword->stages), "variants",
                     capped(keyword->variants_added), "modules", capped(keyword->modules_added),
                     "bytes", capped(keyword->bytes_added), "stripped",
                     describe_stripped(shader, keyword->name));
}

static json_t *describe_shader(tw_arena *arena, const tw_description *description,
                               const tw_built_shader *shader) {
    json_t *files = json_object(), *includes = json_object(), *keywords = json_array();
    for (uint32_t stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (!shader->paths[stage])
            continue;
        const char *file = from_description(description, shader->paths[stage]);
        json_object_set_new(files, tw_stages[stage].key, json_string(file));
        json_object_set_new(includes, tw_stages[stage].key,
                            describe_includes(arena, file, shader->includes[stage]));
    }
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        json_array_append_new(keywords,
                              describe_keyword(shader->declaration, &shader->keywords.items[i]));
    tw_names counted = {0};
    gather_keywords(arena, shader->declaration, &counted);
    const tw_variant_counts *counts = &shader->counts;
    return json_pack("{so so sI sI sI sI sI sI so so}", "files", files, "includes", includes,
                     "declared", capped(counts->declared), "possible", capped(counts->possible),
                     "after_rules", capped(counts->after_rules), "variants",
                     capped(counts->variants), "modules", capped(shader->modules.count),
                     "spirv_bytes", capped(shader->spirv_bytes), "budget",
                     describe_budget(&shader->declaration->budget, description->platform, &counted),
                     "keywords", keywords);
}

void tw_put_notes(tw_tables *tables, const tw_program *program, const tw_build *build) {
    const tw_description *description = program->description;
    json_t *shaders = json_object();
    tw_names counted = {0};
    for (uint32_t i = 0; i < build->shaders.count; i++) {
        const tw_built_shader *shader = &build->shaders.items[i];
        json_t *note = describe_shader(tables->arena, description, shader);
        json_object_set_new(note, "unroll", describe_unrollings(build, shader));
        json_object_set_new(shaders, shader->name, note);
        gather_keywords(tables->arena, shader->declaration, &counted);
    }
    json_t *notes = json_pack(
        "{so so}", "budget",
        describe_budget(&description->frames.items[0].pack_budget, description->platform, &counted),
        "shaders", shaders);
    if (build->rolled_modules.count)
        json_object_set_new(notes, "rolled_modules", json_integer(build->rolled_modules.count));
    json_object_set_new(notes, "adreno", tw_describe_forecast(tables->arena, program));
    char *text = json_dumps(notes, JSON_COMPACT);
    tw_append(&tables->bytes[TW_PACKED_NOTES], "%s", text);
    free(text);
    json_decref(notes);
}
