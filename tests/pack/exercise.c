#include "tests/pack/exercise.h"

#include "pack/settings.h"
#include "pack/usage.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

// All tables share one allocation, so a sanitizer can't see an index that runs into the next.
static uint64_t below(uint64_t index, uint64_t count) {
    if (index >= count)
        abort();
    return index;
}

#define ITEM(table, index) (&pack->table.items[below(index, pack->table.count)])
#define IN(table, range, index) ITEM(table, (range).first + below(index, (range).count))
#define EACH(i, range) \
    for (uint32_t i = 0; (i) < (range).count; (i)++) // NOLINT(*-macro-parentheses)

void seal_pack(void *bytes, size_t size) {
    tw_packed_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    header.size = (uint32_t)size;
    memcpy(bytes, &header, sizeof header);
    uint64_t checksum = tw_packed_checksum(bytes, size);
    header.checksum = (tw_packed_wide){(uint32_t)checksum, (uint32_t)(checksum >> 32)};
    memcpy(bytes, &header, sizeof header);
}

static void follow_string(const tw_packed *pack, tw_packed_string string) {
    below(string + strlen(tw_packed_text(pack, string)), (uint64_t)pack->strings.count + 1);
}

static void follow_part(const tw_packed *pack, const tw_packed_plan *plan, tw_part part) {
    const tw_packed_resource *resource = IN(resources, plan->resources, part.resource);
    below((uint64_t)part.mip + part.mip_count - 1, resource->mips);
    below((uint64_t)part.layer + part.layer_count - 1, resource->layers);
    follow_string(pack, ITEM(resource_names, resource->name)->name);
    if (!tw_packed_number(resource->buffer_bytes))
        follow_string(pack, IN(formats, resource->formats, 0)->name);
    if (resource->role != TW_PACKED_ROLE_TEMPORARY)
        below(resource->object, ITEM(summary, 0)->object_count);
    if (resource->role == TW_PACKED_ROLE_HISTORY)
        below(resource->partner, plan->resources.count);
    if (resource->size.scale != TW_PACKED_NONE)
        follow_string(pack, ITEM(scales, resource->size.scale)->name);
}

static void follow_pass(const tw_packed *pack, const tw_packed_plan *plan,
                        const tw_packed_step *step, const tw_packed_pass *pass) {
    follow_string(pack, ITEM(pass_names, pass->name)->name);
    below(ITEM(states, pass->state)->blend, TW_PACKED_BLEND_MULTIPLY + 1);
    EACH(i, pass->bindings) {
        const tw_packed_binding *binding = IN(bindings, pass->bindings, i);
        if (binding->kind != TW_PACKED_BINDING_CONSTANT)
            follow_part(pack, plan, IN(uses, pass->uses, binding->use)->part);
    }
    EACH(i, pass->uses) {
        const tw_packed_use *use = IN(uses, pass->uses, i);
        if (use->clears || use->kind == TW_PACKED_USE_COLOR)
            follow_part(pack, plan, IN(attachments, step->attachments, use->attachment)->part);
    }
    EACH(i, pass->sweeps) {
        EACH(k, IN(sweeps, pass->sweeps, i)->choices)
        (void)IN(choices, IN(sweeps, pass->sweeps, i)->choices, k);
    }
    if (pass->action == TW_PACKED_ACTION_COPY)
        follow_part(pack, plan, IN(uses, pass->uses, 1)->part);
    if (pass->action == TW_PACKED_ACTION_COMPUTE || pass->action == TW_PACKED_ACTION_FULLSCREEN) {
        const tw_packed_program *program =
            ITEM(programs, IN(pass_programs, pass->programs, 0)->program);
        uint32_t stage = pass->action == TW_PACKED_ACTION_COMPUTE ? VK_SHADER_STAGE_COMPUTE_BIT
                                                                  : VK_SHADER_STAGE_FRAGMENT_BIT;
        EACH(i, program->variants) {
            tw_packed_linked linked = tw_packed_link(pack, IN(variants, program->variants, i));
            below(tw_packed_find_module(pack, &linked, stage), pack->modules.count);
        }
    }
}

static void follow_step(const tw_packed *pack, const tw_packed_plan *plan,
                        const tw_packed_step *step) {
    EACH(i, step->passes)
    follow_pass(pack, plan, step, IN(passes, step->passes, i));
    EACH(i, step->subpasses) {
        const tw_packed_subpass *subpass = IN(subpasses, step->subpasses, i);
        below((uint64_t)subpass->first_pass + subpass->pass_count - 1, step->passes.count);
        for (uint32_t k = 0; k < subpass->color_count; k++) {
            uint32_t attachment = subpass->colors[below(k, TW_PACKED_MAX_COLORS)].attachment;
            if (attachment != TW_PACKED_NONE)
                follow_part(pack, plan, IN(attachments, step->attachments, attachment)->part);
        }
    }
    for (uint32_t support = 0; support < 2; support++) {
        const tw_packed_synchronization *synchronization = &step->synchronization[support];
        EACH(i, synchronization->commands)
        follow_part(pack, plan, IN(commands, synchronization->commands, i)->part);
        EACH(i, synchronization->dependencies)
        below(IN(dependencies, synchronization->dependencies, i)->to, step->subpasses.count);
    }
}

static void follow_plan(const tw_packed *pack, const tw_packed_plan *plan) {
    EACH(k, plan->steps)
    follow_step(pack, plan, IN(steps, plan->steps, k));
}

// The defaults, the last value of each option, and the last value of every other one.
static tw_packed_status follow_settings(const tw_packed *pack) {
    uint32_t *values = calloc(pack->options.count + 1, sizeof *values);
    tw_packed_status status = values ? TW_PACKED_OK : TW_PACKED_NO_MEMORY;
    for (uint32_t every = 0; every < 3 && !status; every++) {
        EACH(i, pack->options)
        values[i] = every && i % every == 0 ? ITEM(options, i)->values.count - 1 : 0;
        bool allowed = true;
        EACH(i, pack->rules)
        allowed &= tw_packed_decide(pack, ITEM(rules, i)->holds, values) != TW_PACKED_NONE;
        if (!allowed)
            continue;
        tw_packed_found_plan found;
        char message[TW_PACKED_MESSAGE_SIZE];
        status = tw_packed_find_plan(pack, values, &found, message);
        if (!status)
            follow_plan(&found.tables, found.plan);
        tw_packed_found_plan_free(&found);
    }
    free(values);
    return status;
}

// Looks up each variant, and each one's neighbour, which may be missing.
static void follow_program(const tw_packed *pack, const tw_packed_program *program) {
    tw_packed_range keywords = ITEM(shaders, program->shader)->keywords;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    char text[TW_PACKED_MESSAGE_SIZE];
    for (uint32_t i = 0; i < program->variants.count && i < 64; i++) {
        tw_packed_variant_values(pack, program, i, values);
        EACH(k, keywords)
        follow_string(pack, IN(values, IN(keywords, keywords, k)->values, values[k])->name);
        if (keywords.count) {
            uint32_t k = i % keywords.count;
            values[k] = (values[k] + 1) % IN(keywords, keywords, k)->values.count;
        }
        tw_usage_write_line(pack, program, NULL, values, text, sizeof text);
        uint32_t variant = tw_packed_find_variant(pack, program, values);
        if (variant == TW_PACKED_NONE) {
            tw_packed_explain_miss(pack, program, values, text);
            variant = tw_packed_find_fallback(pack, program, values);
        }
        if (variant != TW_PACKED_NONE)
            below(variant - program->variants.first, program->variants.count);
    }
}

static tw_packed_status decode_modules(const tw_packed *pack) {
    tw_packed_decoder decoder = {pack};
    tw_packed_status status = TW_PACKED_OK;
    for (uint32_t i = 0; i < pack->modules.count && !status; i++) {
        const uint32_t *words;
        status = tw_packed_decode(&decoder, i, &words);
        if (!status)
            (void)*(const volatile uint32_t *)&words[pack->modules.items[i].word_count - 1];
    }
    tw_packed_decoder_free(&decoder);
    return status;
}

tw_packed_status exercise_pack(const void *bytes, size_t size,
                               const tw_packed_allocator *allocator) {
    tw_packed opened, *pack = &opened;
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed_open_options options = {allocator ? *allocator : (tw_packed_allocator){0}, true};
    tw_packed_status status = tw_packed_open(pack, bytes, size, &options, message);
    if (status) {
        below(0, strlen(message));
        return status;
    }
    EACH(i, pack->plans)
    follow_plan(pack, ITEM(plans, i));
    EACH(i, pack->programs)
    follow_program(pack, ITEM(programs, i));
    status = follow_settings(pack);
    status = status ? status : decode_modules(pack);
    tw_packed_close(pack);
    return status;
}
