// The messages of `tilewright audit`. Ids are stable. The runtime's go by tw_result_name.
#ifndef TW_TOOLS_AUDIT_MESSAGES_H
#define TW_TOOLS_AUDIT_MESSAGES_H

#define TW_MESSAGE_NOT_ADRENO \
    TW_ERROR, "not-adreno",   \
        "cannot audit on %s: its driver, %s, does not say what it did with a frame"
#define TW_MESSAGE_AUDIT_EMULATED \
    TW_ERROR, "audit-emulated", "cannot audit on this machine: the driver is built for %s"
#define TW_MESSAGE_UNKNOWN_OPTION_VALUE TW_ERROR, "unknown-name", "option '%s' has no value '%s'"
#define TW_MESSAGE_BAD_TRACE \
    TW_ERROR, "bad-trace", "the trace from Mesa %s says nothing readable of step %u"

#endif
