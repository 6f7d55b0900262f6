// The messages of variants/spirv/unroll/. Ids are stable.
#ifndef TW_VARIANTS_SPIRV_UNROLL_MESSAGES_H
#define TW_VARIANTS_SPIRV_UNROLL_MESSAGES_H

#define TW_MESSAGE_VARYING_INDEX \
    TW_ERROR, "varying-index", "this index into '%s' can vary by pixel: %s"
#define TW_MESSAGE_UNROLL_TOO_LARGE TW_ERROR, "unroll-too-large", "unrolling this loop over '%s' %s"
#define TW_MESSAGE_UNROLL_FAILED \
    TW_ERROR, "unroll-failed", "the loops over '%s' can't be unrolled: %s"
#define TW_MESSAGE_UNKNOWN_UNROLL \
    TW_ERROR, "unknown-unroll", "no variant of shader '%s' has a uniform array named '%s'"

#endif
