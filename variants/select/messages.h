// The messages of variants/select/. Ids are stable.
#ifndef TW_VARIANTS_SELECT_MESSAGES_H
#define TW_VARIANTS_SELECT_MESSAGES_H

#define TW_MESSAGE_FIXED_VALUE_MISSING \
    TW_ERROR, "fixed-value-missing",   \
        "pass '%s' sets %s=%s, a value that shader '%s' does not have here"
#define TW_MESSAGE_NO_VARIANTS \
    TW_ERROR, "no-variants", "the rules of shader '%s' leave no variant%s"
#define TW_MESSAGE_STALE_USAGE \
    TW_WARNING, "stale-usage", "the usage file names %s '%s', which the description lacks"
#define TW_MESSAGE_TOO_MANY_VARIANTS \
    TW_ERROR, "too-many-variants", "shader '%s' has %s variants, over the limit of %u"
#define TW_MESSAGE_RULES_TOO_HARD \
    TW_ERROR, "rules-too-hard", "the rules of shader '%s' take too long to solve"
#define TW_MESSAGE_KEYWORD_BUDGET \
    TW_ERROR, "keyword-budget", "%s has %s keywords, over its budget of %s"
#define TW_MESSAGE_VARIANT_BUDGET \
    TW_ERROR, "variant-budget", "%s has %s variants, over its budget of %s"
#define TW_MESSAGE_BYTE_BUDGET TW_ERROR, "byte-budget", "%s has %s of SPIR-V, over its budget of %s"

#endif
