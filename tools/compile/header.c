// The ids of the generated C header. Users' text reaches it only as parts of C names.
#include "tools/compile/header.h"

#include "support/sort.h"
#include "tools/compile/c_names.h"
#include "tools/compile/structs.h"

#include <ctype.h>
#include <string.h>

typedef struct definition {
    const char *name;
    uint32_t id;
} definition;

// The ids of one kind, as they are gathered.
typedef struct group {
    tw_arena *arena;
    const tw_packed *pack;
    TW_LIST(definition) definitions;
} group;

static const char *in_case(tw_arena *arena, const char *text, int (*convert)(int)) {
    char *name = tw_c_name(arena, text);
    for (char *at = name; *at; at++)
        *at = (char)convert((unsigned char)*at);
    return name;
}

static void add(group *ids, uint32_t id, tw_packed_string name) {
    if (name)
        *TW_PUSH(ids->arena, &ids->definitions) = (definition){tw_packed_text(ids->pack, name), id};
}

// Numbers and booleans are their own ids.
static void add_values(group *ids, tw_packed_string owner, tw_packed_range values) {
    for (uint32_t i = 0; i < values.count; i++) {
        const tw_packed_value *value = &TW_PACKED_AT(ids->pack, values, values)[i];
        const char *name = tw_packed_text(ids->pack, value->name);
        if (value->id == tw_packed_hash(name))
            *TW_PUSH(ids->arena, &ids->definitions) = (definition){
                tw_format(ids->arena, "%s_%s", tw_packed_text(ids->pack, owner), name), value->id};
    }
}

static int compare_definitions(const void *left, const void *right) {
    const definition *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

// Writes the group, each id once, and empties it.
static void append_group(tw_header *header, const char *kind, group *ids) {
    definition *items = ids->definitions.items;
    if (!ids->definitions.count)
        return;
    tw_stable_sort(items, ids->definitions.count, sizeof *items, compare_definitions);
    tw_append(&header->text, "\n");
    for (uint32_t i = 0; i < ids->definitions.count; i++) {
        if (i && !compare_definitions(&items[i - 1], &items[i]))
            continue;
        const char *name = in_case(
            ids->arena, tw_format(ids->arena, "%s_%s_%s", header->prefix, kind, items[i].name),
            toupper);
        tw_append(&header->text, "#define %s 0x%08Xu\n",
                  tw_take_name(ids->arena, &header->taken, name), items[i].id);
    }
    ids->definitions.count = 0;
}

static void append_names(tw_header *header, const char *kind, group *ids,
                         const tw_packed_name *names, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        add(ids, names[i].id, names[i].name);
    append_group(header, kind, ids);
}

static void append_ids(tw_header *header, const tw_packed *pack) {
    group ids = {header->text.arena, pack};
    append_names(header, "PASS", &ids, pack->pass_names.items, pack->pass_names.count);
    append_names(header, "RESOURCE", &ids, pack->resource_names.items, pack->resource_names.count);
    append_names(header, "LAYER", &ids, pack->layers.items, pack->layers.count);
    for (uint32_t i = 0; i < pack->passes.count; i++)
        add(&ids, pack->passes.items[i].view.id, pack->passes.items[i].view.name);
    append_group(header, "VIEW", &ids);
    for (uint32_t i = 0; i < pack->scales.count; i++)
        add(&ids, pack->scales.items[i].id, pack->scales.items[i].name);
    append_group(header, "SCALE", &ids);
    for (uint32_t i = 0; i < pack->repeats.count; i++)
        add(&ids, pack->repeats.items[i].id, pack->repeats.items[i].name);
    append_group(header, "REPEAT", &ids);
    for (uint32_t i = 0; i < pack->options.count; i++)
        add(&ids, pack->options.items[i].id, pack->options.items[i].name);
    append_group(header, "OPTION", &ids);
    for (uint32_t i = 0; i < pack->shaders.count; i++)
        add(&ids, pack->shaders.items[i].id, pack->shaders.items[i].name);
    append_group(header, "SHADER", &ids);
    for (uint32_t i = 0; i < pack->keywords.count; i++)
        add(&ids, pack->keywords.items[i].id, pack->keywords.items[i].name);
    append_group(header, "KEYWORD", &ids);
    for (uint32_t i = 0; i < pack->options.count; i++)
        add_values(&ids, pack->options.items[i].name, pack->options.items[i].values);
    for (uint32_t i = 0; i < pack->keywords.count; i++)
        add_values(&ids, pack->keywords.items[i].name, pack->keywords.items[i].values);
    append_group(header, "VALUE", &ids);
}

static void append_number(tw_header *header, const char *kind, const tw_built_shader *shader,
                          const char *name, uint32_t number) {
    tw_arena *arena = header->text.arena;
    name = tw_format(arena, "%s_%s_%s_%s", header->prefix, kind, shader->name, name);
    tw_append(&header->text, "#define %s %u\n",
              tw_take_name(arena, &header->taken, in_case(arena, name, toupper)), number);
}

static void append_layout(tw_header *header, const tw_built_shader *shader) {
    const tw_layout *layout = &shader->layout;
    if (layout->descriptors.count || layout->vertex_inputs.count)
        tw_append(&header->text, "\n");
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        const tw_descriptor *descriptor = &layout->descriptors.items[i];
        append_number(header, "SET", shader, descriptor->name, descriptor->set);
        append_number(header, "BINDING", shader, descriptor->name, descriptor->binding);
    }
    for (uint32_t i = 0; i < layout->vertex_inputs.count; i++)
        append_number(header, "LOCATION", shader, layout->vertex_inputs.items[i].name,
                      layout->vertex_inputs.items[i].location);
}

tw_text tw_make_header(tw_arena *arena, tw_diagnostics *diagnostics, const char *prefix,
                       const tw_packed *pack, const tw_build *build) {
    if (!isalpha((unsigned char)prefix[0]))
        prefix = tw_format(arena, "pack%s%s", prefix[0] ? "_" : "", prefix);
    tw_header header = {{arena}, in_case(arena, prefix, tolower), diagnostics};
    const char *guard = in_case(arena, tw_format(arena, "%s_tilewright_h", prefix), toupper);
    tw_append(&header.text,
              "// Written by `tilewright compile`. Ids are the same for every platform; layouts "
              "may differ.\n"
              "#ifndef %s\n#define %s\n\n"
              "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n",
              guard, guard);
    append_ids(&header, pack);
    for (uint32_t i = 0; i < build->shaders.count; i++)
        append_layout(&header, &build->shaders.items[i]);
    for (uint32_t i = 0; i < build->shaders.count; i++)
        tw_append_block_structs(&header, &build->shaders.items[i]);
    tw_append(&header.text, "\n#endif\n");
    return header.text;
}
