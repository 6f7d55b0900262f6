// Opening a pack, and telling what it contains.
#include "runtime/base/pack.h"

#include "runtime/base/requirements.h"

#include <stdio.h>
#include <string.h>

uint32_t tw_id(const char *name) {
    return name ? tw_packed_hash(name) : TW_NO_ID;
}

uint32_t tw_value_id(const char *value) {
    return value ? tw_packed_hash_value(value) : 0;
}

static void release(void *host, void *memory) {
    tw_rt_free(host, memory);
}

tw_result tw_rt_check_status(const tw_rt_host *host, tw_packed_status status, const char *message) {
    if (status == TW_PACKED_OK)
        return TW_RESULT_OK;
    if (status == TW_PACKED_NO_MEMORY)
        return tw_rt_fail(host, TW_RT_NO_HOST_MEMORY);
    const tw_result result =
        status == TW_PACKED_TOO_NEW ? TW_RESULT_NEWER_PACK : TW_RESULT_DAMAGED_PACK;
    return tw_rt_fail(host, result, TW_RT_BAD_PACK_TEXT, message);
}

static tw_result read_tables(tw_pack *pack, const tw_pack_desc *desc) {
    const tw_packed_open_options options = {{tw_rt_allocate_quietly, release, &pack->host}};
    char message[TW_PACKED_MESSAGE_SIZE];
    const tw_packed_status status =
        tw_packed_open(&pack->tables, desc->data, desc->size, &options, message);
    if (status != TW_PACKED_OK)
        memset(&pack->tables, 0, sizeof pack->tables);
    return tw_rt_check_status(&pack->host, status, message);
}

static bool allocate_views(tw_pack *pack) {
    return TW_RT_PACK_LIST(pack, value_names, values) && TW_RT_PACK_LIST(pack, options, options) &&
           TW_RT_PACK_LIST(pack, scales, scales) && TW_RT_PACK_LIST(pack, shaders, shaders) &&
           TW_RT_PACK_LIST(pack, keywords, keywords) &&
           TW_RT_PACK_LIST(pack, bindings, descriptors) && TW_RT_PACK_LIST(pack, inputs, inputs) &&
           TW_RT_PACK_LIST(pack, formats, formats);
}

static void describe_settings(tw_pack *pack) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->values.count; i++)
        pack->value_names[i] = tw_packed_text(tables, tables->values.items[i].name);
    for (uint32_t i = 0; i < tables->options.count; i++) {
        const tw_packed_option *option = &tables->options.items[i];
        pack->options[i] =
            (tw_option_info){tw_packed_text(tables, option->name), option->values.count,
                             pack->value_names + option->values.first};
    }
    for (uint32_t i = 0; i < tables->keywords.count; i++) {
        const tw_packed_keyword *keyword = &tables->keywords.items[i];
        pack->keywords[i] =
            (tw_keyword_info){tw_packed_text(tables, keyword->name), keyword->values.count,
                              pack->value_names + keyword->values.first};
    }
    for (uint32_t i = 0; i < tables->scales.count; i++) {
        const tw_packed_scale *scale = &tables->scales.items[i];
        const double value = (double)scale->value.numerator / scale->value.denominator;
        pack->scales[i] = (tw_scale_info){tw_packed_text(tables, scale->name), (float)value};
    }
}

static tw_binding_info describe_binding(const tw_packed *tables,
                                        const tw_packed_descriptor *descriptor) {
    tw_texel_kind texel = TW_TEXEL_FLOAT;
    if (descriptor->encoding == TW_PACKED_UINT)
        texel = TW_TEXEL_UINT;
    else if (descriptor->encoding == TW_PACKED_SINT)
        texel = TW_TEXEL_SINT;
    return (tw_binding_info){
        .name = tw_packed_text(tables, descriptor->name),
        .set = descriptor->set,
        .binding = descriptor->binding,
        .type = (VkDescriptorType)descriptor->type,
        .count = descriptor->count,
        .stages = descriptor->stages,
        .block_bytes = descriptor->bytes,
        .view_type = (VkImageViewType)descriptor->view_type,
        .texel = texel,
        .storage_format = (VkFormat)descriptor->format,
        .shadow = descriptor->shadow != 0,
        .multisampled = descriptor->multisampled != 0,
    };
}

static void describe_shaders(tw_pack *pack) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->shaders.count; i++) {
        const tw_packed_shader *shader = &tables->shaders.items[i];
        pack->shaders[i] = (tw_shader_info){
            .name = tw_packed_text(tables, shader->name),
            .keyword_count = shader->keywords.count,
            .binding_count = shader->descriptors.count,
            .input_count = shader->inputs.count,
            .push_constant_bytes = shader->push_constant_bytes,
            .push_constant_stages = shader->push_constant_stages,
        };
    }
    for (uint32_t i = 0; i < tables->programs.count; i++) {
        const tw_packed_program *program = &tables->programs.items[i];
        pack->shaders[program->shader].stages |= tw_packed_program_stages(tables, program);
    }
    for (uint32_t i = 0; i < tables->descriptors.count; i++)
        pack->bindings[i] = describe_binding(tables, &tables->descriptors.items[i]);
    for (uint32_t i = 0; i < tables->inputs.count; i++) {
        const tw_packed_input *input = &tables->inputs.items[i];
        pack->inputs[i] = (tw_input_info){tw_packed_text(tables, input->name), input->location,
                                          input->columns, (VkFormat)input->format};
    }
}

static tw_result fill_pack(tw_pack *pack, const tw_pack_desc *desc) {
    TW_RT_TRY(read_tables(pack, desc));
    if (!allocate_views(pack))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    describe_settings(pack);
    describe_shaders(pack);
    return tw_rt_list_requirements(pack);
}

tw_result tw_pack_open(const tw_pack_desc *desc, tw_pack **pack) {
    if (pack)
        *pack = NULL;
    tw_pack_desc ours;
    TW_RT_TRY(tw_rt_read_struct(NULL, &ours, sizeof ours, desc, "tw_pack_desc"));
    tw_rt_host host = {.on_message = ours.on_message, .user = ours.user};
    if (ours.allocator)
        host.allocator = *ours.allocator;
    if (!pack || (!ours.data && ours.size))
        return tw_rt_fail(&host, TW_RT_BAD_ARGUMENT, "tw_pack_open needs `data` and `pack`");

    tw_pack *made = tw_rt_allocate(&host, 1, sizeof *made);
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    made->host = host;
    const tw_result result = fill_pack(made, &ours);
    if (result == TW_RESULT_OK)
        *pack = made;
    else
        tw_pack_close(made);
    return result;
}

void tw_pack_close(tw_pack *pack) {
    if (!pack)
        return;
    const tw_rt_host host = pack->host;
    tw_packed_close(&pack->tables);
    void *const blocks[] = {
        pack->value_names,
        pack->options,
        pack->scales,
        pack->shaders,
        pack->keywords,
        pack->bindings,
        pack->inputs,
        pack->formats,
        pack->extensions,
        pack->features,
        pack->format_requirements,
        pack,
    };
    for (uint32_t i = 0; i < TW_RT_COUNT(blocks); i++)
        tw_rt_free(&host, blocks[i]);
}

uint32_t tw_pack_count(const tw_pack *pack, tw_id_kind kind) {
    if (!pack)
        return 0;
    switch (kind) {
    case TW_ID_PASS:
        return pack->tables.pass_names.count;
    case TW_ID_RESOURCE:
        return pack->tables.resource_names.count;
    case TW_ID_OPTION:
        return pack->tables.options.count;
    case TW_ID_SCALE:
        return pack->tables.scales.count;
    case TW_ID_SHADER:
        return pack->tables.shaders.count;
    case TW_ID_REPEAT:
        return pack->tables.repeats.count;
    default:
        return 0;
    }
}

// `index` is below the kind's count.
static tw_packed_name name_at(const tw_packed *tables, tw_id_kind kind, uint32_t index) {
    switch (kind) {
    case TW_ID_PASS:
        return tables->pass_names.items[index];
    case TW_ID_RESOURCE:
        return tables->resource_names.items[index];
    case TW_ID_OPTION:
        return (tw_packed_name){tables->options.items[index].id, tables->options.items[index].name};
    case TW_ID_SCALE:
        return (tw_packed_name){tables->scales.items[index].id, tables->scales.items[index].name};
    case TW_ID_REPEAT:
        return (tw_packed_name){tables->repeats.items[index].id, tables->repeats.items[index].name};
    default:
        return (tw_packed_name){tables->shaders.items[index].id, tables->shaders.items[index].name};
    }
}

uint32_t tw_pack_id(const tw_pack *pack, tw_id_kind kind, uint32_t index) {
    return index < tw_pack_count(pack, kind) ? name_at(&pack->tables, kind, index).id : TW_NO_ID;
}

uint32_t tw_rt_index_of(const tw_pack *pack, tw_id_kind kind, uint32_t id) {
    if (!pack)
        return TW_PACKED_NONE;
    if (kind == TW_ID_PASS)
        return tw_packed_find_pass_name(&pack->tables, id);
    if (kind == TW_ID_RESOURCE)
        return tw_packed_find_resource_name(&pack->tables, id);
    if (kind == TW_ID_SHADER)
        return tw_packed_find_shader(&pack->tables, id);
    for (uint32_t i = 0; i < tw_pack_count(pack, kind); i++) {
        if (name_at(&pack->tables, kind, i).id == id)
            return i;
    }
    return TW_PACKED_NONE;
}

tw_result tw_rt_require_id(const tw_rt_host *host, const tw_pack *pack, tw_id_kind kind,
                           uint32_t id, uint32_t *index) {
    static const char *const kinds[] = {
        [TW_ID_PASS] = "pass",   [TW_ID_RESOURCE] = "resource", [TW_ID_OPTION] = "option",
        [TW_ID_SCALE] = "scale", [TW_ID_SHADER] = "shader",     [TW_ID_REPEAT] = "repeat",
    };
    *index = tw_rt_index_of(pack, kind, id);
    if (*index != TW_PACKED_NONE)
        return TW_RESULT_OK;
    // An id can't be turned back into its name, so the message lists those that there are.
    char names[512] = " none";
    size_t length = 0;
    for (uint32_t i = 0; host && i < tw_pack_count(pack, kind) && length < sizeof names; i++)
        length +=
            (size_t)snprintf(names + length, sizeof names - length, i ? ", %s" : " %s",
                             tw_packed_text(&pack->tables, name_at(&pack->tables, kind, i).name));
    return tw_rt_fail(host, TW_RT_UNKNOWN_ID, kinds[kind], id, names,
                      length < sizeof names ? "" : "...");
}

const char *tw_pack_name(const tw_pack *pack, tw_id_kind kind, uint32_t id) {
    const uint32_t index = tw_rt_index_of(pack, kind, id);
    if (index == TW_PACKED_NONE)
        return NULL;
    return tw_packed_text(&pack->tables, name_at(&pack->tables, kind, index).name);
}

uint32_t tw_pack_find(const tw_pack *pack, tw_id_kind kind, const char *name) {
    const uint32_t id = tw_id(name);
    const char *found = tw_pack_name(pack, kind, id);
    return found && name && strcmp(found, name) == 0 ? id : TW_NO_ID;
}

const tw_option_info *tw_pack_option(const tw_pack *pack, tw_option_id option) {
    const uint32_t index = tw_rt_index_of(pack, TW_ID_OPTION, option);
    return index == TW_PACKED_NONE ? NULL : &pack->options[index];
}

const tw_scale_info *tw_pack_scale(const tw_pack *pack, tw_scale_id scale) {
    const uint32_t index = tw_rt_index_of(pack, TW_ID_SCALE, scale);
    return index == TW_PACKED_NONE ? NULL : &pack->scales[index];
}

uint32_t tw_pack_most_turns(const tw_pack *pack, tw_repeat_id repeat) {
    const uint32_t index = tw_rt_index_of(pack, TW_ID_REPEAT, repeat);
    return index == TW_PACKED_NONE ? 0 : pack->tables.repeats.items[index].most_turns;
}

const tw_shader_info *tw_pack_shader(const tw_pack *pack, tw_shader_id shader) {
    const uint32_t index = tw_rt_index_of(pack, TW_ID_SHADER, shader);
    return index == TW_PACKED_NONE ? NULL : &pack->shaders[index];
}

// An unknown shader has nothing.
static tw_packed_shader shader_of(const tw_pack *pack, tw_shader_id shader) {
    const uint32_t index = tw_rt_index_of(pack, TW_ID_SHADER, shader);
    return index == TW_PACKED_NONE ? (tw_packed_shader){0} : pack->tables.shaders.items[index];
}

const tw_keyword_info *tw_pack_keyword(const tw_pack *pack, tw_shader_id shader, uint32_t index) {
    const tw_packed_range range = shader_of(pack, shader).keywords;
    return index < range.count ? &pack->keywords[range.first + index] : NULL;
}

const tw_binding_info *tw_pack_binding(const tw_pack *pack, tw_shader_id shader, uint32_t index) {
    const tw_packed_range range = shader_of(pack, shader).descriptors;
    return index < range.count ? &pack->bindings[range.first + index] : NULL;
}

const tw_input_info *tw_pack_input(const tw_pack *pack, tw_shader_id shader, uint32_t index) {
    const tw_packed_range range = shader_of(pack, shader).inputs;
    return index < range.count ? &pack->inputs[range.first + index] : NULL;
}
