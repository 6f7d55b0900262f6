// The messages of variants/. Ids are stable.
#ifndef TW_VARIANTS_MESSAGES_H
#define TW_VARIANTS_MESSAGES_H

// Files
#define TW_MESSAGE_SHADER_NOT_TEXT \
    TW_ERROR, "shader-not-text", "'%s' has zero bytes: save it as GLSL text in UTF-8, not UTF-16"
#define TW_MESSAGE_MISSING_INCLUDE TW_ERROR, "missing-include", "cannot include '%s': %s"
#define TW_MESSAGE_INCLUDE_CASE \
    TW_ERROR, "include-case", "cannot include '%s': the file's name differs in letter case"
#define TW_MESSAGE_INCLUDE_LIMIT \
    TW_ERROR, "include-limit", "this #include is past the limit of %u deep or %u in all"
#define TW_MESSAGE_NO_CACHE TW_WARNING, "no-cache", "building without a cache: cannot make '%s': %s"

// Compiling
#define TW_MESSAGE_GLSL_ERROR TW_ERROR, "glsl-error", "%s"
#define TW_MESSAGE_GLSL_WARNING TW_WARNING, "glsl-warning", "%s"
#define TW_MESSAGE_INVALID_SPIRV \
    TW_ERROR, "invalid-spirv", "this stage does not give valid SPIR-V for Vulkan: %s"
#define TW_MESSAGE_NOT_OPTIMISED \
    TW_WARNING, "not-optimised", \
        "SPIRV-Tools fails to optimise this stage, so only its dead code is removed"

// Keywords
#define TW_MESSAGE_ALWAYS_DEFINED \
    TW_WARNING, "always-defined", "keyword '%s' is always defined, whichever value it has"
#define TW_MESSAGE_NEVER_DEFINED \
    TW_WARNING, "never-defined", "keyword '%s' has named values, so it is never a macro itself"
#define TW_MESSAGE_KEYWORD_TYPO \
    TW_WARNING, "keyword-typo", "'%s' is never defined, and is nearly a keyword of shader '%s'"
#define TW_MESSAGE_CONSTANT_IN_CONDITION \
    TW_ERROR, "constant-in-condition",   \
        "keyword '%s' is a specialization constant, which the preprocessor cannot test"
#define TW_MESSAGE_NAME_AS_NUMBER \
    TW_ERROR, "name-as-number",   \
        "keyword '%s' has named values, so it has no number that code can use"
#define TW_MESSAGE_CONSTANT_ID_CONFLICT \
    TW_ERROR, "constant-id-conflict",   \
        "keyword '%s' is specialization constant %u in one module and %u in another"
#define TW_MESSAGE_CONSTANT_TYPE_CONFLICT \
    TW_ERROR, "constant-type-conflict",   \
        "keyword '%s' is a float constant in one module, and not in another"
#define TW_MESSAGE_CONSTANT_ID_SHARED \
    TW_ERROR, "constant-id-shared", "keywords '%s' and '%s' are both specialization constant %u"
#define TW_MESSAGE_FIXED_VALUE_MISSING \
    TW_ERROR, "fixed-value-missing",   \
        "pass '%s' sets %s=%s, a value that shader '%s' does not have here"
#define TW_MESSAGE_NO_VARIANTS \
    TW_ERROR, "no-variants", "the rules of shader '%s' leave no variant%s"
#define TW_MESSAGE_STALE_USAGE \
    TW_WARNING, "stale-usage", "the usage file names %s '%s', which the description lacks"
#define TW_MESSAGE_UNUSED_ADDITION \
    TW_ERROR, "unknown-keyword", "'%s' is not %s, and none of the shader's files mentions it"

// Words in conditions
#define TW_MESSAGE_NOT_A_VALUE \
    TW_ERROR, "unknown-value", "'%s' is not a value of the option '%s', which '%s' stands for"
#define TW_MESSAGE_WORDS_UNORDERED \
    TW_ERROR, "cannot-compare", "'%s' cannot be compared with '%s', since %s"
#define TW_MESSAGE_FALSE_IS_DEFINED \
    TW_WARNING, "always-defined", "'%s' is defined, as 0, where the description makes it false"

// Budgets
#define TW_MESSAGE_TOO_MANY_VARIANTS \
    TW_ERROR, "too-many-variants", "shader '%s' has %s variants, over the limit of %u"
#define TW_MESSAGE_RULES_TOO_HARD \
    TW_ERROR, "rules-too-hard", "the rules of shader '%s' take too long to solve"
#define TW_MESSAGE_KEYWORD_BUDGET \
    TW_ERROR, "keyword-budget", "%s has %s keywords, over its budget of %s"
#define TW_MESSAGE_VARIANT_BUDGET \
    TW_ERROR, "variant-budget", "%s has %s variants, over its budget of %s"
#define TW_MESSAGE_BYTE_BUDGET TW_ERROR, "byte-budget", "%s has %s of SPIR-V, over its budget of %s"

// A shader against its pass
#define TW_MESSAGE_NOT_IN_PASS TW_ERROR, "not-in-pass", "%s(%s) needs '%s' under %s in pass '%s'"
#define TW_MESSAGE_NO_PASS TW_ERROR, "no-pass", "%s(%s) needs a pass, and no pass names shader '%s'"
#define TW_MESSAGE_READ_IN_VERTEX \
    TW_ERROR, "read-in-vertex",   \
        "TW_READ(%s) is the value at this pixel, and a vertex stage has no pixel"
#define TW_MESSAGE_NO_PASS_GLSL \
    TW_ERROR, "no-pass-glsl", "%s needs #include <tw/pass.glsl> above it"
#define TW_MESSAGE_BINDING_IN_PASS_SET \
    TW_ERROR, "binding-in-pass-set", "'%s' is in descriptor set %u, which is the pass's own"
#define TW_MESSAGE_ATOMIC_READS \
    TW_ERROR, "atomic-reads", "an atomic operation reads '%s', which pass '%s' only writes"
#define TW_MESSAGE_HAS_TYPO \
    TW_WARNING, "has-typo", "TW_HAS(%s) is always 0, because the frame has no resource '%s'"
#define TW_MESSAGE_BUFFER_TOO_SMALL \
    TW_ERROR, "buffer-too-small", "pass '%s' uses %llu bytes of buffer '%s', which has %llu"
#define TW_MESSAGE_INPUT_NOT_ATTACHED \
    TW_ERROR, "input-not-attached", "'%s' loads input attachment %u of pass '%s', but %s"
#define TW_MESSAGE_NO_ATTACHMENT \
    TW_ERROR, "no-attachment",   \
        "output '%s' is at location %u, and pass '%s' has %u colour attachment%s"
#define TW_MESSAGE_OUTPUT_TYPE \
    TW_ERROR, "output-type", "output '%s' is %s, and attachment '%s' of pass '%s' (%s) takes %s"
#define TW_MESSAGE_MISSING_STAGE \
    TW_ERROR, "missing-stage", "pass '%s' needs a %s stage, and shader '%s' has none"

// Stages against each other
#define TW_MESSAGE_NO_VARYING \
    TW_ERROR, "no-varying", "input '%s' is at location %u, where the vertex stage has no output"
#define TW_MESSAGE_VARYING_TYPE \
    TW_ERROR, "varying-type", "input '%s' is %s, and the vertex stage's '%s' at location %u is %s"
#define TW_MESSAGE_LOCATION_LIMIT \
    TW_ERROR, "location-limit", "'%s' is past the limit of 32 locations"
#define TW_MESSAGE_BINDING_CONFLICT \
    TW_ERROR, "binding-conflict",   \
        "'%s' and '%s' are different kinds of descriptor at set %u, binding %u"

#endif
