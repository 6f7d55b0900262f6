// Two queues that run what is submitted in a random order that the semaphores allow, a command at a
// time. They keep each texel's layout and owner, and a vector clock, so a missing wait shows even
// where the order happened to be right.
#ifndef TW_TESTS_QUEUES_MACHINE_H
#define TW_TESTS_QUEUES_MACHINE_H

#include "support/arena.h"

#include <tilewright/tilewright.h>

#define MAIN_FAMILY 0u
#define COMPUTE_FAMILY 2u

// An image or a buffer.
typedef struct machine_object {
    const void *handle;
    uint32_t mips, layers;
    bool is_image, is_concurrent, is_destroyed;
    VkDeviceMemory memory;
    VkDeviceSize start, end;
    uint64_t last_use[2]; // by queue
    struct machine_cell *cells;
    const struct attachments *parts; // the driver lists views, framebuffers and render passes too
} machine_object;

typedef enum machine_action { READS, WRITES, ATTACHES, BARRIER, MEMORY_BARRIER } machine_action;

typedef struct machine_event {
    machine_action action;
    machine_object *object;
    VkImageSubresourceRange range;
    VkImageLayout layout, new_layout; // UNDEFINED is any; the second is for the last two with parts
    uint32_t from_family, to_family;  // of a barrier
    uint32_t command;                 // the events of a pass or a render pass have one number
} machine_event;

// What a VkCommandBuffer points to.
typedef struct machine_commands {
    tw_queue queue;
    TW_LIST(machine_event) events;
    uint32_t command;
    bool in_render_pass;
} machine_commands;

typedef struct machine_submission {
    const machine_commands *commands;
    uint64_t wait_value, signal_value;
    uint64_t signalled[2]; // the clock, once it has run
    uint32_t done;         // events
} machine_submission;

typedef struct machine_queue {
    uint32_t family;
    TW_LIST(machine_submission) submissions;
    uint32_t done;
    uint64_t now;
    uint64_t clock[2]; // of each queue, what is known to be over and visible
    uint64_t last_value;
} machine_queue;

typedef struct machine {
    tw_arena arena;
    uint64_t seed;
    TW_LIST(machine_object *) objects;
    machine_queue queues[2];
    const char *fault; // the first
    uint32_t transfers;
} machine;
extern machine two;

// Frees what the last one had.
void machine_start(uint64_t seed, uint32_t async_family);
void machine_stop(void);
void machine_fault(const char *fault);

machine_object *machine_add(const void *handle, bool is_image, uint32_t mips, uint32_t layers);
machine_object *machine_find(const void *handle);

VkCommandBuffer machine_begin(tw_queue queue);
// Gives what to wait for, for a submission to the main queue.
uint32_t machine_submit(VkCommandBuffer commands, uint64_t wait_value, uint64_t signal_value);
// As a fence would. Later submissions may run meanwhile.
void machine_wait(uint32_t fence);

#endif
