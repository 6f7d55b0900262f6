// The messages of the description reader. Ids are stable.
#ifndef TW_GRAPH_READ_MESSAGES_H
#define TW_GRAPH_READ_MESSAGES_H

#include "graph/messages.h"

// Files
#define TW_MESSAGE_NO_VERSION \
    TW_ERROR, "missing-version", "a description starts with 'tilewright: 1'"

// Names
#define TW_MESSAGE_DUPLICATE_NAME \
    TW_ERROR, "duplicate-name", "duplicate %s '%s': it is already declared at %s:%u"
#define TW_MESSAGE_CASE_CLASH TW_ERROR, "case-clash", "'%s' and '%s' differ only by letter case"
#define TW_MESSAGE_UNKNOWN_RESOURCE TW_ERROR, "unknown-resource", "%s '%s', which is not a resource"
#define TW_MESSAGE_UNKNOWN_PASS TW_ERROR, "unknown-pass", "there is no pass '%s'"
#define TW_MESSAGE_UNKNOWN_SHADER TW_ERROR, "unknown-shader", "'%s' is not an entry of 'shaders'"
#define TW_MESSAGE_UNKNOWN_SCALE TW_ERROR, "unknown-scale", "'%s' is neither a scale nor an image"
#define TW_MESSAGE_MISSING_KEY TW_ERROR, "missing-key", "%s needs '%s'"
#define TW_HINT_TURNS "write both in one place, as in repeat: {i: 4}, turns: lights"
#define TW_MESSAGE_KEY_CONFLICT TW_ERROR, "key-conflict", "'%s' does not go with %s"

// Options and composition
#define TW_MESSAGE_UNKNOWN_OPTION TW_ERROR, "unknown-option", "there is no option '%s'"
#define TW_MESSAGE_UNUSED_GLOBAL \
    TW_ERROR, "misspelt-override", "this override adds '%s' to the %s, and nothing uses it"
#define TW_MESSAGE_BAD_SETTING TW_ERROR, "bad-setting", "'%s' is not a value of '%s', which has: %s"
#define TW_MESSAGE_DUPLICATE_VALUE TW_ERROR, "duplicate-value", "'%s' is listed twice"
#define TW_MESSAGE_BROKEN_RULE TW_ERROR, "broken-rule", "the setting '%s' breaks the rule '%s'"
#define TW_MESSAGE_DEFAULTS_BREAK_RULE \
    TW_ERROR, "broken-rule", "the options' defaults on %s break the rule '%s'"
#define TW_MESSAGE_NOT_BY_OPTION \
    TW_ERROR, "not-by-option", "'%s' can be overridden by platform, but not by option"
#define TW_MESSAGE_UNKNOWN_PARAMETER \
    TW_ERROR, "unknown-parameter", "'%s' is not a parameter, a counter or an option"
#define TW_MESSAGE_UNKNOWN_ARGUMENT \
    TW_ERROR, "unknown-argument",   \
        "'%s' is not a parameter, an input, a resource or an option of '%s'"
#define TW_MESSAGE_BAD_ARITHMETIC TW_ERROR, "bad-arithmetic", "cannot work out '%.80s': %s"
#define TW_MESSAGE_PLACEMENT_CYCLE \
    TW_ERROR, "placement-cycle", "pass '%s' has no place: 'before' and 'after' make a cycle"

// Resources
#define TW_MESSAGE_BAD_RESOURCE TW_ERROR, "bad-resource", "resource '%s' %s"
#define TW_MESSAGE_SECOND_PRESENT \
    TW_ERROR, "second-present", "'%s' is a second 'present' image, after '%s'"
#define TW_MESSAGE_FALLBACK_RANGE \
    TW_ERROR, "fallback-range", "the fallback %.0f does not fit a channel of %u bits"
#define TW_MESSAGE_BAD_SIZE TW_ERROR, "bad-size", "the size of '%s' %s"

// Passes
#define TW_MESSAGE_BAD_PART TW_ERROR, "bad-part", "'%s' names no part: %s"
#define TW_MESSAGE_BAD_USE TW_ERROR, "bad-use", "pass '%s' cannot have '%s' under '%s': %s"
#define TW_MESSAGE_USED_TWICE \
    TW_ERROR, "used-twice", "pass '%s' has '%s' under '%s', and already has '%s' under '%s'"
#define TW_MESSAGE_IDENTIFIER_CLASH \
    TW_ERROR, "identifier-clash", "the shaders of pass '%s' would know both '%s' and '%s' as '%s'"
#define TW_MESSAGE_NO_ATTACHMENT TW_ERROR, "no-attachment", "pass '%s' has no attachment to draw to"
#define TW_MESSAGE_TOO_MANY_COLORS \
    TW_ERROR, "too-many-colors", "pass '%s' has more than %d colour attachments"
#define TW_MESSAGE_NOT_ATTACHED \
    TW_ERROR, "not-attached", "pass '%s' clears '%s', which it does not write"
#define TW_MESSAGE_NO_ASPECT \
    TW_ERROR, "no-aspect", "pass '%s' clears the %s of '%s', which has none"
#define TW_MESSAGE_NOT_A_COLOR \
    TW_ERROR, "not-attached", "a sweep of pass '%s' names '%s', which is not under its 'color'"
#define TW_MESSAGE_DUAL_SOURCE \
    TW_ERROR, "dual-source",   \
        "pass '%s' blends with a second source, which allows one colour attachment and not %u"
#define TW_MESSAGE_NOT_COMPUTE \
    TW_ERROR, "not-compute", "pass '%s' has `queue: async`, but is not a compute pass"
#define TW_MESSAGE_NOT_SKIPPABLE \
    TW_ERROR, "not-skippable", "pass '%s' is skippable, but writes '%s', which is not persistent"
#define TW_MESSAGE_FRACTIONS_OUTSIDE \
    TW_ERROR, "area-outside", "the area reaches outside its attachments"
#define TW_MESSAGE_ONE_PIXEL_AREA \
    TW_WARNING, "one-pixel-area", "whole numbers are pixels, so this area is one pixel"
#define TW_MESSAGE_NO_STENCIL \
    TW_ERROR, "no-stencil", "pass '%s' has a stencil test, but no attachment with stencil"

// Shaders
#define TW_MESSAGE_MISSING_STAGE TW_ERROR, "missing-stage", "shader '%s' needs %s"
#define TW_MESSAGE_STAGE_CONFLICT \
    TW_ERROR, "stage-conflict", "shader '%s' has both '%s' and '%s', and no pipeline runs the two"
#define TW_MESSAGE_MESH_NOT_DRAWN \
    TW_ERROR, "stage-conflict",   \
        "pass '%s' draws vertices, which the mesh stage of shader '%s' cannot take"
#define TW_MESSAGE_PLATFORM_STAGE \
    TW_ERROR, "platform-stage", "%s '%s' uses the stage '%s', which platform '%s' lacks"
#define TW_MESSAGE_MACRO_CLASH \
    TW_ERROR, "macro-clash", "keyword '%s' and '%s' would both define the macro '%s'"
#define TW_MESSAGE_HIDDEN_KEYWORD \
    TW_ERROR, "macro-clash", "the macro '%s' would hide the keyword '%s' of shader '%s'"
#define TW_MESSAGE_NOTHING_TO_STRIP \
    TW_ERROR, "unknown-keyword", "shader '%s' has no keyword '%s' to strip"
#define TW_MESSAGE_UNKNOWN_KEYWORD \
    TW_ERROR, "unknown-keyword", "no shader of pass '%s' has a keyword '%s'"

#endif
