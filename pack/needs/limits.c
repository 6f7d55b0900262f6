// What passes and shaders ask of a device's limits. Descriptors are counted as Vulkan counts them:
// all that a pipeline layout has for a stage, whether or not the variant at hand uses them.
#include "pack/needs/messages.h"
#include "pack/needs/needs.h"

#include <string.h>

#define LIMIT(name) TW_PACKED_LIMIT_##name
#define LONGEST_PLAIN_ARRAY 16
#define COMPONENTS 4u // of a location

// The greatest amounts of one shader or pass, with its long arrays of descriptors and without.
typedef struct demands {
    uint32_t all[TW_PACKED_LIMIT_COUNT], plain[TW_PACKED_LIMIT_COUNT];
    tw_location at[TW_PACKED_LIMIT_COUNT];
    bool in_pass;
} demands;

// The greatest of each demand and who makes it, without long arrays and with.
typedef struct greatest {
    struct {
        uint32_t amount;
        const char *name;
    } of[2][TW_PACKED_LIMIT_COUNT];
} greatest;

typedef struct tally {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_platform *platform;
    const tw_build *build;
    demands *of_set; // in any pass
    demands *of_shader;
    greatest of_plan, of_pack;
} tally;

static uint32_t clamped(uint64_t amount) {
    return amount < UINT32_MAX ? (uint32_t)amount : UINT32_MAX;
}

static void ask(demands *of, tw_packed_limit limit, uint64_t all, uint64_t plain, tw_location at) {
    if (clamped(all) > of->all[limit]) {
        of->all[limit] = clamped(all);
        of->at[limit] = at;
    }
    if (clamped(plain) > of->plain[limit])
        of->plain[limit] = clamped(plain);
}

static void ask_for(demands *of, tw_packed_limit limit, uint64_t amount, tw_location at) {
    ask(of, limit, amount, amount, at);
}

// ---- Descriptors ----

// For each of a stage's limits on one kind of descriptor, that on all stages together.
static const tw_packed_limit limit_of_all_stages[] = {
    [LIMIT(STAGE_SAMPLERS)] = LIMIT(SAMPLERS),
    [LIMIT(STAGE_SAMPLED_IMAGES)] = LIMIT(SAMPLED_IMAGES),
    [LIMIT(STAGE_STORAGE_IMAGES)] = LIMIT(STORAGE_IMAGES),
    [LIMIT(STAGE_UNIFORM_BUFFERS)] = LIMIT(UNIFORM_BUFFERS),
    [LIMIT(STAGE_STORAGE_BUFFERS)] = LIMIT(STORAGE_BUFFERS),
    [LIMIT(STAGE_INPUT_ATTACHMENTS)] = LIMIT(INPUT_ATTACHMENTS),
};

// By limit, for each stage and then for all; the first of each pair leaves long arrays out.
typedef struct layout_counts {
    uint64_t of[TW_STAGE_COUNT + 1][LIMIT(STAGE_RESOURCES) + 1][2];
} layout_counts;

// A bit for each of a stage's limits that the type counts towards.
static uint32_t limits_of(VkDescriptorType type) {
    const uint32_t resource = 1u << LIMIT(STAGE_RESOURCES);
    switch (type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        return 1u << LIMIT(STAGE_SAMPLERS);
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        return resource | 1u << LIMIT(STAGE_SAMPLERS) | 1u << LIMIT(STAGE_SAMPLED_IMAGES);
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
        return resource | 1u << LIMIT(STAGE_SAMPLED_IMAGES);
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return resource | 1u << LIMIT(STAGE_STORAGE_IMAGES);
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        return resource | 1u << LIMIT(STAGE_UNIFORM_BUFFERS);
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
        return resource | 1u << LIMIT(STAGE_STORAGE_BUFFERS);
    case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT:
        return resource | 1u << LIMIT(STAGE_INPUT_ATTACHMENTS);
    default:
        return 0;
    }
}

static void count(layout_counts *counts, VkDescriptorType type, uint32_t length,
                  VkShaderStageFlags stages) {
    for (tw_stage stage = 0; stage <= TW_STAGE_COUNT; stage++) {
        if (stage < TW_STAGE_COUNT && !(stages & tw_stages[stage].shader_bit))
            continue;
        for (uint32_t limit = 0; limit <= LIMIT(STAGE_RESOURCES); limit++) {
            uint32_t added = limits_of(type) >> limit & 1 ? length : 0;
            counts->of[stage][limit][0] += added > LONGEST_PLAIN_ARRAY ? 0 : added;
            counts->of[stage][limit][1] += added;
        }
    }
}

static layout_counts count_pass_set(const tw_pass_interface *interface) {
    static const VkDescriptorType types[] = {
        [TW_BINDING_INPUT] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
        [TW_BINDING_FETCHED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [TW_BINDING_CONSTANT] = VK_DESCRIPTOR_TYPE_MAX_ENUM,
        [TW_BINDING_SAMPLED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [TW_BINDING_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [TW_BINDING_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [TW_BINDING_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [TW_BINDING_ACCELERATION_STRUCTURE] = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
    };
    layout_counts counts = {0};
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        count(&counts, types[interface->bindings.items[i].kind], 1,
              interface->bindings.items[i].stages);
    for (uint32_t with = 0; with < 2; with++)
        counts.of[TW_FRAGMENT][LIMIT(STAGE_RESOURCES)][with] += interface->outputs.count;
    return counts;
}

// Adds the shader's own sets to `counts`. Without a shader, the layout is the pass's at `at`.
static void ask_for_layout(demands *of, layout_counts counts, const tw_built_shader *shader,
                           tw_location at) {
    for (uint32_t i = 0; shader && i < shader->layout.descriptors.count; i++) {
        const tw_descriptor *descriptor = &shader->layout.descriptors.items[i];
        count(&counts, descriptor->type, descriptor->count, descriptor->stages);
    }
    for (tw_stage stage = 0; stage <= TW_STAGE_COUNT; stage++) {
        for (tw_packed_limit limit = 0; limit <= LIMIT(STAGE_RESOURCES); limit++) {
            const uint64_t *amounts = counts.of[stage][limit];
            bool whole = stage == TW_STAGE_COUNT;
            if (amounts[1] && (!whole || limit < TW_COUNT(limit_of_all_stages)))
                ask(of, whole ? limit_of_all_stages[limit] : limit, amounts[1], amounts[0],
                    shader ? tw_stage_location(shader, stage) : at);
        }
    }
}

// ---- All else of a shader ----

static void ask_for_blocks(demands *of, const tw_built_shader *shader) {
    const tw_layout *layout = &shader->layout;
    tw_location at = shader->declaration->at;
    ask_for(of, LIMIT(PUSH_BYTES), layout->push_constants.size, at);
    for (uint32_t i = 0; i < layout->descriptors.count; i++) {
        const tw_descriptor *descriptor = &layout->descriptors.items[i];
        ask_for(of, LIMIT(SETS), descriptor->set + 1, at);
        bool uniform = descriptor->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        ask_for(of, uniform ? LIMIT(UNIFORM_BYTES) : LIMIT(STORAGE_BYTES), descriptor->block.size,
                at);
    }
    for (uint32_t i = 0; i < layout->vertex_inputs.count; i++)
        ask_for(of, LIMIT(VERTEX_INPUTS),
                layout->vertex_inputs.items[i].location + layout->vertex_inputs.items[i].columns,
                tw_stage_location(shader, TW_VERTEX));
}

// Vulkan has a limit of its own for each side of a stage that takes or gives varyings.
static const struct {
    VkShaderStageFlagBits stage;
    bool is_output;
    tw_packed_limit limit;
} varying_limits[] = {
    {VK_SHADER_STAGE_VERTEX_BIT, true, LIMIT(VERTEX_OUTPUTS)},
    {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, false, LIMIT(CONTROL_INPUTS)},
    {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, true, LIMIT(EVALUATION_OUTPUTS)},
    {VK_SHADER_STAGE_GEOMETRY_BIT, false, LIMIT(GEOMETRY_INPUTS)},
    {VK_SHADER_STAGE_GEOMETRY_BIT, true, LIMIT(GEOMETRY_OUTPUTS)},
    {VK_SHADER_STAGE_MESH_BIT_EXT, true, LIMIT(MESH_OUTPUTS)},
    {VK_SHADER_STAGE_FRAGMENT_BIT, false, LIMIT(FRAGMENT_INPUTS)},
};

static void ask_for_varyings(demands *of, tw_stage stage, const tw_module_needs *module,
                             tw_location at) {
    for (size_t i = 0; i < TW_COUNT(varying_limits); i++) {
        uint64_t span = varying_limits[i].is_output ? module->output_span : module->input_span;
        if (varying_limits[i].stage == tw_stages[stage].shader_bit)
            ask_for(of, varying_limits[i].limit, span * COMPONENTS, at);
    }
}

static void ask_for_workgroup(demands *of, const tw_variant *variant, tw_location at) {
    static const tw_packed_limit sides[] = {LIMIT(GROUP_WIDTH), LIMIT(GROUP_HEIGHT),
                                            LIMIT(GROUP_DEPTH)};
    uint64_t invocations = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        ask_for(of, sides[axis], variant->local_size[axis], at);
        invocations = clamped(invocations * variant->local_size[axis]);
    }
    ask_for(of, LIMIT(GROUP_INVOCATIONS), invocations, at);
    ask_for(of, LIMIT(SHARED_BYTES), variant->shared_bytes, at);
}

static void ask_for_modes(demands *of, tw_stage stage, const tw_module_needs *module,
                          tw_location at) {
    const uint32_t *size = module->local_size;
    const uint64_t invocations = (uint64_t)clamped((uint64_t)size[0] * size[1]) * size[2];
    if (stage == TW_TESS_CONTROL || stage == TW_TESS_EVALUATION) {
        ask_for(of, LIMIT(PATCH_SIZE), module->output_vertices, at);
    } else if (stage == TW_GEOMETRY) {
        ask_for(of, LIMIT(GEOMETRY_VERTICES), module->output_vertices, at);
        ask_for(of, LIMIT(GEOMETRY_INVOCATIONS), module->invocations, at);
    } else if (stage == TW_TASK) {
        ask_for(of, LIMIT(TASK_INVOCATIONS), invocations, at);
    } else if (stage == TW_MESH) {
        ask_for(of, LIMIT(MESH_INVOCATIONS), invocations, at);
        ask_for(of, LIMIT(MESH_VERTICES), module->output_vertices, at);
        ask_for(of, LIMIT(MESH_PRIMITIVES), module->output_primitives, at);
    }
}

static void ask_for_variant(demands *of, const tw_built_shader *shader, const tw_variant *variant,
                            const tw_module_needs *modules) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (variant->modules[stage] == TW_NONE)
            continue;
        ask_for_varyings(of, stage, &modules[variant->modules[stage]],
                         tw_stage_location(shader, stage));
        ask_for_modes(of, stage, &modules[variant->modules[stage]],
                      tw_stage_location(shader, stage));
    }
    if (variant->modules[TW_COMPUTE] != TW_NONE)
        ask_for_workgroup(of, variant, tw_stage_location(shader, TW_COMPUTE));
}

// ---- Against the platform ----

#define FIELD(name) offsetof(tw_platform, max_##name), #name
#define ONE_LAYOUT                                                                            \
    "one layout serves all variants and the pass's own set, so bindings that differ between " \
    "variants add up: let them share bindings, or use fewer"

// The limits that a profile has. A device that meets these nearly always meets the rest.
static const struct {
    tw_packed_limit limit;
    size_t field;
    const char *key, *what, *cure;
} profiled[] = {
    {LIMIT(STAGE_SAMPLED_IMAGES), FIELD(sampled_images), "sampled images in one stage", ONE_LAYOUT},
    {LIMIT(STAGE_SAMPLERS), FIELD(samplers), "samplers in one stage", ONE_LAYOUT},
    {LIMIT(STAGE_STORAGE_IMAGES), FIELD(storage_images), "storage images in one stage", ONE_LAYOUT},
    {LIMIT(STAGE_UNIFORM_BUFFERS), FIELD(uniform_buffers), "uniform buffers in one stage",
     ONE_LAYOUT},
    {LIMIT(STAGE_INPUT_ATTACHMENTS), FIELD(input_attachments), "input attachments",
     "sample some of them"},
    {LIMIT(SETS), FIELD(descriptor_sets), "descriptor sets",
     "use lower sets; 'pass_set' moves the pass's"},
    {LIMIT(PUSH_BYTES), FIELD(push_constant_bytes), "bytes of push constants",
     "move some into a uniform buffer"},
    {LIMIT(UNIFORM_BYTES), FIELD(uniform_bytes), "bytes in one uniform buffer",
     "make it a storage buffer"},
    {LIMIT(STORAGE_BYTES), FIELD(storage_bytes), "bytes in one storage buffer", "split it"},
    {LIMIT(VERTEX_INPUTS), FIELD(vertex_inputs), "locations of vertex inputs",
     "use lower locations"},
    {LIMIT(VERTEX_OUTPUTS), FIELD(varyings), "locations between stages", "use lower locations"},
    {LIMIT(FRAGMENT_INPUTS), FIELD(varyings), "locations between stages", "use lower locations"},
    {LIMIT(GROUP_INVOCATIONS), FIELD(group_invocations), "invocations in a workgroup",
     "make local_size smaller"},
    {LIMIT(SHARED_BYTES), FIELD(shared_bytes), "bytes of shared memory",
     "make the shared variables smaller"},
};

// Only the first is reported, as one cause often passes several.
static bool check_against_platform(const tally *t, const demands *of, const char *noun,
                                   const char *name) {
    for (size_t i = 0; i < TW_COUNT(profiled); i++) {
        tw_packed_limit limit = profiled[i].limit;
        bool in_components = limit == LIMIT(VERTEX_OUTPUTS) || limit == LIMIT(FRAGMENT_INPUTS);
        uint32_t amount = of->all[limit] / (in_components ? COMPONENTS : 1), most;
        memcpy(&most, (const char *)t->platform + profiled[i].field, sizeof most);
        if (amount <= most)
            continue;
        const char *hint = tw_format(
            t->arena,
            "%s; for devices that allow more, extend the platform with 'limits: {%s: %u}'",
            profiled[i].cure, profiled[i].key, amount);
        if (of->in_pass)
            tw_report_hint(t->diagnostics, of->at[limit], hint, TW_MESSAGE_OVER_DEVICE_LIMIT, noun,
                           name, amount, profiled[i].what, t->platform->name, most);
        else
            tw_report_hint(t->diagnostics, of->at[limit], hint, TW_MESSAGE_LONE_SHADER_LIMIT, noun,
                           name, amount, profiled[i].what, t->platform->name, most);
        return false;
    }
    return true;
}

// Many devices of a platform have more storage buffers than it promises, so this only warns.
static void check_storage_buffers(const tally *t, const demands *of, const char *name) {
    const tw_packed_limit limit = LIMIT(STAGE_STORAGE_BUFFERS);
    if (of->in_pass && of->all[limit] > t->platform->max_storage_buffers)
        tw_report_hint(t->diagnostics, of->at[limit],
                       "join buffers into one, or move small read-only data into uniform buffers",
                       TW_MESSAGE_MANY_STORAGE_BUFFERS, name, of->all[limit], t->platform->name,
                       t->platform->max_storage_buffers);
}

static void keep_greatest(greatest *kept, const demands *of, const char *name) {
    for (uint32_t with = 0; with < 2; with++) {
        for (uint32_t limit = 0; limit < TW_PACKED_LIMIT_COUNT; limit++) {
            uint32_t amount = with ? of->all[limit] : of->plain[limit];
            if (amount > kept->of[with][limit].amount) {
                kept->of[with][limit].amount = amount;
                kept->of[with][limit].name = name;
            }
        }
    }
}

static void count_in_plan(tally *t, const demands *of, const char *name) {
    keep_greatest(&t->of_plan, of, name);
    keep_greatest(&t->of_pack, of, name);
}

static void ask_for_all(demands *of, const demands *more) {
    for (tw_packed_limit limit = 0; limit < TW_PACKED_LIMIT_COUNT; limit++)
        ask(of, limit, more->all[limit], more->plain[limit], more->at[limit]);
}

// A pass's descriptor spans its whole buffer.
static void ask_for_buffers(demands *of, const tw_plan *plan, const tw_plan_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_plan_use *use = &pass->uses.items[i];
        if (use->binding == TW_NONE)
            continue;
        const tw_binding *binding = &pass->interface.bindings.items[use->binding];
        bool uniform = binding->kind == TW_BINDING_UNIFORM_BUFFER;
        if (!uniform && binding->kind != TW_BINDING_STORAGE_BUFFER)
            continue;
        const tw_plan_resource *buffer = &plan->resources.items[use->part.resource];
        const tw_resource *declared = &plan->frame->resources.items[buffer->declared];
        if (!declared->resizable || !declared->imported) // that is checked as it is bound
            ask_for(of, uniform ? LIMIT(UNIFORM_BYTES) : LIMIT(STORAGE_BYTES), buffer->buffer_bytes,
                    binding->at);
    }
}

static void tally_pass(tally *t, const tw_plan *plan, const tw_plan_pass *pass, tw_indices sets) {
    const layout_counts counts = count_pass_set(&pass->interface);
    const tw_location at = pass->declared->at;
    demands own = {.in_pass = true};
    ask_for_layout(&own, counts, NULL, at);
    ask_for_buffers(&own, plan, pass);
    for (uint32_t i = 0; i < pass->interface.bindings.count; i++)
        if (pass->interface.bindings.items[i].kind != TW_BINDING_CONSTANT)
            ask_for(&own, LIMIT(SETS), pass->interface.set + 1, at);
    count_in_plan(t, &own, pass->declared->name);
    bool fits = check_against_platform(t, &own, "pass", pass->declared->name);
    for (uint32_t i = 0; i < sets.count; i++) {
        uint32_t index = t->build->sets.items[sets.items[i]].shader;
        const tw_built_shader *shader = &t->build->shaders.items[index];
        demands together = t->of_set[sets.items[i]];
        if (fits)
            ask_for_layout(&together, counts, shader, at);
        count_in_plan(t, &together, shader->name);
        ask_for_all(&t->of_shader[index], &together);
        t->of_shader[index].in_pass = true;
    }
}

static void tally_set(tally *t, uint32_t index, const tw_module_needs *modules) {
    const tw_variant_set *set = &t->build->sets.items[index];
    const tw_built_shader *shader = &t->build->shaders.items[set->shader];
    demands *of = &t->of_set[index];
    for (uint32_t i = 0; i < set->variants.count; i++)
        ask_for_variant(of, shader, &set->variants.items[i], modules);
    ask_for_layout(of, (layout_counts){0}, shader, shader->declaration->at);
    ask_for_blocks(of, shader);
    ask_for_all(&t->of_shader[set->shader], of);
}

static tw_limit_demands list_greatest(tw_arena *arena, const greatest *kept) {
    tw_limit_demands list = {0};
    for (tw_packed_limit limit = 0; limit < TW_PACKED_LIMIT_COUNT; limit++) {
        for (uint32_t with = 0, before = 0; with < 2; with++) {
            uint32_t amount = kept->of[with][limit].amount;
            if (amount <= before)
                continue;
            before = amount;
            *TW_PUSH(arena, &list) =
                (tw_limit_demand){limit, amount, kept->of[with][limit].name, with};
        }
    }
    return list;
}

void tw_find_demands(tw_arena *arena, tw_diagnostics *diagnostics, const tw_program *program,
                     const tw_built_passes *built, const tw_module_needs *modules,
                     tw_pack_needs *needs) {
    const tw_build *build = built->build;
    tally t = {arena,
               diagnostics,
               program->description->platform,
               build,
               TW_NEW(arena, demands, build->sets.count),
               TW_NEW(arena, demands, build->shaders.count)};
    for (uint32_t s = 0; s < build->sets.count; s++)
        tally_set(&t, s, modules);
    for (uint32_t p = 0; p < program->plan_count; p++) {
        const tw_plan *plan = &program->plans[p];
        t.of_plan = (greatest){0};
        for (uint32_t s = 0; s < plan->steps.count; s++)
            for (uint32_t i = 0; i < plan->steps.items[s].passes.count; i++) {
                const tw_plan_pass *pass = &plan->steps.items[s].passes.items[i];
                tally_pass(&t, plan, pass, built->of_pass[p][tw_carrier_of(pass)->index]);
            }
        needs->of_plan[p].demands = list_greatest(arena, &t.of_plan);
    }
    for (uint32_t i = 0; i < build->shaders.count; i++) {
        check_against_platform(&t, &t.of_shader[i], "shader", build->shaders.items[i].name);
        check_storage_buffers(&t, &t.of_shader[i], build->shaders.items[i].name);
    }
    needs->all.demands = list_greatest(arena, &t.of_pack);
}
