// Results, messages and ids. Start with the guide in tilewright.h.
#ifndef TILEWRIGHT_BASE_H
#define TILEWRIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tw_result {
    TW_RESULT_OK = 0,
    TW_RESULT_INVALID_ARGUMENT = 1,
    TW_RESULT_OUT_OF_ORDER = 2, // a call made when it can't be, such as recording outside a frame
    TW_RESULT_OUT_OF_HOST_MEMORY = 3,
    TW_RESULT_OUT_OF_DEVICE_MEMORY = 4,
    TW_RESULT_VULKAN_FAILED = 5,
    TW_RESULT_DAMAGED_PACK = 6,
    TW_RESULT_NEWER_PACK = 7,
    TW_RESULT_MISSING_FEATURE = 8, // or Vulkan version, or function
    TW_RESULT_MISSING_EXTENSION = 9,
    TW_RESULT_MISSING_FORMAT = 10,
    TW_RESULT_OVER_DEVICE_LIMIT = 11,
    TW_RESULT_UNKNOWN_NAME = 12,
    TW_RESULT_MISSING_VARIANT = 13,
    TW_RESULT_FALLBACK_VARIANT = 14, // only a message: the call succeeds, with the fallback
    TW_RESULT_LAYOUT_MISMATCH = 15,  // set layouts, push ranges or vertex inputs against a shader
    TW_RESULT_UNBOUND_IMPORT = 16,
    TW_RESULT_OUT_OF_CONSTANTS = 17,
    TW_RESULT_NOT_READY = 18,        // no finished frame has that yet; there is no message
    TW_RESULT_NOT_IN_PLAN = 19,      // under the current options
    TW_RESULT_CALLBACK_FAILED = 20,  // for your callbacks to return
    TW_RESULT_FALLBACK_SETTING = 21, // only a message: the graph starts with other options
    TW_RESULT_BROKEN_RULE = 22, // a setting of the options that the description's `rules` remove
    TW_RESULT_MAX_ENUM = 0x7FFFFFFF
} tw_result;

// A stable id, such as "missing-variant".
const char *tw_result_name(tw_result result);

// Called on the thread that met the fault, perhaps several times for one call. `text` is one line,
// valid during the call. Of the runtime, it may call only tw_result_name.
typedef void tw_message_callback(void *user, tw_result result, const char *text);

// An id is a hash of a name, so it is the same under all options, for every platform and after any
// edit that keeps the name. `tilewright compile --header` writes them as constants.
typedef uint32_t tw_pass_id;
typedef uint32_t tw_resource_id;
typedef uint32_t tw_option_id;
typedef uint32_t tw_scale_id;
typedef uint32_t tw_shader_id;
typedef uint32_t tw_repeat_id;
#define TW_NO_ID 0u

// The id of a pass, resource, option, scale, shader or keyword.
uint32_t tw_id(const char *name);

// The id of an option's or a keyword's value. An integer is its own id; "false" is 0, "true" 1.
uint32_t tw_value_id(const char *value);

typedef struct tw_pack tw_pack;
typedef struct tw_graph tw_graph;
typedef struct tw_pass_context tw_pass_context;
typedef struct tw_step_context tw_step_context;

typedef enum tw_backend {
    // Dynamic rendering for a desktop pack, if `device_info` enables it; else render passes.
    TW_BACKEND_DEFAULT = 0,
    TW_BACKEND_RENDER_PASS = 1,
    // Needs the dynamicRendering and synchronization2 features. A step that has an input attachment
    // still uses a render pass.
    TW_BACKEND_DYNAMIC = 2,
    // Also needs dynamicRenderingLocalRead. A merged step is one rendering, whose passes read its
    // attachments on the tile. A step that can't be stated that way still uses a render pass.
    TW_BACKEND_LOCAL_READ = 3,
    TW_BACKEND_MAX_ENUM = 0x7FFFFFFF
} tw_backend;

#ifdef __cplusplus
}
#endif

#endif
