// A loader that stands between the runtime and the real driver, to count and to copy its calls.
#ifndef TW_BENCH_RUNTIME_SPY_H
#define TW_BENCH_RUNTIME_SPY_H

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan.h>

// Objects that the runtime has created through it.
extern uint64_t spied_creations;

// With `copying`, commands are copied and not recorded. Without, they go straight to the driver.
PFN_vkGetInstanceProcAddr spy_loader(bool copying);

// Forgets the copied commands.
void spy_clear(void);
// Marks the place of the application's own commands.
void spy_add_callback(void (*record)(VkCommandBuffer commands));

// Makes the copied calls again, with every argument ready: the least that code by hand could do.
void spy_replay(VkCommandBuffer to);
uint32_t spy_call_count(void);

#endif
