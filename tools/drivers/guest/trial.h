// A pipeline that exists only to be compiled. The command creates it on AMD's driver, and
// compiler.c on the others, so this needs nothing but libc and Vulkan.
#ifndef TW_TOOLS_DRIVERS_GUEST_TRIAL_H
#define TW_TOOLS_DRIVERS_GUEST_TRIAL_H

#include <stdbool.h>
#include <stdio.h>
#include <vulkan/vulkan.h>

#define TW_TRIAL_STAGES 8
#define TW_TRIAL_SETS 32
#define TW_TRIAL_ATTACHMENTS 8
#define TW_TRIAL_LOCATIONS 32
#define TW_TRIAL_HEADER_WORDS 5 // of a module

// Items in the trial's `words`, from word `first` on.
typedef struct tw_trial_list {
    uint32_t first, count;
} tw_trial_list;

typedef struct tw_trial_binding {
    uint32_t binding, type, count, stages;
} tw_trial_binding;

typedef struct tw_trial_constant {
    uint32_t id, value;
} tw_trial_constant;

// It is 32-bit words with no pointers, so it can go to a program of another architecture.
typedef struct tw_trial {
    uint32_t size;  // in bytes, with `words`
    uint32_t flags; // VkPipelineCreateFlags
    uint32_t stage_count, stages[TW_TRIAL_STAGES];
    tw_trial_list modules[TW_TRIAL_STAGES];
    tw_trial_list constants;
    uint32_t set_count, push_constant_stages;
    tw_trial_list sets[TW_TRIAL_SETS];
    uint32_t vertex_formats[TW_TRIAL_LOCATIONS]; // 0 where there is no input
    uint32_t color_count, color_formats[TW_TRIAL_ATTACHMENTS];
    uint32_t input_count, samples, view_mask;
    uint32_t words[];
} tw_trial;

// A trial's transcript is lines of text. Each starts with one of these, and the last is TW_DONE.
enum {
    TW_LINE_DEVICE = 'D',     // its name; compiler.c writes this before all transcripts
    TW_LINE_EXECUTABLE = 'E', // its VkShaderStageFlags, a space and its name
    TW_LINE_STATISTIC = 'S',  // of the last executable: its value, a space and its name
    TW_LINE_FAILURE = 'F',    // why there is no pipeline
    TW_LINE_DONE = '.',
};

// Creates the pipeline, and writes the transcript. Gives a null handle after a failure.
VkPipeline tw_run_trial(VkPhysicalDevice physical_device, VkDevice device, const tw_trial *trial,
                        FILE *transcript);

// NULL, or the name of something that the trial needs and the device lacks. A driver may crash on
// that, rather than refuse it.
const char *tw_trial_lacks(VkPhysicalDevice physical_device, const tw_trial *trial);

#endif
