// Settles each resource's usage and lifetime, and writes the plan's tables into one block.
#include "pack/allocator.h"
#include "pack/join/attachments.h"
#include "pack/join/stages.h"

#include <string.h>

#define ATTACHMENT_USAGE                                                                 \
    (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | \
     VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT)
#define FILL_USAGE VK_IMAGE_USAGE_TRANSFER_DST_BIT // buffers have the same bit

// The tables that a joined plan has of its own.
// clang-format off
#define OWN_TABLES(X)                                                                      \
    X(plans, plan) X(resources, resource) X(steps, step) X(commands, command)              \
    X(dependencies, dependency) X(attachments, attachment) X(subpasses, subpass)           \
    X(references, reference) X(passes, pass) X(uses, use) X(bindings, binding)             \
    X(gates, gate) X(fixups, fixup) X(watchers, watcher)
// clang-format on

typedef struct writer {
    tw_joiner *joiner;
    uint32_t *number_of; // by resource: its place in the plan, or none
    tw_join_indices resource_origins, pass_origins;
// NOLINTNEXTLINE(*-macro-parentheses)
#define LIST(table, record) TW_JOIN_LIST(tw_packed_##record) table;
    OWN_TABLES(LIST)
} writer;

// Gives the range that they take. NOLINTNEXTLINE(*-macro-parentheses)
#define APPEND(w, table, list)                                                                   \
    append(w, (void **)&(w)->table.items, &(w)->table.count, &(w)->table.capacity, (list).items, \
           (list).count, sizeof *(w)->table.items)

static tw_packed_range append(const writer *w, void **items, uint32_t *count, uint32_t *capacity,
                              const void *more, uint32_t added, size_t size) {
    for (uint32_t i = 0; i < added; i++) {
        *items = tw_join_reserve(w->joiner, *items, *count, capacity, size);
        memcpy((char *)*items + (*count)++ * size, (const char *)more + i * size, size);
    }
    return (tw_packed_range){*count - added, added};
}

// What outlives a frame has the usage of all settings already.
static void use_resource(tw_joiner *joiner, tw_part part, uint32_t usage, uint32_t step) {
    tw_packed_resource *record = tw_record_of(joiner, part);
    if (record->role != TW_PACKED_ROLE_TEMPORARY) {
        if (usage & ~record->usage && !record->level)
            tw_join_fail(joiner, "what outlives a frame has the usage of every setting");
        return;
    }
    record->usage |= usage;
    record->first_step = step < record->first_step ? step : record->first_step;
    record->last_step = step;
}

static void note_step(tw_joiner *joiner, const tw_joined_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            use_resource(joiner, use->record.part,
                         use->traits.usage | (use->record.after_clear.stages ? FILL_USAGE : 0),
                         step->index);
    }
    TW_JOIN_EACH (const tw_packed_command, command, step->commands[0])
        if (command->kind == TW_PACKED_FILL)
            use_resource(joiner, command->part, FILL_USAGE, step->index);
    TW_JOIN_EACH (const tw_joined_fixup, fixup, step->fixups) {
        const uint32_t cleared = fixup->record.attachment;
        if (fixup->record.kind == TW_PACKED_FIXUP_FILL &&
            (cleared == TW_PACKED_NONE ||
             step->attachments.items[cleared].record.store != TW_PACKED_STORE_DONT_CARE))
            use_resource(joiner, fixup->record.part, FILL_USAGE, step->index);
    }
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments)
        joiner->resources.items[attachment->record.part.resource].leaves_tile |=
            tw_join_may_load(attachment) || attachment->record.store != TW_PACKED_STORE_DONT_CARE;
}

// The runtime counts the mips of a gate's image, so some resource must stand for it.
static uint32_t image_with_mips(tw_joiner *joiner, uint32_t source) {
    const uint32_t itself = tw_join_resource_for(joiner, source, TW_PACKED_FOR_ITSELF);
    tw_join_spend(joiner, joiner->resources.count);
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        const tw_packed_resource *record = &joiner->resources.items[r].record;
        if (record->declared == source && record->least_mips &&
            record->first_step != TW_PACKED_NONE)
            return r;
    }
    use_resource(joiner, tw_join_whole(joiner, itself), FILL_USAGE, joiner->steps.count);
    return itself;
}

static void settle_resources(tw_joiner *joiner) {
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        tw_packed_resource *record = &joiner->resources.items[r].record;
        const bool temporary = record->role == TW_PACKED_ROLE_TEMPORARY;
        record->first_step = temporary ? TW_PACKED_NONE : 0;
        record->last_step = joiner->steps.count;
        // Depth is read in DEPTH_STENCIL_READ_ONLY_OPTIMAL, which only an attachment may be in.
        if (temporary)
            record->usage = tw_join_is_depth(joiner, tw_join_whole(joiner, r))
                                ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                : 0;
    }
    TW_JOIN_EACH (const tw_joined_step, step, joiner->steps)
        note_step(joiner, step);
    TW_JOIN_EACH (const tw_packed_command, command, joiner->end[0])
        if (command->kind == TW_PACKED_FILL)
            use_resource(joiner, command->part, FILL_USAGE, joiner->steps.count);
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
        TW_JOIN_EACH (const tw_packed_gate, gate, pass->gates)
            if (gate->kind == TW_PACKED_GATE_MIP)
                image_with_mips(joiner, gate->index);
}

// Gives the memory of what lasts, and the most that temporaries take at one time.
static uint64_t put_resources(writer *w) {
    tw_joiner *joiner = w->joiner;
    uint64_t *change = TW_JOIN_NEW(joiner, uint64_t, (size_t)joiner->steps.count + 2);
    uint64_t lasting = 0, live = 0, peak = 0;
    for (uint32_t r = 0; r < joiner->resources.count; r++) {
        const tw_joined_resource *resource = &joiner->resources.items[r];
        tw_packed_resource record = resource->record;
        w->number_of[r] = w->resources.count;
        if (record.first_step == TW_PACKED_NONE)
            continue;
        record.transient = record.role == TW_PACKED_ROLE_TEMPORARY && record.formats.count &&
                           !resource->leaves_tile && !(record.usage & ~(uint32_t)ATTACHMENT_USAGE);
        record.usage |= record.transient ? VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT : 0;
        const uint64_t bytes = tw_join_bytes(joiner, tw_join_whole(joiner, r));
        const bool shares = joiner->pack->summary.items->share_memory;
        if (record.role == TW_PACKED_ROLE_TEMPORARY && !record.transient) {
            change[shares ? record.first_step : 0] += bytes;
            change[record.last_step + 1] -= bytes;
        }
        lasting += record.role >= TW_PACKED_ROLE_EXPORTED ? bytes : 0;
        *TW_JOIN_PUSH(joiner, &w->resources) = record;
        *TW_JOIN_PUSH(joiner, &w->resource_origins) = resource->origin;
    }
    TW_JOIN_EACH (tw_packed_resource, record, w->resources)
        if (record->partner != TW_PACKED_NONE)
            record->partner = w->number_of[record->partner];
    for (uint32_t s = 0; s <= joiner->steps.count; s++) {
        live += change[s];
        peak = live > peak ? live : peak;
    }
    return lasting + peak;
}

static tw_packed_wide wide(uint64_t number) {
    return (tw_packed_wide){(uint32_t)number, (uint32_t)(number >> 32)};
}

// A border would bleed into a constant's one texel.
static void put_binding(writer *w, const tw_joined_pass *pass, tw_packed_binding binding) {
    if (tw_record_of(w->joiner, pass->uses.items[binding.use].record.part)->role ==
        TW_PACKED_ROLE_CONSTANT) {
        binding.sampler.wrap = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        binding.reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
    }
    *TW_JOIN_PUSH(w->joiner, &w->bindings) = binding;
}

// The records of the step's passes before this place, riders included.
static uint32_t records_before(const tw_joiner *joiner, const tw_joined_step *step,
                               uint32_t place) {
    uint32_t count = place;
    for (uint32_t p = 0; p < place; p++)
        count += tw_pass_in(joiner, step, p)->riders.count;
    return count;
}

// An image that is drawn straight into another only at the full scale keeps its name meanwhile.
static void put_use(writer *w, const tw_joined_use *use) {
    const tw_joiner *joiner = w->joiner;
    tw_packed_use record = use->record;
    if (joiner->full_scales && !record.guest && record.kind != TW_PACKED_USE_RESOLVE &&
        tw_record_of(joiner, record.part)->declared != use->source) {
        record.guest = use->source + 1;
        record.guest_channels =
            TW_PACKED_AT(joiner->pack, resources, joiner->sources[use->source].piece->resources)
                ->channels;
    }
    *TW_JOIN_PUSH(w->joiner, &w->uses) = record;
}

static void put_pass(writer *w, const tw_joined_pass *pass) {
    tw_joiner *joiner = w->joiner;
    TW_JOIN_EACH (tw_packed_pass, rider, pass->riders) {
        rider->uses = rider->bindings = rider->gates = (tw_packed_range){0};
        *TW_JOIN_PUSH(joiner, &w->passes) = *rider;
        *TW_JOIN_PUSH(joiner, &w->pass_origins) = pass->choice;
    }
    tw_packed_pass record = pass->record;
    record.uses = (tw_packed_range){w->uses.count, pass->uses.count};
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        put_use(w, use);
    record.bindings.first = w->bindings.count;
    for (uint32_t i = 0; i < record.bindings.count; i++)
        put_binding(w, pass, TW_PACKED_AT(joiner->pack, bindings, pass->record.bindings)[i]);
    record.gates = APPEND(w, gates, pass->gates);
    for (uint32_t i = record.gates.first; i < w->gates.count; i++)
        if (w->gates.items[i].kind == TW_PACKED_GATE_MIP)
            w->gates.items[i].index =
                w->number_of[image_with_mips(joiner, w->gates.items[i].index)];
    *TW_JOIN_PUSH(joiner, &w->passes) = record;
    *TW_JOIN_PUSH(joiner, &w->pass_origins) = pass->choice;
}

static void put_attachment(writer *w, const tw_joined_step *step,
                           const tw_joined_attachment *attachment) {
    tw_packed_attachment record = attachment->record;
    if (record.load != TW_PACKED_LOAD_CLEAR && !record.cleared_aspect)
        record.clear_source = 0;
    if (attachment->within_area) {
        record.area_load = record.load;
        record.load = TW_PACKED_LOAD;
        record.replaced_by = records_before(w->joiner, step, attachment->first_pass->place + 1);
    }
    *TW_JOIN_PUSH(w->joiner, &w->attachments) = record;
}

static void put_fixup(writer *w, const tw_joined_step *step, const tw_joined_fixup *fixup) {
    tw_joiner *joiner = w->joiner;
    tw_packed_fixup record = fixup->record;
    record.pass = records_before(joiner, step, record.pass);
    record.scope = fixup->use->traits.scope;
    record.layout = fixup->use->record.layout;
    if (fixup->use->record.attachment != TW_PACKED_NONE) {
        const tw_joined_attachment *attachment =
            &step->attachments.items[fixup->use->record.attachment];
        record.scope = tw_both_scopes(record.scope, tw_join_load_scope(joiner, attachment));
        record.layout = attachment->record.first_layout;
    }
    record.watchers = (tw_packed_range){
        w->watchers.count, fixup->watchers->always ? 0 : fixup->watchers->passes.count};
    for (uint32_t i = 0; i < record.watchers.count; i++) {
        const tw_joined_pass *watcher = &joiner->passes.items[fixup->watchers->passes.items[i]];
        *TW_JOIN_PUSH(joiner, &w->watchers) = (tw_packed_watcher){
            watcher->step,
            records_before(joiner, &joiner->steps.items[watcher->step], watcher->place)};
    }
    *TW_JOIN_PUSH(joiner, &w->fixups) = record;
}

static void put_step(writer *w, const tw_joined_step *step) {
    const tw_joined_pass *first = tw_pass_in(w->joiner, step, 0);
    tw_packed_step record = {first->kind,
                             {w->passes.count, records_before(w->joiner, step, step->passes.count)},
                             {w->attachments.count, step->attachments.count},
                             {w->subpasses.count, step->subpasses.count},
                             first->samples,
                             first->views,
                             .loaded_bytes = wide(step->loaded),
                             .stored_bytes = wide(step->stored),
                             .resolved_bytes = wide(step->resolved),
                             .fixups = {w->fixups.count, step->fixups.count}};
    for (uint32_t p = 0; p < step->passes.count; p++)
        put_pass(w, tw_pass_in(w->joiner, step, p));
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments)
        put_attachment(w, step, attachment);
    TW_JOIN_EACH (tw_joined_subpass, subpass, step->subpasses) {
        const uint32_t end = subpass->record.first_pass + subpass->record.pass_count;
        subpass->record.first_pass = records_before(w->joiner, step, subpass->record.first_pass);
        subpass->record.pass_count =
            records_before(w->joiner, step, end) - subpass->record.first_pass;
        subpass->record.inputs = APPEND(w, references, subpass->inputs);
        subpass->record.preserved = APPEND(w, references, subpass->preserved);
        *TW_JOIN_PUSH(w->joiner, &w->subpasses) = subpass->record;
    }
    for (uint32_t i = 0; i < 2; i++) {
        record.synchronization[i].commands = APPEND(w, commands, step->commands[i]);
        record.synchronization[i].dependencies = APPEND(w, dependencies, step->dependencies[i]);
    }
    TW_JOIN_EACH (const tw_joined_fixup, fixup, step->fixups)
        put_fixup(w, step, fixup);
    *TW_JOIN_PUSH(w->joiner, &w->steps) = record;
}

static void renumber_parts(const writer *w) {
#define RENUMBER(table, record)                       \
    TW_JOIN_EACH (tw_packed_##record, each, w->table) \
    each->part.resource = w->number_of[each->part.resource]
    RENUMBER(commands, command);
    RENUMBER(attachments, attachment);
    RENUMBER(uses, use);
    RENUMBER(fixups, fixup);
}

static const void *keep(char **next, const void *items, size_t size) {
    *next += size;
    return size ? memcpy(*next - size, items, size) : *next;
}

static void hand_out(const writer *w, tw_packed_found_plan *found) {
    size_t size = (w->resource_origins.count + (size_t)w->pass_origins.count) * sizeof(uint32_t);
#define MEASURE(table, record) size += w->table.count * sizeof(tw_packed_##record);
    OWN_TABLES(MEASURE)
    char *next = found->memory = tw_packed_allocate(&w->joiner->pack->allocator, size);
    if (!next)
        tw_join_fail(w->joiner, NULL);
#define KEEP(table, record)                                                       \
    found->tables.table.items =                                                   \
        keep(&next, w->table.items, w->table.count * sizeof(tw_packed_##record)); \
    found->tables.table.count = w->table.count;
    OWN_TABLES(KEEP)
    found->resource_origins =
        keep(&next, w->resource_origins.items, w->resource_origins.count * sizeof(uint32_t));
    found->pass_origins =
        keep(&next, w->pass_origins.items, w->pass_origins.count * sizeof(uint32_t));
    found->plan = found->tables.plans.items;
}

void tw_join_write(tw_joiner *joiner, tw_packed_found_plan *found) {
    settle_resources(joiner);
    writer w = {joiner, TW_JOIN_NEW(joiner, uint32_t, joiner->resources.count)};
    tw_packed_plan plan = {.memory_bytes = wide(put_resources(&w)),
                           .screen_formats = {joiner->screen_formats[0], joiner->screen_formats[1]},
                           .full_scales = joiner->full_scales};
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
        plan.widens_callbacks |=
            pass->is_widened && pass->record.action == TW_PACKED_ACTION_CALLBACK;
    uint64_t traffic = 0;
    TW_JOIN_EACH (const tw_joined_step, step, joiner->steps) {
        put_step(&w, step);
        traffic += tw_join_traffic(step);
    }
    plan.resources.count = w.resources.count;
    plan.steps.count = w.steps.count;
    plan.traffic_bytes = wide(traffic);
    for (uint32_t i = 0; i < 2; i++)
        plan.end[i] = APPEND(&w, commands, joiner->end[i]);
    *TW_JOIN_PUSH(joiner, &w.plans) = plan;
    renumber_parts(&w);
    hand_out(&w, found);
    found->lines_up = joiner->lines_up;
}
