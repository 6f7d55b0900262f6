#include "tests/queues/machine.h"

#include "tests/testing.h"

machine two;

typedef struct machine_cell {
    VkImageLayout layout;
    bool is_owned, is_released;
    uint32_t owner;
    uint64_t written[2], read[2], fenced[2]; // by queue
    bool was_attached;
} machine_cell;

void machine_stop(void) {
    tw_arena_free(&two.arena);
    two = (machine){0};
}

void machine_start(uint64_t seed, uint32_t async_family) {
    machine_stop();
    two.seed = seed;
    two.queues[TW_QUEUE_MAIN].family = MAIN_FAMILY;
    two.queues[TW_QUEUE_ASYNC].family = async_family;
}

void machine_fault(const char *fault) {
    two.fault = two.fault ? two.fault : fault;
}

static void expect(bool holds, const char *fault) {
    if (!holds)
        machine_fault(fault);
}

machine_object *machine_add(const void *handle, bool is_image, uint32_t mips, uint32_t layers) {
    machine_object *added = TW_NEW(&two.arena, machine_object, 1);
    *added = (machine_object){handle, mips, layers, is_image,
                              .cells = TW_NEW(&two.arena, machine_cell, (size_t)mips * layers)};
    return *TW_PUSH(&two.arena, &two.objects) = added;
}

machine_object *machine_find(const void *handle) {
    uint32_t i = two.objects.count;
    while (i && two.objects.items[i - 1]->handle != handle)
        i--;
    assert_true(i > 0);
    return two.objects.items[i - 1];
}

VkCommandBuffer machine_begin(tw_queue queue) {
    machine_commands *commands = TW_NEW(&two.arena, machine_commands, 1);
    commands->queue = queue;
    return (VkCommandBuffer)commands;
}

uint32_t machine_submit(VkCommandBuffer commands, uint64_t wait_value, uint64_t signal_value) {
    const machine_commands *recorded = (const machine_commands *)commands;
    machine_queue *queue = &two.queues[recorded->queue];
    expect(wait_value <= two.queues[!recorded->queue].last_value, "a wait precedes its signal");
    expect(!signal_value || signal_value > queue->last_value, "a timeline goes back");
    queue->last_value = signal_value ? signal_value : queue->last_value;
    *TW_PUSH(&two.arena, &queue->submissions) =
        (machine_submission){recorded, wait_value, signal_value};
    return queue->submissions.count;
}

// Stages are left to the validation layer: here any barrier will do.
static void access_cell(tw_queue q, machine_cell *cell, machine_action action) {
    const machine_queue *queue = &two.queues[q];
    const bool writes = action != READS;
    expect(cell->written[!q] <= queue->clock[!q], "a use races with the other queue's write");
    expect(!writes || cell->read[!q] <= queue->clock[!q],
           "a write races with the other queue's read");
    const uint64_t last =
        writes && cell->read[q] > cell->written[q] ? cell->read[q] : cell->written[q];
    if (action <= WRITES && !cell->was_attached)
        expect(last == queue->now || last <= queue->clock[q] || last <= cell->fenced[q],
               "a queue lacks a barrier");
    if (writes)
        cell->was_attached = action == ATTACHES;
    (writes ? cell->written : cell->read)[q] = queue->now;
}

static void transfer_cell(tw_queue q, machine_cell *cell, const machine_event *event) {
    const uint32_t family = two.queues[q].family;
    expect(!event->object->is_concurrent, "a concurrent image is transferred");
    expect(event->layout == cell->layout && event->new_layout == cell->layout,
           "a transfer has the wrong layout");
    if (family == event->from_family) {
        expect(cell->owner == family && !cell->is_released, "a queue releases what it lacks");
    } else {
        expect(family == event->to_family && cell->is_released && cell->owner == event->from_family,
               "a queue acquires what was not released");
        two.transfers++;
    }
    cell->is_released = family == event->from_family;
    cell->owner = family;
    access_cell(q, cell, BARRIER);
}

static void run_on_cell(tw_queue q, machine_cell *cell, const machine_event *event) {
    const machine_queue *queue = &two.queues[q];
    if (event->action == BARRIER)
        cell->fenced[q] = queue->now;
    if (event->from_family != event->to_family) {
        transfer_cell(q, cell, event);
        return;
    }
    const bool discards = event->object->is_image && event->action >= ATTACHES && !event->layout;
    expect(!cell->is_released, "an image is used after its release");
    expect(event->object->is_concurrent || discards || !cell->is_owned ||
               cell->owner == queue->family,
           "a queue uses what the other family owns");
    cell->is_owned = true;
    cell->owner = queue->family;
    // Within a render pass, subpasses have layouts of their own.
    const bool is_attached = cell->was_attached && cell->written[q] == queue->now;
    expect(!event->layout || is_attached || event->layout == cell->layout, "a layout is wrong");
    if (event->action != BARRIER || event->layout != event->new_layout)
        access_cell(q, cell, event->action);
    if (event->action >= ATTACHES)
        cell->layout = event->new_layout;
}

static uint32_t end_of(uint32_t first, uint32_t count, uint32_t most) {
    expect(count == VK_REMAINING_MIP_LEVELS || first + count <= most, "a range is too long");
    return count > most - first ? most : first + count;
}

static void run_event(tw_queue q, const machine_event *event) {
    machine_queue *queue = &two.queues[q];
    machine_object *object = event->object;
    if (event->action == MEMORY_BARRIER) {
        queue->clock[q] = queue->now;
        return;
    }
    expect(!object->is_destroyed, "an object is destroyed while a queue needs it");
    TW_EACH (machine_object *const, other, two.objects)
        if (*other != object && object->memory && (*other)->memory == object->memory &&
            (*other)->start < object->end && object->start < (*other)->end)
            expect((*other)->last_use[!q] <= queue->clock[!q], "both queues use the same memory");
    object->last_use[q] = queue->now;
    const VkImageSubresourceRange range = event->range;
    const uint32_t mips = end_of(range.baseMipLevel, range.levelCount, object->mips);
    const uint32_t layers = end_of(range.baseArrayLayer, range.layerCount, object->layers);
    for (uint32_t mip = range.baseMipLevel; mip < mips; mip++)
        for (uint32_t layer = range.baseArrayLayer; layer < layers; layer++)
            run_on_cell(q, &object->cells[mip * object->layers + layer], event);
}

static bool pass_wait(tw_queue q, uint64_t value) {
    const machine_queue *other = &two.queues[!q];
    for (uint32_t i = 0; i < other->done; i++) {
        const machine_submission *signaller = &other->submissions.items[i];
        if (signaller->signal_value < value)
            continue;
        for (int each = 0; each < 2; each++)
            if (signaller->signalled[each] > two.queues[q].clock[each])
                two.queues[q].clock[each] = signaller->signalled[each];
        return true;
    }
    return false;
}

// Runs one command, or ends a submission. False if the queue must wait.
static bool advance(tw_queue q) {
    machine_queue *queue = &two.queues[q];
    if (queue->done == queue->submissions.count)
        return false;
    machine_submission *running = &queue->submissions.items[queue->done];
    if (!running->done && running->wait_value && !pass_wait(q, running->wait_value))
        return false;
    const machine_event *events = running->commands->events.items;
    const uint32_t count = running->commands->events.count, first = running->done;
    queue->now++;
    for (; running->done < count && events[running->done].command == events[first].command;
         running->done++)
        run_event(q, &events[running->done]);
    if (first == count) {
        running->signalled[q] = queue->now;
        running->signalled[!q] = queue->clock[!q];
        queue->done++;
    }
    return true;
}

void machine_wait(uint32_t fence) {
    // Either queue may be far faster than the other.
    const uint32_t percent = test_random(&two.seed, 101);
    while (two.queues[TW_QUEUE_MAIN].done < fence || test_random(&two.seed, 8)) {
        const tw_queue first = test_random(&two.seed, 100) < percent;
        if (!advance(first) && !advance(!first))
            break;
    }
    expect(two.queues[TW_QUEUE_MAIN].done >= fence, "the queues wait for each other");
}
