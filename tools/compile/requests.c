#include "tools/compile/requests.h"

#include "support/table.h"

static tw_possible_formats own_formats(const tw_plan_resource *resource) {
    // Shaders name a storage image's format, so the runtime keeps that one and converts.
    tw_possible_formats possible = {
        .any = (resource->like_screen || resource->may_be_screen) &&
               !(resource->features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)};
    for (uint32_t i = 0; i < resource->other_formats.count; i++)
        tw_add_format(&possible, tw_format_find(resource->other_formats.items[i]));
    return possible;
}

// A multisampled image takes the format of a lasting image that it resolves into, and passes its
// format on to temporary ones.
static void follow_resolves(const tw_plan *plan, const tw_step *step, bool toward_source,
                            tw_possible_formats *possible) {
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_subpass *subpass = &step->subpasses.items[s];
        for (uint32_t i = 0; i < subpass->color_count; i++) {
            if (subpass->resolves[i].attachment == TW_NONE)
                continue;
            uint32_t source = step->attachments.items[subpass->colors[i].attachment].part.resource;
            uint32_t target =
                step->attachments.items[subpass->resolves[i].attachment].part.resource;
            if (toward_source == (plan->resources.items[target].role != TW_ROLE_TEMPORARY))
                tw_add_formats(&possible[toward_source ? source : target],
                               &possible[toward_source ? target : source]);
        }
    }
}

// By resource: what the runtime may give it in place of the planned format.
static const tw_possible_formats *find_possible_formats(tw_arena *arena, const tw_plan *plan) {
    tw_possible_formats *possible = TW_NEW(arena, tw_possible_formats, plan->resources.count);
    for (uint32_t i = 0; i < plan->resources.count; i++)
        possible[i] = own_formats(&plan->resources.items[i]);
    for (uint32_t i = 0; i < plan->steps.count; i++)
        follow_resolves(plan, &plan->steps.items[i], true, possible);
    for (uint32_t i = 0; i < plan->steps.count; i++)
        follow_resolves(plan, &plan->steps.items[i], false, possible);
    return possible;
}

// A guest behaves as its own format does, and follows its host only to a substitute for that.
static tw_possible_formats formats_seen(const tw_plan *plan, const tw_plan_use *use,
                                        const tw_possible_formats *possible) {
    const tw_format_info *planned = plan->resources.items[use->part.resource].format;
    bool follows = !use->guest_format || (use->guest_format == planned && !possible->any);
    return follows ? *possible : (tw_possible_formats){0};
}

static const tw_pass_interface *complete_interface(tw_arena *arena, const tw_plan *plan,
                                                   const tw_plan_pass *pass,
                                                   const tw_possible_formats *possible) {
    tw_pass_interface *interface = tw_copy(arena, &pass->interface, sizeof *interface);
    tw_color_output *output = interface->outputs.items =
        tw_copy(arena, interface->outputs.items, interface->outputs.count * sizeof *output);
    tw_binding *bindings = interface->bindings.items =
        tw_copy(arena, interface->bindings.items, interface->bindings.count * sizeof *bindings);
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_plan_use *use = &pass->uses.items[i];
        if (use->kind == TW_USE_COLOR)
            output++->possible = formats_seen(plan, use, &possible[use->part.resource]);
        if (use->binding != TW_NONE)
            bindings[use->binding].bytes = plan->resources.items[use->part.resource].buffer_bytes;
    }
    return interface;
}

// Only the last member's attachments are the fused pass's in the same order, so only its code may
// differ by their formats at run time. Gives their place in `fused_programs`.
static uint32_t request_members(tw_arena *arena, tw_builder *builder, const tw_plan *plan,
                                const tw_plan_pass *pass, const tw_pass_interface *whole,
                                tw_indices *of_pass) {
    const tw_fusion_recipe *recipe = &pass->fusion->recipe;
    uint32_t *programs = TW_NEW(arena, uint32_t, recipe->members.count);
    for (uint32_t m = 0; m < recipe->members.count; m++) {
        const tw_plan_pass *member = &pass->fusion->passes[m];
        tw_pass_interface *interface = tw_copy(arena, &member->interface, sizeof *interface);
        if (m + 1 == recipe->members.count)
            interface->outputs.items = whole->outputs.items;
        tw_binding *bindings = interface->bindings.items =
            tw_copy(arena, interface->bindings.items, interface->bindings.count * sizeof *bindings);
        for (uint32_t i = 0; i < interface->bindings.count; i++) {
            const uint32_t fused = recipe->members.items[m].bindings[i].binding;
            bindings[i].bytes = fused == TW_NONE ? 0 : whole->bindings.items[fused].bytes;
            bindings[i].stages =
                recipe->is_compute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
        }
        *TW_PUSH(arena, &of_pass[member->index]) = programs[m] = tw_builder_request_pass_program(
            builder, plan->frame, member->declared->shaders.items[0], member->declared, interface);
    }
    return tw_builder_request_fusion(builder, recipe, programs, pass->declared->at);
}

// Its program is known once the fused ones are built.
typedef struct fused_member {
    uint32_t *program, place;
} fused_member;
typedef TW_LIST(fused_member) fused_members;

static tw_indices *request_passes(tw_arena *arena, tw_builder *builder, const tw_plan *plan,
                                  fused_members *members) {
    tw_indices *of_pass = TW_NEW(arena, tw_indices, plan->frame->passes.count);
    const tw_possible_formats *possible = find_possible_formats(arena, plan);
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        for (uint32_t p = 0; p < plan->steps.items[s].passes.count; p++) {
            const tw_plan_pass *pass = &plan->steps.items[s].passes.items[p];
            const tw_pass_interface *interface = complete_interface(arena, plan, pass, possible);
            if (pass->fusion) {
                const uint32_t place =
                    request_members(arena, builder, plan, pass, interface, of_pass);
                for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                    *TW_PUSH(arena, members) =
                        (fused_member){of_pass[pass->fusion->passes[m].index].items, place + m};
                continue;
            }
            for (uint32_t i = 0; i < pass->declared->shaders.count; i++)
                *TW_PUSH(arena, &of_pass[pass->index]) = tw_builder_request_pass_program(
                    builder, plan->frame, pass->declared->shaders.items[i], pass->declared,
                    interface);
        }
    }
    return of_pass;
}

// Builds each shader that no pass names, as the first option setting that has it declares it.
static tw_indices request_lone_shaders(tw_arena *arena, tw_builder *builder,
                                       const tw_description *description) {
    tw_table taken = {0};
    for (uint32_t f = 0; f < description->frames.count; f++) {
        const tw_frame *frame = &description->frames.items[f];
        for (uint32_t p = 0; p < frame->passes.count; p++) {
            tw_indices named = frame->passes.items[p].shaders;
            for (uint32_t i = 0; i < named.count; i++)
                tw_table_add(arena, &taken,
                             tw_hash_string(frame->shaders.items[named.items[i]].name), frame);
        }
    }
    tw_indices sets = {0};
    for (uint32_t f = 0; f < description->frames.count; f++) {
        const tw_frame *frame = &description->frames.items[f];
        for (uint32_t i = 0; i < frame->shaders.count; i++)
            if (tw_table_add(arena, &taken, tw_hash_string(frame->shaders.items[i].name), frame))
                *TW_PUSH(arena, &sets) = tw_builder_request(builder, frame, i, NULL, NULL);
    }
    return sets;
}

static tw_indices list_sets(tw_arena *arena, const tw_build *build, tw_indices pass_programs) {
    tw_indices sets = {0};
    for (uint32_t p = 0; p < pass_programs.count; p++) {
        const tw_pass_program *program = &build->pass_programs.items[pass_programs.items[p]];
        *TW_PUSH(arena, &sets) = program->set;
        for (uint32_t i = 0; i < program->alternatives.count; i++)
            if (program->alternatives.items[i].set != TW_NONE)
                *TW_PUSH(arena, &sets) = program->alternatives.items[i].set;
    }
    return sets;
}

tw_built_passes tw_build_shaders(tw_arena *arena, tw_builder *builder, const tw_program *program) {
    const tw_description *description = program->description;
    uint32_t plans = program->plan_count;
    tw_built_passes requests = {.programs_of_pass = TW_NEW(arena, tw_indices *, plans),
                                .of_pass = TW_NEW(arena, tw_indices *, plans)};
    fused_members members = {0};
    for (uint32_t i = 0; i < plans; i++)
        requests.programs_of_pass[i] = request_passes(arena, builder, &program->plans[i], &members);
    requests.alone = request_lone_shaders(arena, builder, description);
    requests.build = tw_builder_build(builder);
    for (uint32_t i = 0; requests.build && !requests.build->is_share && i < members.count; i++)
        *members.items[i].program = requests.build->fused_programs.items[members.items[i].place];
    for (uint32_t i = 0; requests.build && !requests.build->is_share && i < plans; i++) {
        uint32_t passes = program->plans[i].frame->passes.count;
        requests.of_pass[i] = TW_NEW(arena, tw_indices, passes);
        for (uint32_t p = 0; p < passes; p++)
            requests.of_pass[i][p] =
                list_sets(arena, requests.build, requests.programs_of_pass[i][p]);
    }
    return requests;
}
