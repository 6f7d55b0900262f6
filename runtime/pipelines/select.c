// Finding a request's variant in one form of its pass.
#include "runtime/pipelines/select.h"

#include "runtime/base/setting_list.h"
#include "runtime/pipelines/usage.h"
#include "runtime/state/graph.h"

#include <stdio.h>

static const char *shader_name(const tw_packed *pack, uint32_t shader) {
    return tw_packed_text(pack, pack->shaders.items[shader].name);
}

static tw_result find_program_alone(const tw_rt_build *build, const tw_rt_request *request,
                                    const tw_rt_host *listener, tw_rt_selection *selection) {
    uint32_t shader;
    TW_RT_TRY(
        tw_rt_require_id(listener, build->public_pack, TW_ID_SHADER, request->shader, &shader));
    const uint32_t program = build->pack->shaders.items[shader].program;
    if (program == TW_PACKED_NONE)
        return tw_rt_fail(listener, TW_RT_SHADER_NEEDS_PASS, shader_name(build->pack, shader));
    selection->program = &build->pack->programs.items[program];
    return TW_RESULT_OK;
}

static bool fits(const tw_packed_alternative *alternative, const tw_rt_pass *pass) {
    for (uint32_t i = 0; i < TW_PACKED_MAX_COLORS; i++) {
        const VkFormat seen =
            pass->guest_formats[i] ? pass->guest_formats[i] : pass->color_formats[i];
        if (alternative->formats[i] && alternative->formats[i] != (uint32_t)seen)
            return false;
    }
    return true;
}

// The program that stands for a planned one, given the formats that the attachments really have.
static uint32_t for_real_formats(const tw_packed *pack, const tw_rt_pass *pass, uint32_t planned) {
    const tw_packed_pass_program *listed =
        TW_PACKED_AT(pack, pass_programs, pass->packed->programs);
    while (listed->program != planned)
        listed++;
    for (uint32_t i = 0; i < listed->alternatives.count; i++) {
        const tw_packed_alternative *other =
            TW_PACKED_AT(pack, alternatives, listed->alternatives) + i;
        if (fits(other, pass))
            return other->program;
    }
    return planned;
}

static tw_result find_program_in_pass(const tw_rt_build *build, const tw_rt_request *request,
                                      const tw_rt_host *listener, tw_rt_selection *selection) {
    const tw_packed *pack = build->pack;
    const tw_rt_pass *pass = selection->pass;
    const tw_packed_pass *packed = pass->packed;
    if (request->sweep >= tw_rt_max(packed->sweeps.count, 1))
        return tw_rt_fail(listener, TW_RT_NO_SUCH_SWEEP, pass->info.name, request->sweep);
    if (packed->sweeps.count)
        selection->sweep = TW_PACKED_AT(pack, sweeps, packed->sweeps) + request->sweep;

    uint32_t shader = selection->sweep ? selection->sweep->shader : TW_PACKED_NONE;
    if (shader == TW_PACKED_NONE) {
        const bool its_own = request->shader == TW_NO_ID && packed->programs.count == 1;
        TW_RT_TRY(tw_rt_require_id(listener, build->public_pack, TW_ID_SHADER,
                                   its_own ? pass->info.shaders[0] : request->shader, &shader));
    }
    const uint32_t program = tw_packed_find_program(pack, packed, shader);
    if (program == TW_PACKED_NONE)
        return tw_rt_fail(listener, TW_RT_SHADER_NOT_LISTED, pass->info.name,
                          shader_name(pack, shader));
    const uint32_t real = for_real_formats(pack, pass, program);
    if (real == TW_PACKED_NONE)
        return tw_rt_fail(listener, TW_RT_NO_PROGRAM_FOR_FORMAT, shader_name(pack, shader),
                          pass->info.name);
    selection->program = &pack->programs.items[real];
    return TW_RESULT_OK;
}

// The choice as the application wrote it; or else its ids.
static tw_rt_setting spell(tw_keyword_choice choice, const char *text) {
    tw_rt_setting setting;
    while (tw_rt_next_setting(&text, &setting)) {
        if (tw_id(setting.name) == choice.keyword && tw_value_id(setting.value) == choice.value)
            return setting;
    }
    snprintf(setting.name, sizeof setting.name, "0x%x", choice.keyword);
    snprintf(setting.value, sizeof setting.value, "0x%x", choice.value);
    return setting;
}

static tw_result apply_choice(const tw_packed *pack, tw_keyword_choice choice, bool may_lack,
                              tw_rt_look_up how, tw_rt_selection *selection) {
    const tw_packed_shader *shader = &pack->shaders.items[selection->program->shader];
    const char *name = tw_packed_text(pack, shader->name);
    const uint32_t index = tw_packed_find_keyword(pack, shader, choice.keyword);
    if (index == TW_PACKED_NONE) {
        if (may_lack)
            return TW_RESULT_OK;
        const tw_rt_setting written = spell(choice, how.keywords);
        return tw_rt_fail(how.listener, TW_RT_UNKNOWN_KEYWORD, name, written.name);
    }
    const tw_packed_keyword *keyword = TW_PACKED_AT(pack, keywords, shader->keywords) + index;
    selection->values[index] = tw_packed_find_value(pack, keyword->values, choice.value);
    if (selection->values[index] != TW_PACKED_NONE)
        return TW_RESULT_OK;
    const tw_rt_setting written = spell(choice, how.keywords);
    return tw_rt_fail(how.listener, TW_RT_UNKNOWN_KEYWORD_VALUE,
                      tw_packed_text(pack, keyword->name), name, written.value);
}

static tw_result apply_choices(const tw_packed *pack, const tw_rt_request *request,
                               tw_rt_look_up how, tw_rt_selection *selection) {
    const tw_packed_shader *shader = &pack->shaders.items[selection->program->shader];
    const tw_packed_sweep *sweep = selection->sweep;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        selection->values[i] = TW_PACKED_NONE;
    const bool replaced = sweep && sweep->shader != TW_PACKED_NONE && shader->id != request->shader;
    for (uint32_t i = 0; i < request->choice_count; i++)
        TW_RT_TRY(apply_choice(pack, request->choices[i], replaced, how, selection));
    for (uint32_t i = 0; sweep && i < sweep->choices.count; i++) {
        const tw_packed_choice *fixed = TW_PACKED_AT(pack, choices, sweep->choices) + i;
        TW_RT_TRY(apply_choice(pack, (tw_keyword_choice){fixed->keyword, fixed->value}, true, how,
                               selection));
    }
    return TW_RESULT_OK;
}

static tw_result find_variant(tw_rt_build *build, tw_rt_look_up how, tw_rt_selection *selection) {
    const tw_packed *pack = build->pack;
    uint32_t variant = tw_packed_find_variant(pack, selection->program, selection->values);
    if (how.record_usage)
        TW_RT_TRY(tw_rt_record_usage(build, selection));
    selection->fell_back = variant == TW_PACKED_NONE;
    if (variant == TW_PACKED_NONE) {
        char why[TW_PACKED_MESSAGE_SIZE];
        tw_packed_explain_miss(pack, selection->program, selection->values, why);
        variant = tw_packed_find_fallback(pack, selection->program, selection->values);
        if (how.listener) {
            tw_rt_acquire(&build->graph->device.lock);
            build->graph->missed_variants++;
            tw_rt_release(&build->graph->device.lock);
        }
        if (variant == TW_PACKED_NONE)
            return tw_rt_fail(how.listener, TW_RT_MISSING_VARIANT, why);
        tw_rt_fail(how.listener, TW_RT_FALLBACK_VARIANT, why);
        // Or the next build with this usage file would lose the fallback too.
        if (how.record_usage)
            TW_RT_TRY(tw_rt_record_usage(build, selection));
    }
    selection->variant = &pack->variants.items[variant];
    return TW_RESULT_OK;
}

tw_result tw_rt_select(tw_rt_build *build, const tw_rt_form *form, const tw_rt_request *request,
                       tw_rt_look_up how, tw_rt_selection *selection) {
    selection->pass = NULL;
    selection->sweep = NULL;
    if (request->pass == TW_NO_ID) {
        TW_RT_TRY(find_program_alone(build, request, how.listener, selection));
    } else {
        uint32_t name;
        TW_RT_TRY(
            tw_rt_require_id(how.listener, build->public_pack, TW_ID_PASS, request->pass, &name));
        selection->pass = form ? &form->pass : NULL;
        if (!selection->pass || (request->own && !tw_rt_is_ours_to_run(selection->pass->packed)))
            return TW_RESULT_NOT_IN_PLAN;
        TW_RT_TRY(find_program_in_pass(build, request, how.listener, selection));
    }
    TW_RT_TRY(apply_choices(build->pack, request, how, selection));
    return find_variant(build, how, selection);
}

void tw_rt_specialize(const tw_packed *pack, const tw_rt_selection *selection,
                      tw_rt_specialization *specialization) {
    const tw_packed_range keywords = pack->shaders.items[selection->program->shader].keywords;
    uint32_t count = 0;
    for (uint32_t i = 0; i < keywords.count; i++) {
        const tw_packed_keyword *keyword = TW_PACKED_AT(pack, keywords, keywords) + i;
        if (keyword->constant_id == TW_PACKED_NONE)
            continue;
        specialization->entries[count] = (VkSpecializationMapEntry){
            keyword->constant_id, count * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
        specialization->constants[count++] =
            TW_PACKED_AT(pack, values, keyword->values)[selection->values[i]].constant;
    }
    specialization->info = (VkSpecializationInfo){
        count, specialization->entries, count * sizeof(uint32_t), specialization->constants};
}
