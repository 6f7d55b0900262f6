// The messages of variants/source/. Ids are stable.
#ifndef TW_VARIANTS_SOURCE_MESSAGES_H
#define TW_VARIANTS_SOURCE_MESSAGES_H

#define TW_MESSAGE_SHADER_NOT_TEXT \
    TW_ERROR, "shader-not-text", "'%s' has zero bytes: save it as text in UTF-8, not UTF-16"
#define TW_MESSAGE_MISSING_INCLUDE TW_ERROR, "missing-include", "cannot include '%s': %s"
#define TW_MESSAGE_INCLUDE_CASE \
    TW_ERROR, "include-case", "cannot include '%s': the file's name differs in letter case"
#define TW_MESSAGE_INCLUDE_LIMIT \
    TW_ERROR, "include-limit", "this #include is past the limit of %u deep or %u in all"
#define TW_MESSAGE_GLSL_ERROR TW_ERROR, "glsl-error", "%s"
#define TW_MESSAGE_HLSL_ERROR TW_ERROR, "hlsl-error", "%s"
#define TW_MESSAGE_HLSL_WARNING TW_WARNING, "hlsl-warning", "%s"
#define TW_MESSAGE_NO_ENTRY_FUNCTION \
    TW_ERROR, "no-entry-point", "it has no function '%s' for the %s stage"
#define TW_MESSAGE_STAGE_NOT_IN_HLSL \
    TW_ERROR, "stage-not-in-hlsl", "the built-in compiler for HLSL has no %s stage"
#define TW_MESSAGE_UNREADABLE_SPIRV TW_ERROR, "unreadable-spirv", "cannot take '%s': %s"
#define TW_MESSAGE_MACRO_FOR_SPIRV \
    TW_ERROR, "macro-for-spirv", "'%s' is a macro, which cannot change the ready SPIR-V in '%s'"
#define TW_MESSAGE_NO_SUCH_CONSTANT \
    TW_ERROR, "no-such-constant", "keyword '%s' names no specialization constant in '%s'"
#define TW_MESSAGE_NO_COMPILER TW_ERROR, "no-compiler", "there is no program '%s' to compile this"
#define TW_MESSAGE_NOT_FOR_COMPILER \
    TW_ERROR, "not-for-compiler", "another program cannot compile this stage: %s"
#define TW_MESSAGE_NO_SCRATCH \
    TW_ERROR, "no-scratch-folder", "cannot write temporary files for the compiler: %s"
#define TW_MESSAGE_COMPILER_FAILED TW_ERROR, "compiler-failed", "%s %s%s"
#define TW_MESSAGE_COMPILER_WARNING TW_WARNING, "compiler-warning", "%s"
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
#define TW_MESSAGE_NO_PASS_GLSL TW_ERROR, "no-pass-glsl", "%s needs #include <%s> above it"
#define TW_MESSAGE_HAS_TYPO \
    TW_WARNING, "has-typo", "TW_HAS(%s) is always 0, because the frame has no resource '%s'"

#endif
