// A layer over the fake driver, which records commands for the machine.
#ifndef TW_TESTS_QUEUES_DRIVER_H
#define TW_TESTS_QUEUES_DRIVER_H

#include "tests/queues/machine.h"

PFN_vkVoidFunction driver_loader(VkInstance instance, const char *name);

// Begins a command, unless a render pass is open. The events that follow belong to it.
void driver_command(VkCommandBuffer commands);
void driver_event(VkCommandBuffer commands, machine_event event);

#define WHOLE \
    ((VkImageSubresourceRange){0, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS})

#endif
