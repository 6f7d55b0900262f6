#include "compiler/pieces/grants.h"

#include "compiler/pieces/choices.h"
#include "compiler/plan/draft.h"
#include "compiler/prepare/prepare.h"

typedef struct granter {
    tw_arena *arena;
    tw_table grants;
} granter;

static tw_hash key_of(const char *name, const tw_plan_resource *image) {
    tw_hash key = tw_hash_string(name);
    tw_mix_number(&key, (image->format ? image->format->format : 0) * 2u + (image->samples > 1));
    return key;
}

tw_grant tw_grant_for(const tw_table *grants, const char *name, const tw_plan_resource *image) {
    const tw_grant *grant = tw_table_find(grants, key_of(name, image));
    return grant ? *grant : (tw_grant){0};
}

static tw_grant *edit(granter *g, const char *name, const tw_plan_resource *image) {
    tw_hash key = key_of(name, image);
    tw_grant *grant = tw_table_find(&g->grants, key);
    if (!grant)
        tw_table_add(g->arena, &g->grants, key, grant = TW_NEW(g->arena, tw_grant, 1));
    return grant;
}

bool tw_may_need_copy(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    if (access->writes || access->on_tile)
        return false;
    for (uint32_t u = 0; u < node->pass->uses.count; u++) {
        const tw_access *other = &node->accesses.items[u];
        bool races = other->writes
                         ? access->use.kind == TW_USE_SAMPLE
                         : tw_is_attachment(other->use.kind) && !work->platform->store_op_none;
        // What a pass writes it may also have to resolve.
        tw_part part = access->use.part;
        const tw_plan_resource *all = work->resources.items;
        if (other->writes && !access->use.declared->previous &&
            all[part.resource].declared == all[other->use.part.resource].declared)
            part.resource = other->use.part.resource;
        if (races && tw_parts_overlap(other->use.part, part))
            return true;
    }
    return false;
}

// Whether the old contents are sure to move to a temporary, which then serves the sampler.
static bool is_renamed(const tw_work *work, const tw_pass_node *node, const tw_access *access,
                       tw_schedule schedule) {
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_resource *declared = &work->frame->resources.items[image->declared];
    const tw_access *writer = tw_overwriter(node, access);
    return writer && !image->resolved && !writer->reads && !node->pass->gates.count &&
           image->mips == 1 && image->layers == 1 && !declared->persistent &&
           declared->imported != TW_IMPORT_KEEP && schedule != TW_SCHEDULE_NAIVE;
}

// Where the device has no blit for a copy, the runtime draws it.
static VkFlags usage_of(const tw_work *work, const tw_form *form, const tw_access *access) {
    const tw_pass_node *node = &work->nodes.items[form->index];
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    tw_plan_use use = access->use;
    if (use.kind == TW_USE_READ && access->on_tile && !tw_choice_bit(node, access))
        use.attachment = 0;
    VkFlags usage = tw_usage_of(image, &use);
    TW_EACH (const uint64_t, choice, form->choices)
        usage |= *choice & tw_choice_bit(node, access) ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT : 0;
    uint32_t features = tw_demand_of(work, node, access).features;
    if (node->pass->kind == TW_PASS_COPY && features)
        usage |= features & TW_CAN_SAMPLE ? VK_IMAGE_USAGE_SAMPLED_BIT
                                          : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return usage | (use.declared->clear && !access->on_tile ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0);
}

static void grant_use(granter *g, const tw_form *form, const tw_access *access,
                      tw_schedule schedule) {
    const tw_work *work = form->work;
    const tw_pass_node *node = &work->nodes.items[form->index];
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    tw_grant *grant = edit(g, work->frame->resources.items[image->declared].name, image);
    VkFlags usage = image->level ? 0 : usage_of(work, form, access);
    bool copied = tw_may_need_copy(work, node, access);
    grant->may_split |= copied;
    grant->may_be_filled |= access->writes && (node->pass->gates.count || !access->on_tile);
    grant->features |= image->features;
    if (!access->writes && !tw_is_attachment(access->use.kind))
        grant->read_usage |=
            usage & ~(VkFlags)(image->format ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT : 0);
    if (node->pass->kind == TW_PASS_COPY && !access->writes)
        grant->copied_usage |= usage;
    else if (!is_renamed(work, node, access, schedule))
        grant->usage |= usage | (copied ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0);
    if (image->resolved)
        grant->usage |= tw_usage_of(image, &(tw_plan_use){.kind = TW_USE_RESOLVE});
}

// True if the target gained anything.
static bool pass_on(granter *g, const tw_work *work, const tw_pass_node *copy) {
    const tw_plan_resource *from =
        &work->resources.items[copy->accesses.items[0].use.part.resource];
    const tw_plan_resource *to = &work->resources.items[copy->accesses.items[1].use.part.resource];
    if (from->format != to->format || from->mips > 1 || copy->pass->keep ||
        copy->accesses.items[0].use.declared->previous)
        return false;
    const tw_resource *resources = work->frame->resources.items;
    const tw_grant source = *edit(g, resources[from->declared].name, from);
    tw_grant *target = edit(g, resources[to->declared].name, to), before = *target;
    bool is_screen = to->role == TW_ROLE_PRESENT;
    target->usage |=
        source.usage & ~(VkFlags)(is_screen ? VK_IMAGE_USAGE_STORAGE_BIT : TW_ADDRESS_USAGES);
    target->copied_usage |= is_screen ? 0 : source.copied_usage;
    target->features |=
        source.features & ~(VkFlags)(is_screen ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT : 0);
    target->takes_source = true;
    target->may_be_filled |= source.may_be_filled;
    return target->usage != before.usage || target->features != before.features ||
           target->copied_usage != before.copied_usage ||
           target->may_be_filled != before.may_be_filled;
}

tw_table tw_find_grants(tw_arena *arena, const tw_pieces *pieces, tw_schedule schedule) {
    granter g = {arena};
    TW_LIST(const tw_form *) copies = {0};
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; subject->kind == TW_PASSES && f < subject->forms.count; f++) {
            const tw_form *form = subject->forms.items[f];
            const tw_pass_node *node = &form->work->nodes.items[form->index];
            for (uint32_t u = 0; u < node->pass->uses.count; u++)
                grant_use(&g, form, &node->accesses.items[u], schedule);
            if (node->pass->kind == TW_PASS_COPY)
                *TW_PUSH(arena, &copies) = form;
        }
    }
    for (bool changed = schedule != TW_SCHEDULE_NAIVE; changed;) {
        changed = false;
        for (uint32_t i = 0; i < copies.count; i++) {
            const tw_work *work = copies.items[i]->work;
            changed |= pass_on(&g, work, &work->nodes.items[copies.items[i]->index]);
        }
    }
    return g.grants;
}
