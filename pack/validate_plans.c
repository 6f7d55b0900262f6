// The rules between a pack's plans, resources, steps and passes.
#include "pack/settings.h"
#include "pack/validate.h"

#include <string.h>
#include <vulkan/vulkan_core.h>

// Where a record is.
typedef struct place {
    const tw_packed *pack;
    const tw_packed_plan *plan;
    const tw_packed_step *step;
} place;

static bool is_buffer(const tw_packed_resource *resource) {
    return tw_packed_number(resource->buffer_bytes) != 0;
}

static bool is_power_of_two(uint32_t number) {
    return !(number & (number - 1));
}

static const tw_packed_resource *resource_at(place at, uint32_t index) {
    return &TW_PACKED_AT(at.pack, resources, at.plan->resources)[index];
}

static bool are_created_alike(const tw_packed_resource *a, const tw_packed_resource *b) {
    tw_packed_size size = b->size;
    size.scale = a->size.scale;
    return tw_packed_number(a->buffer_bytes) == tw_packed_number(b->buffer_bytes) &&
           a->formats.first == b->formats.first && a->formats.count == b->formats.count &&
           !memcmp(&a->size, &size, sizeof size) && a->type == b->type &&
           a->samples == b->samples && a->mips == b->mips && !a->least_mips == !b->least_mips &&
           a->layers == b->layers && a->usage == b->usage;
}

static bool is_the_applications(const tw_packed_resource *resource) {
    return resource->role == TW_PACKED_ROLE_PRESENT || resource->role == TW_PACKED_ROLE_IMPORTED;
}

static const char *check_partner(place at, uint32_t index) {
    const tw_packed_resource *resource = resource_at(at, index);
    bool paired =
        resource->role == TW_PACKED_ROLE_HISTORY || resource->role == TW_PACKED_ROLE_PREVIOUS;
    TW_REQUIRE(paired == (resource->partner != TW_PACKED_NONE), "only history has a partner");
    if (!paired)
        return NULL;
    const tw_packed_resource *partner = resource_at(at, resource->partner);
    TW_REQUIRE(partner->partner == index && partner->role != resource->role &&
                   are_created_alike(resource, partner),
               "history matches its partner");
    return NULL;
}

// `latest` has, for each object, one more than the index of the last resource that named it.
static const char *check_object(place at, uint32_t index, uint32_t *latest) {
    const tw_packed_resource *resource = resource_at(at, index);
    if (resource->role == TW_PACKED_ROLE_TEMPORARY)
        return resource->object == TW_PACKED_NONE ? NULL : "a temporary has no object";
    TW_REQUIRE(resource->object < at.pack->summary.items->object_count,
               "a resource's object exists");
    uint32_t before = latest[resource->object];
    latest[resource->object] = at.plan->resources.first + index + 1;
    if (!before)
        return NULL;
    const tw_packed_resource *other = &at.pack->resources.items[before - 1];
    TW_REQUIRE(before <= at.plan->resources.first, "an object is one resource of a plan");
    TW_REQUIRE(are_created_alike(resource, other) &&
                   is_the_applications(resource) == is_the_applications(other),
               "an object's resources agree");
    return NULL;
}

static bool has_its_rule(const tw_packed *pack, const tw_packed_size *size) {
    return size->relative < TW_PACKED_FIRST_RULE + (uint64_t)pack->size_rules.count;
}

static const char *check_size(const tw_packed *pack, const tw_packed_resource *resource) {
    TW_REQUIRE(has_its_rule(pack, &resource->size), "a size's rule exists");
    const tw_packed_size_rule *rule = tw_packed_rule_of(pack, &resource->size);
    TW_REQUIRE(!rule || (is_buffer(resource) == (rule->unit_bytes != 0) &&
                         !rule->planned[0] == !rule->planned[1] &&
                         resource->role != TW_PACKED_ROLE_PRESENT),
               "a size's rule suits its resource");
    return NULL;
}

static const char *check_resource(place at, const tw_packed_resource *resource) {
    TW_CHECK(check_size(at.pack, resource));
    TW_REQUIRE(is_buffer(resource) == !resource->formats.count, "only images have formats");
    TW_REQUIRE(is_power_of_two(resource->samples), "sample counts are powers of two");
    TW_REQUIRE(!is_buffer(resource) ||
                   (resource->mips == 1 && resource->layers == 1 &&
                    resource->role != TW_PACKED_ROLE_PRESENT && !resource->transient),
               "a buffer has nothing of an image's");
    TW_REQUIRE(resource->least_mips <= resource->mips, "an image can have its least mips");
    TW_REQUIRE(is_buffer(resource) || !(resource->usage & TW_PACKED_ADDRESS_USAGE),
               "an image has no address");
    TW_REQUIRE(!is_buffer(resource) ||
                   !(resource->usage & VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT),
               "a buffer is no density map");
    TW_REQUIRE(!resource->level ||
                   (is_buffer(resource) && resource->role == TW_PACKED_ROLE_IMPORTED),
               "an acceleration structure is like an imported buffer");
    TW_REQUIRE(resource->type != TW_PACKED_IMAGE_CUBE || resource->layers % 6 == 0,
               "a cube has six faces");
    TW_REQUIRE(resource->first_step <= resource->last_step &&
                   resource->last_step <= at.plan->steps.count,
               "a resource lives within its plan");
    return NULL;
}

static const char *check_part(place at, tw_part part) {
    const tw_packed_resource *resource = resource_at(at, part.resource);
    TW_REQUIRE(part.mip_count && tw_packed_fits(part.mip, part.mip_count, resource->mips) &&
                   part.layer_count &&
                   tw_packed_fits(part.layer, part.layer_count, resource->layers),
               "a part lies within its resource");
    return NULL;
}

static const char *check_commands(place at, tw_packed_range commands) {
    for (uint32_t i = 0; i < commands.count; i++) {
        const tw_packed_command *command = &TW_PACKED_AT(at.pack, commands, commands)[i];
        TW_CHECK(check_part(at, command->part));
        TW_REQUIRE(command->for_step <=
                       (command->kind == TW_PACKED_FILL ? at.plan->steps.count : 0),
                   "only a fill is for a step, and that is in its plan");
        TW_REQUIRE(!resource_at(at, command->part.resource)->level ||
                       (command->kind == TW_PACKED_BARRIER && !command->acquires),
                   "an acceleration structure only has barriers");
        TW_REQUIRE(command->kind != TW_PACKED_READ_BACK ||
                       resource_at(at, command->part.resource)->exported == TW_PACKED_EXPORT_HOST,
                   "only what is exported to the host is read back");
    }
    return NULL;
}

static const char *check_rate_map(place at, const tw_packed_use *use) {
    const tw_packed_resource *map = resource_at(at, use->part.resource);
    TW_REQUIRE(at.step->kind == TW_PACKED_STEP_RASTER && use->attachment == TW_PACKED_NONE &&
                   (use->part.layer_count == 1 || use->part.layer_count == at.step->views),
               "a rate map suits its render pass");
    TW_REQUIRE(!is_buffer(map) && map->type == TW_PACKED_IMAGE_2D && map->samples == 1 &&
                   map->mips == 1 && map->role != TW_PACKED_ROLE_PRESENT,
               "a rate map is a plain image");
    return check_part(at, use->part);
}

static const char *check_use(place at, const tw_packed_pass *pass, const tw_packed_use *use) {
    bool attached = use->kind <= TW_PACKED_USE_DEPTH_TEST || use->clears;
    TW_REQUIRE(!attached || use->attachment != TW_PACKED_NONE, "what a pass draws to is attached");
    TW_REQUIRE(!use->after_clear.stages || use->kind == TW_PACKED_USE_STORAGE_WRITE,
               "only storage is cleared before its step");
    TW_REQUIRE(!use->cleared_aspect || use->kind == TW_PACKED_USE_DEPTH ||
                   use->kind == TW_PACKED_USE_DEPTH_TEST,
               "only depth has aspects to clear");
    if (use->part.resource == TW_PACKED_NONE) {
        TW_REQUIRE(use->kind == TW_PACKED_USE_READ && use->binding != TW_PACKED_NONE &&
                       TW_PACKED_AT(at.pack, bindings, pass->bindings)[use->binding].kind ==
                           TW_PACKED_BINDING_CONSTANT,
                   "a use has a resource");
        return NULL;
    }
    if (use->kind >= TW_PACKED_USE_SHADING_RATE)
        return check_rate_map(at, use);
    bool buffer = is_buffer(resource_at(at, use->part.resource));
    bool structure = resource_at(at, use->part.resource)->level;
    TW_REQUIRE(use->kind == TW_PACKED_USE_BUILD_FROM ||
                   structure == (use->kind >= TW_PACKED_USE_BUILD),
               "only an acceleration structure is built or traced");
    bool needs_buffer =
        (use->kind >= TW_PACKED_USE_INDIRECT && use->kind <= TW_PACKED_USE_UNIFORMS) ||
        use->kind >= TW_PACKED_USE_BUILD_FROM;
    bool needs_image = use->kind <= TW_PACKED_USE_SAMPLE || use->kind == TW_PACKED_USE_RESOLVE;
    TW_REQUIRE(buffer ? !needs_image : !needs_buffer, "a use suits its resource");
    return check_part(at, use->part);
}

static const char *check_binding(place at, const tw_packed_pass *pass,
                                 const tw_packed_binding *binding) {
    TW_REQUIRE(binding->uv_slot == TW_PACKED_NONE || binding->uv_slot < pass->uv_slots,
               "a scale's slot is in the scale block");
    const tw_packed_use *use = &TW_PACKED_AT(at.pack, uses, pass->uses)[binding->use];
    uint32_t resource = use->part.resource;
    TW_REQUIRE(binding->kind != TW_PACKED_BINDING_INPUT || use->attachment != TW_PACKED_NONE,
               "an input is attached");
    if (binding->kind == TW_PACKED_BINDING_CONSTANT)
        return binding->uv_slot == TW_PACKED_NONE ? NULL : "a constant has no scale";
    TW_REQUIRE(resource != TW_PACKED_NONE &&
                   is_buffer(resource_at(at, resource)) ==
                       (binding->kind >= TW_PACKED_BINDING_STORAGE_BUFFER),
               "a binding suits its resource");
    TW_REQUIRE(resource_at(at, resource)->level ==
                   (binding->kind == TW_PACKED_BINDING_ACCELERATION_STRUCTURE
                        ? TW_PACKED_LEVEL_TOP
                        : TW_PACKED_LEVEL_NONE),
               "a binding suits its resource");
    return NULL;
}

// Whether the pass has just one program, and its variants have this stage.
static bool runs_stage(place at, const tw_packed_pass *pass, VkShaderStageFlagBits stage) {
    if (pass->programs.count != 1)
        return false;
    const tw_packed_program *program =
        &at.pack->programs.items[TW_PACKED_AT(at.pack, pass_programs, pass->programs)->program];
    return tw_packed_program_stages(at.pack, program) & stage &&
           (pass->action != TW_PACKED_ACTION_FULLSCREEN || program->fullscreen_vertices);
}

static bool is_copy(place at, const tw_packed_pass *pass) {
    const tw_packed_use *uses = TW_PACKED_AT(at.pack, uses, pass->uses);
    return pass->uses.count == 2 && uses[0].kind == TW_PACKED_USE_COPY_FROM &&
           uses[1].kind == TW_PACKED_USE_COPY_TO &&
           is_buffer(resource_at(at, uses[0].part.resource)) ==
               is_buffer(resource_at(at, uses[1].part.resource));
}

static bool action_suits(place at, const tw_packed_pass *pass) {
    switch (pass->action) {
    case TW_PACKED_ACTION_FULLSCREEN:
        return at.step->kind == TW_PACKED_STEP_RASTER &&
               runs_stage(at, pass, VK_SHADER_STAGE_FRAGMENT_BIT);
    case TW_PACKED_ACTION_COMPUTE:
        return at.step->kind == TW_PACKED_STEP_COMPUTE &&
               runs_stage(at, pass, VK_SHADER_STAGE_COMPUTE_BIT);
    case TW_PACKED_ACTION_COPY:
        return at.step->kind == TW_PACKED_STEP_COPY && is_copy(at, pass);
    case TW_PACKED_ACTION_DRAW:
        return at.step->kind == TW_PACKED_STEP_RASTER && pass->sweeps.count;
    default:
        return at.step->kind != TW_PACKED_STEP_COPY;
    }
}

static const char *check_gates(place at, const tw_packed_pass *pass) {
    const uint32_t counts[] = {[TW_PACKED_GATE_SKIP] = at.pack->skip_groups.count,
                               [TW_PACKED_GATE_TURN] = at.pack->repeats.count,
                               [TW_PACKED_GATE_MIP] = at.plan->resources.count};
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        const tw_packed_gate *gate = &TW_PACKED_AT(at.pack, gates, pass->gates)[i];
        TW_REQUIRE(gate->index < counts[gate->kind], "what a gate depends on exists");
    }
    return NULL;
}

static const char *check_pass(place at, const tw_packed_pass *pass) {
    const tw_packed_use *uses = TW_PACKED_AT(at.pack, uses, pass->uses);
    bool has_indirect = false;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        TW_CHECK(check_use(at, pass, &uses[i]));
        TW_REQUIRE(!i || uses[i - 1].kind <= uses[i].kind ||
                       uses[i].kind == TW_PACKED_USE_RESOLVE ||
                       (uses[i].was_sampled && uses[i].kind == TW_PACKED_USE_READ &&
                        uses[i - 1].kind == TW_PACKED_USE_SAMPLE),
                   "uses are ordered by kind");
        TW_REQUIRE(uses[i].kind != TW_PACKED_USE_COLOR || i < TW_PACKED_MAX_COLORS,
                   "a pass has at most 8 colour attachments");
        has_indirect |= uses[i].kind == TW_PACKED_USE_INDIRECT;
    }
    for (uint32_t i = 0; i < pass->bindings.count; i++)
        TW_CHECK(check_binding(at, pass, &TW_PACKED_AT(at.pack, bindings, pass->bindings)[i]));
    TW_REQUIRE(pass->uv_slots <= pass->bindings.count, "the scale block has no spare slots");
    TW_REQUIRE(pass->dispatch != TW_PACKED_DISPATCH_INDIRECT || has_indirect,
               "an indirect dispatch has a buffer");
    TW_REQUIRE(has_its_rule(at.pack, &pass->cover), "a size's rule exists");
    TW_CHECK(check_gates(at, pass));
    TW_REQUIRE(pass->fusion || !pass->capture, "only a fused pass has a capture");
    TW_REQUIRE(action_suits(at, pass), "a pass has what its action needs");
    return NULL;
}

// True if it is unused.
static bool reference_suits(place at, tw_packed_reference reference, bool color, uint32_t samples) {
    if (reference.attachment == TW_PACKED_NONE)
        return true;
    tw_part part =
        TW_PACKED_AT(at.pack, attachments, at.step->attachments)[reference.attachment].part;
    const tw_packed_resource *resource = resource_at(at, part.resource);
    return resource->samples == samples && reference.layout != VK_IMAGE_LAYOUT_UNDEFINED &&
           (TW_PACKED_AT(at.pack, formats, resource->formats)->aspects ==
            VK_IMAGE_ASPECT_COLOR_BIT) == color;
}

static bool target_suits(place at, tw_packed_reference target, tw_packed_reference resolve,
                         bool color) {
    bool can_resolve = target.attachment != TW_PACKED_NONE && at.step->samples > 1;
    return reference_suits(at, target, color, at.step->samples) &&
           reference_suits(at, resolve, color, 1) &&
           (can_resolve || resolve.attachment == TW_PACKED_NONE);
}

static const char *check_targets(place at, const tw_packed_subpass *subpass) {
    for (uint32_t i = 0; i < subpass->color_count; i++)
        TW_REQUIRE(target_suits(at, subpass->colors[i], subpass->resolves[i], true),
                   "a colour attachment suits its subpass");
    TW_REQUIRE(target_suits(at, subpass->depth, subpass->depth_resolve, false),
               "a depth attachment suits its subpass");
    return NULL;
}

static const char *check_member(place at, const tw_packed_pass *pass,
                                const tw_packed_pass *carrier) {
    for (uint32_t i = 0; i < pass->member_uses.count; i++) {
        const tw_packed_member_use *use = &TW_PACKED_AT(at.pack, member_uses, pass->member_uses)[i];
        TW_REQUIRE(use->use == TW_PACKED_NONE || use->use < carrier->uses.count,
                   "a member's use is its carrier's");
    }
    TW_REQUIRE(pass->first_row + TW_PACKED_OWN_ROWS <= TW_PACKED_MAX_ROWS,
               "a member's rows are in the block");
    TW_REQUIRE(pass->action == TW_PACKED_ACTION_FULLSCREEN ||
                   (pass->action == TW_PACKED_ACTION_COMPUTE &&
                    pass->dispatch == TW_PACKED_DISPATCH_COVER),
               "a fused pass is fullscreen, or has a dispatch that covers");
    TW_REQUIRE(!pass->gates.count && !pass->skippable && !pass->uv_slots,
               "a fused pass always runs");
    TW_REQUIRE(pass->capture <= carrier->capture, "a carrier has its riders' captures");
    TW_REQUIRE(pass == carrier || (!pass->uses.count && !pass->bindings.count),
               "a rider has no uses");
    return NULL;
}

static const char *check_fusions(place at, uint32_t first, uint32_t count) {
    const tw_packed_pass *passes = TW_PACKED_AT(at.pack, passes, at.step->passes) + first;
    const tw_packed_pass *carrier = NULL;
    for (uint32_t i = count; i--;) {
        if (passes[i].fusion != TW_PACKED_RIDER)
            carrier = passes[i].fusion ? &passes[i] : NULL;
        TW_REQUIRE(carrier || !passes[i].fusion, "a rider's carrier follows it");
        if (carrier)
            TW_CHECK(check_member(at, &passes[i], carrier));
    }
    return NULL;
}

static const char *check_subpasses(place at) {
    uint32_t next_pass = 0;
    for (uint32_t i = 0; i < at.step->subpasses.count; i++) {
        const tw_packed_subpass *subpass = &TW_PACKED_AT(at.pack, subpasses, at.step->subpasses)[i];
        TW_REQUIRE(subpass->first_pass == next_pass && subpass->pass_count &&
                       tw_packed_fits(next_pass, subpass->pass_count, at.step->passes.count),
                   "subpasses divide their step's passes");
        next_pass += subpass->pass_count;
        TW_CHECK(check_targets(at, subpass));
        TW_CHECK(check_fusions(at, subpass->first_pass, subpass->pass_count));
        for (uint32_t k = 0; k < subpass->preserved.count; k++)
            TW_REQUIRE(TW_PACKED_AT(at.pack, references, subpass->preserved)[k].attachment !=
                           TW_PACKED_NONE,
                       "what is preserved is attached");
    }
    TW_REQUIRE(next_pass == at.step->passes.count, "subpasses divide their step's passes");
    return NULL;
}

static const char *check_render_pass(place at) {
    TW_REQUIRE(at.step->attachments.count, "a render pass has an attachment");
    TW_REQUIRE(is_power_of_two(at.step->samples), "sample counts are powers of two");
    for (uint32_t i = 0; i < at.step->attachments.count; i++) {
        tw_part part = TW_PACKED_AT(at.pack, attachments, at.step->attachments)[i].part;
        TW_CHECK(check_part(at, part));
        TW_REQUIRE(part.mip_count == 1 && !is_buffer(resource_at(at, part.resource)),
                   "an attachment is one mip of an image");
        TW_REQUIRE(TW_PACKED_AT(at.pack, attachments, at.step->attachments)[i].replaced_by <=
                       at.step->passes.count,
                   "what replaces an attachment is in its step");
    }
    return check_subpasses(at);
}

static const char *check_fixup(place at, const tw_packed_fixup *fixup) {
    TW_REQUIRE(fixup->kind != TW_PACKED_FIXUP_RESOLVE || at.step->kind == TW_PACKED_STEP_RASTER,
               "only a render pass resolves");
    for (uint32_t i = 0; i < fixup->watchers.count; i++) {
        tw_packed_watcher watcher = TW_PACKED_AT(at.pack, watchers, fixup->watchers)[i];
        TW_REQUIRE(watcher.pass <
                       TW_PACKED_AT(at.pack, steps, at.plan->steps)[watcher.step].passes.count,
                   "a watcher is a pass of its step");
    }
    return check_part(at, fixup->part);
}

static const char *check_lone_pass(place at) {
    const tw_packed_step *step = at.step;
    bool is_alone = step->passes.count && !step->attachments.count && !step->subpasses.count;
    for (uint32_t i = 0; i + 1 < step->passes.count; i++)
        is_alone &= TW_PACKED_AT(at.pack, passes, step->passes)[i].fusion == TW_PACKED_RIDER;
    TW_REQUIRE(is_alone, "a step that is no render pass is one pass alone");
    return check_fusions(at, 0, step->passes.count);
}

static const char *check_step(place at) {
    const tw_packed_step *step = at.step;
    TW_CHECK(step->kind == TW_PACKED_STEP_RASTER ? check_render_pass(at) : check_lone_pass(at));
    for (uint32_t i = 0; i < step->passes.count; i++)
        TW_CHECK(check_pass(at, &TW_PACKED_AT(at.pack, passes, step->passes)[i]));
    for (uint32_t i = 0; i < step->fixups.count; i++)
        TW_CHECK(check_fixup(at, &TW_PACKED_AT(at.pack, fixups, step->fixups)[i]));
    TW_CHECK(check_commands(at, step->synchronization[0].commands));
    return check_commands(at, step->synchronization[1].commands);
}

const char *tw_packed_check_plan(const tw_packed *pack, const tw_packed_plan *plan,
                                 uint32_t *latest) {
    place at = {pack, plan, NULL};
    for (uint32_t i = 0, presented = 0; i < at.plan->resources.count; i++) {
        presented += resource_at(at, i)->role == TW_PACKED_ROLE_PRESENT;
        TW_REQUIRE(presented <= 1, "a plan presents at most one image");
        TW_CHECK(check_resource(at, resource_at(at, i)));
        TW_CHECK(check_partner(at, i));
        TW_CHECK(check_object(at, i, latest));
    }
    for (uint32_t i = 0; i < at.plan->steps.count; i++) {
        at.step = &TW_PACKED_AT(at.pack, steps, at.plan->steps)[i];
        TW_CHECK(check_step(at));
    }
    TW_CHECK(check_commands(at, at.plan->end[0]));
    return check_commands(at, at.plan->end[1]);
}

static const char *check_requirement(const tw_packed_requirement *requirement) {
    TW_REQUIRE(requirement->structure ? requirement->member < requirement->member_count
                                      : requirement->extension,
               "a requirement names a feature or an extension");
    TW_REQUIRE(requirement->structure != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 ||
                   requirement->member_count == sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32),
               "Vulkan 1.0 has 55 features");
    return NULL;
}

static const char *check_names(const tw_packed_name *names, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        TW_REQUIRE(names[i - 1].id < names[i].id, "names are sorted by id");
    return NULL;
}

const char *tw_packed_check_plans(const tw_packed *pack, uint32_t *latest) {
    TW_CHECK(check_names(pack->pass_names.items, pack->pass_names.count));
    TW_CHECK(check_names(pack->resource_names.items, pack->resource_names.count));
    for (uint32_t i = 0; i < pack->requirements.count; i++)
        TW_CHECK(check_requirement(&pack->requirements.items[i]));
    for (uint32_t i = 0; i < pack->plan_requirements.count; i++)
        TW_CHECK(check_requirement(&pack->plan_requirements.items[i]));
    for (uint32_t i = 0; i < pack->dependencies.count; i++)
        TW_REQUIRE(pack->dependencies.items[i].from <= pack->dependencies.items[i].to,
                   "no subpass waits for a later one");
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        const uint32_t stand_in = pack->plans.items[i].stand_in;
        TW_REQUIRE(!stand_in || (!pack->joining.count && stand_in < pack->plans.count &&
                                 !pack->plans.items[stand_in].stand_in),
                   "a stand-in is a whole plan, and has none itself");
        TW_CHECK(tw_packed_check_plan(pack, &pack->plans.items[i], latest));
    }
    return NULL;
}
