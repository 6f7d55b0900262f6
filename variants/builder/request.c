#include "variants/builder/request.h"

#include "variants/builder/messages.h"
#include "variants/model/keywords.h"

#include <string.h>

static void mix_interface(tw_hash *key, const tw_pass_interface *interface) {
    uint32_t numbers[] = {interface->set,     interface->bindings.count, interface->outputs.count,
                          interface->samples, interface->views,          interface->is_widened,
                          interface->is_fused};
    tw_mix_bytes(key, numbers, sizeof numbers);
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        tw_mix_number(key, interface->outputs.items[i].format->format);
        tw_mix_number(key, interface->outputs.items[i].range);
    }
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        tw_mix_binding(key, &interface->bindings.items[i]);
}

tw_hash tw_request_key(const tw_selection *selection, const tw_pass_interface *interface) {
    tw_hash key = selection->key;
    if (interface)
        mix_interface(&key, interface);
    return key;
}

tw_request *tw_find_request(tw_request_table *table, tw_hash key, const tw_selection *selection,
                            const tw_pass_interface *interface) {
    tw_request *request = tw_table_find(&table->requests, key);
    if (!request) {
        request = tw_copy(table->context->arena, &(tw_request){selection, .set = TW_NONE},
                          sizeof *request);
        tw_table_add(table->context->arena, &table->requests, key, request);
    }
    // The interface of an earlier scan may have changed since.
    if (request->set == TW_NONE)
        request->interface = interface;
    return request;
}

static bool runs_stage(const tw_selection *selection, tw_stage stage) {
    const tw_pass *pass = selection->pass;
    if (pass && !(tw_possible_stages(pass) & tw_stages[stage].shader_bit))
        return false;
    return selection->shader->paths[stage] ||
           (stage == TW_VERTEX && pass && pass->action == TW_ACTION_FULLSCREEN);
}

static bool has_needed_stage(const tw_build_context *context, const tw_selection *selection) {
    const tw_pass *pass = selection->pass;
    if (!pass || pass->action == TW_ACTION_CALLBACK)
        return true;
    tw_stage needed = pass->kind == TW_PASS_COMPUTE          ? TW_COMPUTE
                      : pass->action == TW_ACTION_FULLSCREEN ? TW_FRAGMENT
                                                             : TW_VERTEX;
    if (!selection->shader->paths[needed])
        tw_report(context->diagnostics, pass->at, TW_MESSAGE_MISSING_STAGE, pass->name,
                  tw_stages[needed].key, selection->shader->name);
    return selection->shader->paths[needed];
}

tw_shader_use tw_use_of(const tw_request *request) {
    const tw_selection *selection = request->selection;
    return (tw_shader_use){selection->frame, selection->shader, selection->pass,
                           request->interface};
}

bool tw_prepare_request(tw_request_table *table, tw_request *request) {
    const tw_selection *selection = request->selection;
    if (request->instances)
        return true;
    tw_shader_use use = tw_use_of(request);
    bool valid = has_needed_stage(table->context, selection);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (!runs_stage(selection, stage))
            continue;
        request->inputs[stage] = tw_prepare_stage(table->front_ends, &use, stage);
        valid &= request->inputs[stage] != NULL;
        request->stages |= tw_stages[stage].shader_bit;
        if (!selection->shader->paths[stage])
            request->built_in |= tw_stages[stage].shader_bit;
    }
    if (!valid)
        return false;
    request->instances = TW_NEW(table->context->arena, tw_instance, selection->variants.count + 1);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        tw_varying_split split = tw_choose_split(stage, request->stages & ~request->built_in);
        for (uint32_t i = 0; request->inputs[stage] && i < selection->variants.count; i++)
            request->instances[i].units[stage] = tw_find_unit(table->units, request->inputs[stage],
                                                              selection->variants.items[i], split);
    }
    return true;
}

const tw_reflection *tw_instance_reflection(const tw_instance *instance, tw_stage stage) {
    return instance->units[stage] ? instance->units[stage]->parsed->reflection : NULL;
}

tw_linkage tw_linkage_of(const tw_request *request, const tw_instance *instance) {
    tw_linkage linkage = {request->selection->pass, request->interface,
                          &request->slots,          request->stages,
                          request->built_in,        .keeps_alpha = instance->keeps_alpha};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        linkage.reflections[stage] = tw_instance_reflection(instance, stage);
        linkage.live[stage] = instance->jobs[stage] ? instance->jobs[stage]->live : NULL;
    }
    return linkage;
}

static tw_slot_user slot_user_of(tw_arena *arena, tw_request *request) {
    tw_slot_user user = {&request->slots, request->stages};
    // The built-in vertex stage leaves location 0 to whatever the next stage calls its input.
    VkShaderStageFlags own = request->stages & ~request->built_in;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t i = 0;
             own & tw_stages[stage].shader_bit && i < request->selection->variants.count; i++)
            *TW_PUSH(arena, &user.reflections[stage]) =
                tw_instance_reflection(&request->instances[i], stage);
    return user;
}

void tw_assign_request_slots(tw_arena *arena, tw_requests requests) {
    tw_arena scratch = {0};
    tw_slot_user *users = TW_NEW(&scratch, tw_slot_user, requests.count + 1);
    for (uint32_t i = 0; i < requests.count; i++)
        users[i] = slot_user_of(&scratch, requests.items[i]);
    tw_assign_slots(arena, users, requests.count);
    tw_arena_free(&scratch);
}

tw_requests tw_requests_of(tw_arena *arena, tw_requests requests, const char *shader) {
    tw_requests found = {0};
    for (uint32_t i = 0; i < requests.count; i++)
        if (!strcmp(requests.items[i]->selection->shader->name, shader))
            *TW_PUSH(arena, &found) = requests.items[i];
    return found;
}
