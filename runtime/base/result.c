// The names of results.
#include "runtime/base/host.h"

const char *tw_result_name(tw_result result) {
    static const char *const names[] = {
        [TW_RESULT_OK] = "ok",
        [TW_RESULT_INVALID_ARGUMENT] = "invalid-argument",
        [TW_RESULT_OUT_OF_ORDER] = "out-of-order",
        [TW_RESULT_OUT_OF_HOST_MEMORY] = "out-of-host-memory",
        [TW_RESULT_OUT_OF_DEVICE_MEMORY] = "out-of-device-memory",
        [TW_RESULT_VULKAN_FAILED] = "vulkan-failed",
        [TW_RESULT_DAMAGED_PACK] = "damaged-pack",
        [TW_RESULT_NEWER_PACK] = "newer-pack",
        [TW_RESULT_MISSING_FEATURE] = "missing-feature",
        [TW_RESULT_MISSING_EXTENSION] = "missing-extension",
        [TW_RESULT_MISSING_FORMAT] = "missing-format",
        [TW_RESULT_OVER_DEVICE_LIMIT] = "over-device-limit",
        [TW_RESULT_UNKNOWN_NAME] = "unknown-name",
        [TW_RESULT_MISSING_VARIANT] = "missing-variant",
        [TW_RESULT_FALLBACK_VARIANT] = "fallback-variant",
        [TW_RESULT_LAYOUT_MISMATCH] = "layout-mismatch",
        [TW_RESULT_UNBOUND_IMPORT] = "unbound-import",
        [TW_RESULT_OUT_OF_CONSTANTS] = "out-of-constants",
        [TW_RESULT_NOT_READY] = "not-ready",
        [TW_RESULT_NOT_IN_PLAN] = "not-in-plan",
        [TW_RESULT_CALLBACK_FAILED] = "callback-failed",
        [TW_RESULT_FALLBACK_SETTING] = "fallback-setting",
        [TW_RESULT_BROKEN_RULE] = "broken-rule",
    };
    return (uint32_t)result < TW_RT_COUNT(names) ? names[result] : "unknown-result";
}
