#include "variants/link/facts.h"

#include <string.h>

// The channels that count are the planned formats', in an alternative too.
static uint32_t whole_outputs(const tw_linkage *linkage, const tw_pass_interface *interface,
                              const tw_reflection *fragment) {
    uint32_t mask = 0;
    for (uint32_t i = 0; fragment && i < fragment->globals.count; i++) {
        const tw_global *output = &fragment->globals.items[i];
        if (output->kind != TW_GLOBAL_OUTPUT || !(output->access & TW_ACCESS_USED))
            continue;
        uint32_t first = tw_slot_of(linkage, TW_FRAGMENT, output);
        for (uint32_t at = first; at < first + output->locations && at < interface->outputs.count;
             at++)
            if (output->rows >= interface->outputs.items[at].format->channels)
                mask |= 1u << at;
    }
    return mask;
}

static bool could_hold(VkDescriptorType type, tw_binding_kind kind) {
    switch (type) {
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
        return kind == TW_BINDING_SAMPLED || kind == TW_BINDING_FETCHED;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
        return kind == TW_BINDING_STORAGE_IMAGE;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
        return kind == TW_BINDING_STORAGE_BUFFER;
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        return kind == TW_BINDING_UNIFORM_BUFFER;
    default:
        return false;
    }
}

// What shaderlib declares is the scene's, and never one of the graph's resources.
static bool is_the_scenes(const tw_global *global) {
    const char *name = tw_global_name(global);
    bool is_block = !strncmp(name, "Tw", 2) && name[2] >= 'A' && name[2] <= 'Z';
    return !global->descriptor.set && (is_block || !strncmp(name, "tw_", 3));
}

// The application may put any of the pass's resources into a set of its own.
static void note_own_descriptor(const tw_pass_interface *interface, tw_stage stage,
                                const tw_global *global, tw_pass_facts *facts) {
    if (is_the_scenes(global))
        return;
    // A subpass input of the shader's own fits only a plan that attaches its image as it is.
    facts->needs_own_samples |= global->descriptor.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    facts->own_by_texel |= (global->access & TW_ACCESS_BY_TEXEL) != 0 &&
                           could_hold(global->descriptor.type, TW_BINDING_SAMPLED);
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        if (could_hold(global->descriptor.type, interface->bindings.items[i].kind))
            facts->bindings[i].own_stages |= tw_stages[stage].shader_bit;
}

// It may also hand over any buffer's address.
static void note_addresses(const tw_pass_interface *interface, tw_stage stage,
                           tw_pass_facts *facts) {
    facts->address_stages |= tw_stages[stage].shader_bit;
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        if (interface->bindings.items[i].bytes)
            facts->bindings[i].own_stages |= tw_stages[stage].shader_bit;
}

// A fullscreen pass draws three vertices, unless it has several views.
static bool is_screen_uv(const tw_linkage *linkage, const tw_global *input) {
    if (linkage->pass->action != TW_ACTION_FULLSCREEN || input->component ||
        tw_previous_stage(TW_FRAGMENT, linkage->stages) != TW_VERTEX)
        return false;
    const bool is_ours = linkage->built_in & VK_SHADER_STAGE_VERTEX_BIT;
    TW_EACH (const tw_global, output, linkage->reflections[TW_VERTEX]->globals)
        if (output->kind == TW_GLOBAL_OUTPUT && !output->component &&
            tw_slot_of(linkage, TW_VERTEX, output) == tw_slot_of(linkage, TW_FRAGMENT, input))
            return is_ours ||
                   (output->access & TW_ACCESS_SCREEN_UV && linkage->interface->views == 1);
    return false;
}

static void note_pixel_use(const tw_linkage *linkage, tw_stage stage, const tw_global *image,
                           tw_pixel_use *so_far) {
    tw_pixel_use use = stage == TW_FRAGMENT ? image->pixel : (tw_pixel_use){TW_PIXEL_OTHER_STAGE};
    if (use.verdict == TW_PIXEL_BY_UV &&
        !is_screen_uv(linkage, &linkage->reflections[stage]->globals.items[image->pixel_varying]))
        use.verdict = TW_PIXEL_OTHER_VARYING;
    if (use.verdict > so_far->verdict)
        *so_far = use;
}

static void note_variant(const tw_linkage *linkage, tw_pass_facts *facts, uint32_t *access) {
    // Nothing tells what geometry a stage of the user's own makes.
    facts->may_skip_pixels |=
        tw_previous_stage(TW_FRAGMENT, linkage->stages & ~linkage->built_in) != TW_STAGE_COUNT;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = linkage->reflections[stage];
        if (!reflection)
            continue;
        facts->may_skip_pixels |= reflection->may_skip_pixels;
        facts->needs_own_samples |= reflection->sees_samples;
        if (reflection->samples_place.file && !facts->samples_file) {
            facts->samples_file = reflection->samples_place.file;
            facts->samples_line = reflection->samples_place.line;
        }
        facts->writes_depth |= reflection->writes_depth;
        if (reflection->uses_addresses)
            note_addresses(linkage->interface, stage, facts);
        for (uint32_t i = 0; i < reflection->globals.count; i++) {
            const tw_global *global = &reflection->globals.items[i];
            if (global->kind != TW_GLOBAL_DESCRIPTOR || !(global->access & TW_ACCESS_USED))
                continue;
            if (global->descriptor.type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
                facts->ray_stages |= tw_stages[stage].shader_bit;
            if (!tw_is_in_pass_set(linkage, global)) {
                note_own_descriptor(linkage->interface, stage, global, facts);
            } else if (global->slot < linkage->interface->bindings.count) {
                facts->bindings[global->slot].stages |= tw_stages[stage].shader_bit;
                note_pixel_use(linkage, stage, global, &facts->bindings[global->slot].pixel);
                access[global->slot] |= global->access;
                if (global->reach > facts->bindings[global->slot].reach)
                    facts->bindings[global->slot].reach = global->reach;
            }
        }
    }
}

void tw_gather_facts(tw_next_variant *next, void *context, const tw_pass_interface *interface,
                     tw_pass_facts *facts) {
    tw_arena scratch = {0};
    uint32_t *access = TW_NEW(&scratch, uint32_t, interface->bindings.count);
    facts->outputs = (1u << interface->outputs.count) - 1;
    for (tw_linkage variant; next(context, &variant);) {
        facts->outputs &= whole_outputs(&variant, interface, variant.reflections[TW_FRAGMENT]);
        note_variant(&variant, facts, access);
    }
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        if (interface->bindings.items[i].kind != TW_BINDING_SAMPLED)
            continue;
        facts->bindings[i].filtered = access[i] & TW_ACCESS_FILTERED;
        facts->bindings[i].by_texel = access[i] & TW_ACCESS_BY_TEXEL;
        facts->bindings[i].many_taps =
            access[i] & TW_ACCESS_MANY_TAPS && !tw_is_own_pixel(facts->bindings[i].pixel);
    }
    tw_arena_free(&scratch);
}
