// The messages of support/. Ids are stable.
#ifndef TW_SUPPORT_MESSAGES_H
#define TW_SUPPORT_MESSAGES_H

#define TW_MESSAGE_CANNOT_READ TW_ERROR, "cannot-read", "cannot read '%s': %s"
#define TW_MESSAGE_CANNOT_WRITE TW_ERROR, "cannot-write", "cannot write '%s': %s"
#define TW_MESSAGE_OUTPUT_CLASH \
    TW_ERROR, "output-clash", "writing '%s' would replace '%s', which this command also %s"
#define TW_MESSAGE_FILE_TOO_LARGE TW_ERROR, "file-too-large", "'%s' is over the limit of %s"

// YAML
#define TW_MESSAGE_YAML_SYNTAX TW_ERROR, "yaml-syntax", "this is not valid YAML: %s"
#define TW_MESSAGE_YAML_ENCODING TW_ERROR, "yaml-encoding", "this is not UTF-8 text: %s"
#define TW_MESSAGE_YAML_TAB TW_ERROR, "tab-indentation", "YAML cannot be indented with a tab"
#define TW_MESSAGE_YAML_TAG TW_ERROR, "yaml-tag", "YAML takes '%s' for a tag, and none is defined"
#define TW_MESSAGE_YAML_TOO_DEEP TW_ERROR, "yaml-too-deep", "nesting is over the limit of %d levels"
#define TW_MESSAGE_YAML_TOO_LARGE \
    TW_ERROR, "yaml-too-large", "with its aliases expanded, the file is over the limit of %d values"
#define TW_MESSAGE_YAML_UNKNOWN_ANCHOR \
    TW_ERROR, "unknown-anchor", "no anchor '&%s' ends before this alias"
#define TW_MESSAGE_YAML_SECOND_DOCUMENT \
    TW_ERROR, "second-document", "a file holds one YAML document, and this is a second"
#define TW_MESSAGE_DUPLICATE_KEY \
    TW_ERROR, "duplicate-key", "duplicate key '%s': it is already set on line %u"
#define TW_MESSAGE_TOO_MANY_KEYS TW_ERROR, "too-many-keys", "%s is over the limit of %d keys"
#define TW_MESSAGE_UNKNOWN_KEY TW_ERROR, "unknown-key", "unknown key '%s' in %s"
#define TW_MESSAGE_UNKNOWN_WORD TW_ERROR, "unknown-word", "unknown value '%s'"
#define TW_MESSAGE_BAD_VALUE TW_ERROR, "bad-value", "expected %s, found %s"
#define TW_MESSAGE_DECIMAL_COMMA \
    TW_ERROR, "decimal-comma",   \
        "this number has a comma: write a decimal point, as in 0.5, and no thousands separator"

// Expressions
#define TW_MESSAGE_EXPRESSION_SYNTAX \
    TW_ERROR, "expression-syntax", "expected %s in this expression, found %s"
#define TW_MESSAGE_EXPRESSION_TOO_LARGE \
    TW_ERROR, "expression-too-large", "the expression is over the limit of %d %s"
#define TW_MESSAGE_UNKNOWN_NAME TW_ERROR, "unknown-name", "unknown name '%s' in this expression"
#define TW_MESSAGE_UNKNOWN_VALUE TW_ERROR, "unknown-value", "'%s' is not a value of '%s'"
#define TW_MESSAGE_NOT_A_CONDITION \
    TW_ERROR, "not-a-condition", "'%s' is neither true nor false: compare it with one of %s"
#define TW_MESSAGE_CANNOT_COMPARE \
    TW_ERROR, "cannot-compare", "'%s' and '%s' have no order, since they are not both numbers"
#define TW_MESSAGE_WRONG_ORDER \
    TW_ERROR, "wrong-order", "'%s' is compared by its place in [%s], which does not rise"
#define TW_MESSAGE_UNSURE_ORDER \
    TW_WARNING, "unsure-order", "'%s' is compared by its place in [%s], which is taken to rise"

#endif
