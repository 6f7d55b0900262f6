#include "compiler/pieces/scans.h"

static void mix_defines(tw_hash *key, tw_defines defines) {
    tw_mix_number(key, defines.count);
    TW_EACH (const tw_define, define, defines) {
        tw_mix_string(key, define->name);
        tw_mix_string(key, define->value);
    }
}

static void mix_shader(tw_hash *key, const tw_frame *frame, const tw_shader *shader) {
    tw_mix_string(key, shader->name);
    tw_mix_hash(key, shader->text);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        tw_mix_string(key, shader->paths[stage]);
        tw_mix_string(key, shader->entries[stage]);
    }
    TW_EACH (const tw_rule, rule, shader->rules)
        tw_mix_string(key, rule->text);
    const tw_shader_budget *budget = &frame->pack_budget;
    const uint64_t limits[] = {budget->keywords.value, budget->variants.value, budget->bytes.value,
                               budget->vgprs.value};
    tw_mix_bytes(key, limits, sizeof limits);
    TW_EACH (const tw_gpu_limit, limit, budget->on_gpu)
        tw_mix_number(key, limit->limit.value);
}

tw_hash tw_hash_pass(const tw_frame *frame, const tw_pass *pass) {
    tw_hash key = pass->text;
    tw_mix_string(&key, pass->name);
    tw_mix_string(&key, pass->view);
    mix_defines(&key, pass->defines);
    mix_defines(&key, pass->keywords);
    TW_EACH (const uint32_t, shader, pass->shaders)
        mix_shader(&key, frame, &frame->shaders.items[*shader]);
    const tw_state *state;
    for (uint32_t i = 0; (state = tw_state_at(pass, i)); i++) {
        tw_mix_number(&key, state->depth_compare * 2u + state->far_is_zero);
        tw_mix_bytes(&key, state->colors, sizeof state->colors);
    }
    return key;
}

static tw_hash key_of(const tw_frame *frame, const tw_pass *pass,
                      const tw_pass_interface *interface) {
    tw_hash key = tw_hash_pass(frame, pass);
    const uint32_t shape[] = {interface->has_depth, interface->samples, interface->views};
    tw_mix_bytes(&key, shape, sizeof shape);
    TW_EACH (const tw_use, use, pass->uses)
        tw_mix_number(&key, frame->resources.items[use->resource].bytes);
    TW_EACH (const tw_color_output, output, interface->outputs) {
        const uint64_t fields[] = {output->format->format, output->range, output->possible.any,
                                   output->possible.bits[0], output->possible.bits[1]};
        tw_mix_bytes(&key, fields, sizeof fields);
    }
    TW_EACH (const tw_binding, binding, interface->bindings) {
        const uint64_t fields[] = {
            binding->kind,      binding->stages,  binding->bytes,        (uintptr_t)binding->format,
            binding->view_type, binding->samples, binding->may_be_texel, binding->sampler.compare};
        tw_mix_string(&key, binding->identifier);
        tw_mix_string(&key, binding->binds);
        tw_mix_bytes(&key, fields, sizeof fields);
        tw_mix_bytes(&key, binding->constant.channels, sizeof binding->constant.channels);
        tw_mix_bytes(&key, &binding->rules, sizeof binding->rules);
    }
    return key;
}

bool tw_scan_once(void *context, const tw_frame *frame, const tw_pass *pass,
                  const tw_pass_interface *interface, tw_pass_facts *facts) {
    tw_scans *scans = context;
    tw_hash key = key_of(frame, pass, interface);
    const tw_pass_facts *known = tw_table_find(&scans->facts, key);
    if (known) {
        *facts = *known;
        return true;
    }
    scans->has_scanned = true;
    facts->bindings = TW_NEW(scans->arena, tw_binding_facts, interface->bindings.count);
    if (!scans->scan(scans->context, frame, pass, interface, facts))
        return false;
    tw_table_add(scans->arena, &scans->facts, key, tw_copy(scans->arena, facts, sizeof *facts));
    return true;
}
