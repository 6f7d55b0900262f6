// Temporaries are used only while they live, transient images stay on the tile, and no two live
// resources overlap in the modelled heap.
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"
#include "support/sort.h"

static void check_alive(tw_plan_checker *checker, tw_part part, uint32_t step) {
    const tw_plan_resource *resource = tw_resource_of(checker, part);
    if (resource->role == TW_ROLE_TEMPORARY &&
        (step < resource->first_step || step > resource->last_step))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MEMORY, "'%s' is used outside its lifetime",
                 resource->name);
}

static void check_has_memory(tw_plan_checker *checker, tw_part part) {
    const tw_plan_resource *resource = tw_resource_of(checker, part);
    if (resource->transient)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MEMORY, "'%s' is transient, but leaves the tile",
                 resource->name);
}

static void check_commands(tw_plan_checker *checker, uint32_t step, tw_store_support support) {
    const tw_commands *commands = tw_commands_before(checker->plan, step, support);
    for (uint32_t i = 0; i < commands->count; i++) {
        check_alive(checker, commands->items[i].part, step);
        if (commands->items[i].kind != TW_COMMAND_BARRIER)
            check_has_memory(checker, commands->items[i].part);
    }
}

static void check_step(tw_plan_checker *checker, uint32_t index) {
    const tw_step *step = &checker->plan->steps.items[index];
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        check_alive(checker, attachment->part, index);
        if (tw_may_load(attachment) || attachment->store != TW_STORE_DONT_CARE)
            check_has_memory(checker, attachment->part);
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            const tw_plan_use *use = &pass->uses.items[u];
            if (use->attachment != TW_NONE || tw_inlined_value(pass, use))
                continue;
            check_alive(checker, use->part, index);
            check_has_memory(checker, use->part);
        }
    }
}

typedef struct allocation {
    const char *name;
    uint32_t first_step, last_step;
    uint64_t start, end;
} allocation;

static int by_first_step(const void *a, const void *b) {
    const allocation *first = a, *second = b;
    return (first->first_step > second->first_step) - (first->first_step < second->first_step);
}

// In order of first step, each allocation meets only those that start while it lives.
static void check_heap(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    allocation *allocations = TW_NEW(checker->arena, allocation, plan->resources.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        const tw_plan_resource *resource = &plan->resources.items[i];
        if (resource->role != TW_ROLE_TEMPORARY)
            check_has_memory(checker, tw_whole_part(checker, i));
        else if (!resource->transient)
            allocations[count++] =
                (allocation){resource->name, resource->first_step, resource->last_step,
                             resource->offset, resource->offset + resource->bytes};
    }
    tw_stable_sort(allocations, count, sizeof *allocations, by_first_step);
    for (const allocation *older = allocations; older < allocations + count; older++) {
        tw_checker_enter(checker, older->first_step);
        if (older->end > plan->memory_bytes)
            TW_FAULT(checker, TW_MESSAGE_PLAN_MEMORY, "'%s' lies outside the heap", older->name);
        for (const allocation *newer = older + 1;
             newer < allocations + count && newer->first_step <= older->last_step; newer++)
            if (newer->start < older->end && older->start < newer->end)
                TW_FAULT(checker, TW_MESSAGE_PLAN_MEMORY, "'%s' and '%s' overlap while both live",
                         older->name, newer->name);
    }
}

void tw_check_memory(tw_plan_checker *checker) {
    for (uint32_t s = 0; s <= checker->plan->steps.count; s++) {
        tw_checker_enter(checker, s);
        check_commands(checker, s, TW_AS_PLANNED);
        check_commands(checker, s, TW_WITHOUT_STORE_NONE);
        if (s < checker->plan->steps.count)
            check_step(checker, s);
    }
    check_heap(checker);
}
