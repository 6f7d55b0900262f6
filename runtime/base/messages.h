// The runtime's messages, each as its result and its text.
#ifndef TW_RUNTIME_BASE_MESSAGES_H
#define TW_RUNTIME_BASE_MESSAGES_H

#define TW_RT_NO_HOST_MEMORY TW_RESULT_OUT_OF_HOST_MEMORY, "out of host memory"
#define TW_RT_VULKAN_TEXT "%s failed with VkResult %d, for '%s'"
#define TW_RT_NO_MEMORY_TYPE TW_RESULT_MISSING_FEATURE, "the device has no memory type for '%s'"
#define TW_RT_BAD_PACK_TEXT "%s"
#define TW_RT_BAD_MODULE TW_RESULT_DAMAGED_PACK, "module %u of the pack is damaged"
#define TW_RT_BAD_CODE TW_RESULT_DAMAGED_PACK, "a module of the pack is not SPIR-V"

#define TW_RT_BAD_ARGUMENT TW_RESULT_INVALID_ARGUMENT, "%s"
#define TW_RT_BAD_STRUCT TW_RESULT_INVALID_ARGUMENT, "%s is NULL, or its struct_size is not set"
#define TW_RT_BAD_SETTING TW_RESULT_INVALID_ARGUMENT, "'%s' is not a list of NAME=VALUE"
#define TW_RT_BAD_SCALE \
    TW_RESULT_INVALID_ARGUMENT, "scale '%s' must be over 0 and at most %g, not %g"
#define TW_RT_TAKES_NO TW_RESULT_INVALID_ARGUMENT, "pass '%s' takes no %s: %s"
#define TW_RT_BAD_AREA                                                                         \
    TW_RESULT_INVALID_ARGUMENT, "the area [%d, %d, %u, %u] of pass '%s' is empty, or reaches " \
                                "outside its %ux%u attachments"
#define TW_RT_BAD_FRACTIONS                                                                        \
    TW_RESULT_INVALID_ARGUMENT, "the area [%g, %g, %g, %g] of pass '%s' is empty, or has an edge " \
                                "that is not from 0 to 1"
#define TW_RT_NO_CLEAR TW_RESULT_INVALID_ARGUMENT, "'%s' has no clear value to set: %s"
#define TW_RT_BAD_CLEAR                                                                            \
    TW_RESULT_INVALID_ARGUMENT, "the clear value of '%s' needs a %snumber from %.10g to %.10g in " \
                                "channel %u, not %.10g"
#define TW_RT_TOO_SMALL TW_RESULT_INVALID_ARGUMENT, "'%s' would be %ux%u, too small for its %u mips"
#define TW_RT_BAD_STEPS TW_RESULT_INVALID_ARGUMENT, "the frame has %u steps, not %u from step %u"
#define TW_RT_BAD_SUBMISSION \
    TW_RESULT_INVALID_ARGUMENT, "the frame has %u submissions, so none has the index %u"
#define TW_RT_BAD_USAGE_FILE TW_RESULT_INVALID_ARGUMENT, "usage file, line %u, column %u: %s"
#define TW_RT_NOT_SKIPPABLE TW_RESULT_INVALID_ARGUMENT, "pass '%s' is not marked skippable"
#define TW_RT_TOO_MANY_TURNS TW_RESULT_INVALID_ARGUMENT, "repeat '%s' has at most %u turns, not %u"
#define TW_RT_NOT_OURS_TO_RUN \
    TW_RESULT_INVALID_ARGUMENT, "pass '%s' is not a fullscreen or compute pass"
#define TW_RT_NOT_IMPORTED TW_RESULT_INVALID_ARGUMENT, "'%s' is not an `import: keep` resource"
#define TW_RT_BAD_IMPORT TW_RESULT_INVALID_ARGUMENT, "the import of '%s' needs %s"
#define TW_RT_NOT_RESIZABLE \
    TW_RESULT_INVALID_ARGUMENT, "'%s' is not a `resizable` buffer of the graph's own"
#define TW_RT_BAD_BYTES                                                                            \
    TW_RESULT_INVALID_ARGUMENT, "'%s' can't have %llu bytes: it needs a multiple of 4 that is at " \
                                "least %llu, for its shaders, and below 16 GiB"
#define TW_RT_WRONG_SIZE        \
    TW_RESULT_INVALID_ARGUMENT, \
        "the import of '%s' lacks the size that the description gives it: mark it `resizable`"
#define TW_RT_SIZE_TOO_LATE                                                                        \
    TW_RESULT_OUT_OF_ORDER, "other resources follow the size of '%s': bind it before the frame's " \
                            "first step is recorded"
#define TW_RT_SMALL_MAP                                                                         \
    TW_RESULT_INVALID_ARGUMENT, "the map '%s' is %ux%u, and pass '%s' needs at least %ux%u on " \
                                "this device"
#define TW_RT_BOTH_RATE_FEATURES                                                                  \
    TW_RESULT_INVALID_ARGUMENT, "a device can't have both fragmentDensityMap and shading rates: " \
                                "prepare it first for the pack whose shaders need those"
#define TW_RT_NOT_READ_BACK TW_RESULT_INVALID_ARGUMENT, "'%s' is not an `export: host` resource"
#define TW_RT_NO_SUCH_SWEEP TW_RESULT_INVALID_ARGUMENT, "pass '%s' has no sweep %u"
#define TW_RT_NO_SUCH_USE TW_RESULT_INVALID_ARGUMENT, "'%s' has no use %u"
#define TW_RT_WRONG_STAGES \
    TW_RESULT_INVALID_ARGUMENT, "shader '%s' lacks the stages, or the pass, for a %s pipeline"
#define TW_RT_RAY_STAGES        \
    TW_RESULT_INVALID_ARGUMENT, \
        "shader '%s' has ray-tracing stages: make their pipeline with tw_graph_load_code"
#define TW_RT_WRONG_PRIMITIVES TW_RESULT_INVALID_ARGUMENT, "shader '%s' cannot draw %s"
#define TW_RT_CANNOT_TURN                                                                       \
    TW_RESULT_INVALID_ARGUMENT, "a mesh stage that stores whole vertices cannot turn with the " \
                                "screen: store each position by itself"
#define TW_RT_NOT_SECONDARY                                                              \
    TW_RESULT_INVALID_ARGUMENT, "pass '%s' takes no secondary command buffers: mark it " \
                                "`secondary`"
#define TW_RT_NO_DRAWING_FAMILY \
    TW_RESULT_INVALID_ARGUMENT, \
        "pass '%s' is `secondary`, and the device has no queue that can draw"
#define TW_RT_WRONG_PASS TW_RESULT_INVALID_ARGUMENT, "pipeline %u is not one of pass '%s'"

#define TW_RT_NO_FRAME TW_RESULT_OUT_OF_ORDER, "%s needs a frame: call tw_graph_begin_frame first"
#define TW_RT_INSIDE_CALL \
    TW_RESULT_OUT_OF_ORDER, "%s can't run inside a callback, or while steps are being recorded"
#define TW_RT_BUILD_IN_USE \
    TW_RESULT_OUT_OF_ORDER, "the graph can't be built anew or destroyed during a background call"
#define TW_RT_SUBMISSION_TWICE \
    TW_RESULT_OUT_OF_ORDER,    \
        "submission %u of this frame is already recorded, or some step by itself"
#define TW_RT_OUTSIDE_CALLBACK \
    TW_RESULT_OUT_OF_ORDER, "the callback for '%s' has returned, and its context serves no longer"
#define TW_RT_RECORDED_TWICE TW_RESULT_OUT_OF_ORDER, "step %u of this frame is already recorded"

#define TW_RT_OLD_VULKAN \
    TW_RESULT_MISSING_FEATURE, "the pack needs Vulkan %u.%u, and has %u.%u on %s%s"
#define TW_RT_REFUSED_SETTING_TEXT "the setting %s can't run here: %s"
#define TW_RT_BROKEN_RULE TW_RESULT_BROKEN_RULE, "the setting breaks the rule '%s'"
#define TW_RT_OTHER_SETTING TW_RESULT_FALLBACK_SETTING, "the graph runs with %s in place of %s: %s"
#define TW_RT_NO_FUNCTION TW_RESULT_MISSING_FEATURE, "the loader has no %s"
#define TW_RT_NO_FEATURE TW_RESULT_MISSING_FEATURE, "%s lacks the feature %s"
#define TW_RT_FEATURE_OFF TW_RESULT_MISSING_FEATURE, "the device was created without %s"
#define TW_RT_NO_SUBGROUP \
    TW_RESULT_MISSING_FEATURE, "%s lacks subgroup operations 0x%x in shader stages 0x%x"
#define TW_RT_NO_EXTENSION TW_RESULT_MISSING_EXTENSION, "%s lacks the extension %s"
#define TW_RT_EXTENSION_OFF TW_RESULT_MISSING_EXTENSION, "the extension %s is not enabled"
#define TW_RT_NO_FORMAT                                                                           \
    TW_RESULT_MISSING_FORMAT, "%s supports neither %s nor a substitute for '%s' (features 0x%x, " \
                              "usage 0x%x, %u samples)"
#define TW_RT_NO_FILTER                                                                     \
    TW_RESULT_MISSING_FORMAT, "%s can't filter %s, and '%s' has a linear sampler: give it " \
                              "`sampler: {filter: nearest}`, or ask for fewer bits"
#define TW_RT_NO_OUTPUT_FORMAT \
    TW_RESULT_MISSING_FORMAT, "the output's VkFormat %d lacks format features 0x%x for '%s'"
#define TW_RT_NO_PROGRAM_FOR_FORMAT                                                          \
    TW_RESULT_MISSING_FORMAT, "shader '%s' does not compile for the formats that pass '%s' " \
                              "draws to on this device"
#define TW_RT_NO_STRETCH \
    TW_RESULT_MISSING_FORMAT, "the device can neither blit nor draw '%s' into '%s'"
#define TW_RT_OVER_LIMIT TW_RESULT_OVER_DEVICE_LIMIT, "'%s' needs %u of %s, and the limit is %u"
#define TW_RT_OVER_LIMIT_64 \
    TW_RESULT_OVER_DEVICE_LIMIT, "'%s' needs %llu of %s, and the limit is %u"

#define TW_RT_UNKNOWN_ID TW_RESULT_UNKNOWN_NAME, "the pack has no %s with the id 0x%x; it has%s%s"
#define TW_RT_UNKNOWN_NAME TW_RESULT_UNKNOWN_NAME, "the pack has no %s '%s'"
#define TW_RT_UNKNOWN_VALUE TW_RESULT_UNKNOWN_NAME, "option '%s' has no value '%s'"
#define TW_RT_UNKNOWN_VALUE_ID TW_RESULT_UNKNOWN_NAME, "option '%s' has no value with the id 0x%x"
#define TW_RT_UNKNOWN_KEYWORD TW_RESULT_UNKNOWN_NAME, "shader '%s' has no keyword '%s'"
#define TW_RT_UNKNOWN_KEYWORD_VALUE \
    TW_RESULT_UNKNOWN_NAME, "keyword '%s' of shader '%s' has no value '%s'"
#define TW_RT_UNKNOWN_USE TW_RESULT_UNKNOWN_NAME, "pass '%s' does not list '%s'"
#define TW_RT_SHADER_NOT_LISTED TW_RESULT_UNKNOWN_NAME, "pass '%s' does not list the shader '%s'"
#define TW_RT_SHADER_NEEDS_PASS \
    TW_RESULT_UNKNOWN_NAME, "shader '%s' was compiled only against passes: name one"
#define TW_RT_PASS_NOT_IN_PLAN TW_RESULT_NOT_IN_PLAN, "the current options leave out pass '%s'"

#define TW_RT_MISSING_VARIANT TW_RESULT_MISSING_VARIANT, "%s"
#define TW_RT_FALLBACK_VARIANT TW_RESULT_FALLBACK_VARIANT, "%s; its declared fallback is used"

#define TW_RT_BINDING_MISMATCH \
    TW_RESULT_LAYOUT_MISMATCH, "shader '%s' has '%s' at set %u, binding %u, where the layout %s"
#define TW_RT_PUSH_MISMATCH                                                                        \
    TW_RESULT_LAYOUT_MISMATCH, "shader '%s' has %u bytes of push constants in stages 0x%x, which " \
                               "the ranges don't cover"
#define TW_RT_NEEDS_LAYOUT \
    TW_RESULT_LAYOUT_MISMATCH, "shader '%s' has the unsized array '%s': give a layout for its set"
#define TW_RT_INPUT_MISMATCH \
    TW_RESULT_LAYOUT_MISMATCH, "shader '%s' reads '%s' at location %u, where the vertex input %s"

#define TW_RT_UNBOUND_IMPORT TW_RESULT_UNBOUND_IMPORT, "'%s' is not bound: call %s"
#define TW_RT_NO_CONSTANTS                                                            \
    TW_RESULT_OUT_OF_CONSTANTS, "the frame's %u KiB of constants are used up: raise " \
                                "constant_bytes"
#define TW_RT_CALLBACK_TEXT "the callback for '%s' failed"

#endif
