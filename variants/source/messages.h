// The messages of variants/source/. Ids are stable.
#ifndef TW_VARIANTS_SOURCE_MESSAGES_H
#define TW_VARIANTS_SOURCE_MESSAGES_H

#define TW_MESSAGE_SHADER_NOT_TEXT \
    TW_ERROR, "shader-not-text", "'%s' has zero bytes: save it as GLSL text in UTF-8, not UTF-16"
#define TW_MESSAGE_MISSING_INCLUDE TW_ERROR, "missing-include", "cannot include '%s': %s"
#define TW_MESSAGE_INCLUDE_CASE \
    TW_ERROR, "include-case", "cannot include '%s': the file's name differs in letter case"
#define TW_MESSAGE_INCLUDE_LIMIT \
    TW_ERROR, "include-limit", "this #include is past the limit of %u deep or %u in all"
#define TW_MESSAGE_GLSL_ERROR TW_ERROR, "glsl-error", "%s"
#define TW_MESSAGE_GLSL_WARNING TW_WARNING, "glsl-warning", "%s"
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
#define TW_MESSAGE_NOT_A_VALUE \
    TW_ERROR, "unknown-value", "'%s' is not a value of the option '%s', which '%s' stands for"
#define TW_MESSAGE_WORDS_UNORDERED \
    TW_ERROR, "cannot-compare", "'%s' cannot be compared with '%s', since %s"
#define TW_MESSAGE_FALSE_IS_DEFINED \
    TW_WARNING, "always-defined", "'%s' is defined, as 0, where the description makes it false"
#define TW_MESSAGE_NOT_IN_PASS TW_ERROR, "not-in-pass", "%s(%s) needs '%s' under %s in pass '%s'"
#define TW_MESSAGE_NO_PASS TW_ERROR, "no-pass", "%s(%s) needs a pass, and no pass names shader '%s'"
#define TW_MESSAGE_READ_IN_VERTEX \
    TW_ERROR, "read-in-vertex",   \
        "TW_READ(%s) is the value at this pixel, and a %s stage has no pixel"
#define TW_MESSAGE_NO_PASS_GLSL \
    TW_ERROR, "no-pass-glsl", "%s needs #include <tw/pass.glsl> above it"
#define TW_MESSAGE_HAS_TYPO \
    TW_WARNING, "has-typo", "TW_HAS(%s) is always 0, because the frame has no resource '%s'"

#endif
