#include "variants/source/word_values.h"

#include "graph/values.h"
#include "support/any_case.h"
#include "support/names.h"
#include "support/order.h"
#include "support/suggest.h"
#include "support/yaml_values.h"
#include "variants/source/comparisons.h"
#include "variants/source/messages.h"

#include <string.h>

// A word's number is its level times this, plus its index, so that no two are equal.
#define LEVEL_STEP 4096

typedef struct word {
    const char *name;
    uint32_t level; // above that of each word that an option has before it
} word;

typedef struct numbering {
    const tw_build_context *context;
    const tw_stage_input *input;
    tw_defines defines; // the shader's, under the pass's
    TW_LIST(word) words;
    TW_LIST(const tw_variable *) options; // whose words are numbered
    bool valid;
} numbering;

static bool is_identifier(const char *text) {
    return *text && !text[tw_identifier_length(text)];
}

// As in the description's own conditions, these are false.
static bool means_zero(const char *name) {
    bool truth = true;
    return !tw_compare_any_case(name, "none") || (tw_parse_bool(name, &truth) && !truth);
}

static const tw_keyword *keyword_behind(const tw_shader *shader, const char *name) {
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_keyword *keyword = &shader->keywords.items[i];
        size_t length = strlen(keyword->name);
        if (!strncmp(name, keyword->name, length) &&
            (!name[length] || (keyword->kind == TW_KEYWORD_NAMED && name[length] == '_')))
            return keyword;
    }
    return NULL;
}

// The first use of the name in a condition that asks for its value, or whether it is defined.
static const tw_tested_name *find_test(const tw_source_tree *tree, const char *name,
                                       bool if_defined) {
    for (uint32_t f = 0; f < tree->files.count; f++) {
        const tw_file *file = tree->files.items[f].file;
        for (uint32_t i = 0; i < file->tested.count; i++)
            if (file->tested.items[i].if_defined == if_defined &&
                !strcmp(file->tested.items[i].name, name))
                return &file->tested.items[i];
    }
    return NULL;
}

// A name that is no macro, in this variant or any other.
static bool is_word(const numbering *n, const char *name) {
    const tw_stage_input *input = n->input;
    for (uint32_t i = 0; i < input->macros.count; i++)
        if (!strcmp(input->macros.items[i].name, name))
            return false;
    return is_identifier(name) && strncmp(name, "TW_", 3) != 0 && strncmp(name, "GL_", 3) != 0 &&
           !strstr(name, "__") && strcmp(name, "VULKAN") != 0 && strcmp(name, "defined") != 0 &&
           !tw_table_find(&input->tree->macros, tw_hash_string(name)) &&
           !keyword_behind(input->shader, name) && !find_test(input->tree, name, true);
}

static word *find_word(const numbering *n, const char *name) {
    for (uint32_t i = 0; i < n->words.count; i++)
        if (!strcmp(n->words.items[i].name, name))
            return &n->words.items[i];
    return NULL;
}

static void add_word(numbering *n, const char *name) {
    if (!means_zero(name) && !find_word(n, name) && n->words.count < LEVEL_STEP && is_word(n, name))
        *TW_PUSH(n->context->arena, &n->words) = (word){name, 1};
}

static const tw_define *find_define(const numbering *n, const char *name) {
    for (uint32_t i = 0; i < n->defines.count; i++)
        if (!strcmp(n->defines.items[i].name, name))
            return &n->defines.items[i];
    return NULL;
}

// A shader may number the option's names itself, and leave one of them to be 0.
static bool has_words(const numbering *n, const tw_variable *option) {
    tw_strings values = tw_declared_values(option);
    uint32_t words = 0, macros = 0;
    bool truth = false;
    for (uint32_t i = 0; i < values.count; i++)
        if (is_identifier(values.items[i]) && !tw_parse_bool(values.items[i], &truth))
            ++*(is_word(n, values.items[i]) ? &words : &macros);
    return words > (macros ? 1 : 0);
}

static bool is_mentioned(const numbering *n, const char *name) {
    for (uint32_t i = 0; i < n->defines.count; i++)
        if (!n->defines.items[i].option && strstr(n->defines.items[i].value, name))
            return true;
    return tw_table_find(&n->input->tree->names, tw_hash_string(name));
}

static void add_option(numbering *n, const tw_define *macro) {
    if (!macro->option || !is_mentioned(n, macro->name) || !has_words(n, macro->option))
        return;
    *TW_PUSH(n->context->arena, &n->options) = macro->option;
    tw_strings values = tw_declared_values(macro->option);
    for (uint32_t i = 0; i < values.count; i++)
        add_word(n, values.items[i]);
}

// Raises words above those that an option has before them. False if none had to move.
static bool raise_words(numbering *n, const tw_variable *option) {
    tw_strings values = tw_declared_values(option);
    uint32_t level = 0;
    bool moved = false;
    for (uint32_t i = 0; i < values.count; i++) {
        word *each = find_word(n, values.items[i]);
        if (!each)
            continue;
        moved |= each->level <= level;
        level = each->level = each->level <= level ? level + 1 : each->level;
    }
    return moved;
}

// False where two options have the same words in opposite orders.
static bool order_words(numbering *n) {
    bool moved = true;
    for (uint32_t round = 0; moved && round <= n->words.count; round++) {
        moved = false;
        for (uint32_t i = 0; i < n->options.count; i++)
            if (tw_order_of(n->options.items[i]) != TW_ORDER_WRONG)
                moved |= raise_words(n, n->options.items[i]);
    }
    return !moved;
}

static void compare_with_option(numbering *n, const tw_name_comparison *tested,
                                const tw_define *macro, const char *other, bool has_order) {
    const tw_build_context *context = n->context;
    tw_strings values = tw_declared_values(macro->option);
    if (tw_strings_find(values, other) == TW_NONE) {
        tw_suggestion nearest = {other};
        for (uint32_t i = 0; i < values.count; i++)
            tw_suggest(&nearest, values.items[i]);
        tw_report_hint(context->diagnostics, tested->at,
                       nearest.best ? tw_suggestion_hint(context->arena, &nearest)
                                    : tw_format(context->arena, "its values are: %s",
                                                tw_strings_join(context->arena, values)),
                       TW_MESSAGE_NOT_A_VALUE, other, macro->option->name, macro->name);
        n->valid = false;
    } else if (tested->by_order && !has_order) {
        tw_report_hint(context->diagnostics, tested->at, "use == or !=", TW_MESSAGE_WORDS_UNORDERED,
                       macro->name, other, "two options have these names in opposite orders");
        n->valid = false;
    } else if (tested->by_order) {
        n->valid &= tw_check_order(context->arena, context->diagnostics, tested->at, macro->option);
    }
}

// Of words that no option lists.
static void compare_words(numbering *n, const tw_name_comparison *tested, const char *name,
                          const char *value, const char *other) {
    add_word(n, value);
    add_word(n, other);
    if (!tested->by_order)
        return;
    tw_report_hint(n->context->diagnostics, tested->at,
                   "use == or !=, or compare a macro whose whole value is an option",
                   TW_MESSAGE_WORDS_UNORDERED, name, other, "only an option puts names in order");
    n->valid = false;
}

// The preprocessor would take a value such as `very-high` for a subtraction of two zeros.
static bool refuse_dashes(numbering *n, const tw_name_comparison *tested, const tw_define *macro,
                          const char *other) {
    tw_arena *arena = n->context->arena;
    tw_strings values = tw_declared_values(macro->option);
    for (uint32_t i = 0; i < values.count; i++) {
        size_t length = tw_identifier_length(values.items[i]);
        if (values.items[i][length] != '-' || !is_word(n, tw_copy(arena, values.items[i], length)))
            continue;
        tw_report_hint(
            n->context->diagnostics, tested->at, "spell the option's values with _ instead of -",
            TW_MESSAGE_WORDS_UNORDERED, macro->name, other,
            tw_format(arena, "its value '%s' is a subtraction in GLSL", values.items[i]));
        n->valid = false;
        return true;
    }
    return false;
}

// One side of a comparison is `name`, and the other is `other`.
static void compare(numbering *n, const tw_name_comparison *tested, const char *name,
                    const char *other, bool has_order) {
    const tw_define *macro = find_define(n, name), *other_macro = find_define(n, other);
    if (other_macro && !other_macro->option)
        other = other_macro->value;
    if (!is_word(n, other))
        return;
    if (tested->in_defines && name == tested->left && is_word(n, name))
        compare_words(n, tested, name, name, other);
    bool truth = false;
    bool is_boolean = tw_parse_bool(other, &truth);
    if (is_boolean && (macro || keyword_behind(n->input->shader, name)))
        add_word(n, other);
    if (!macro || (macro->option && refuse_dashes(n, tested, macro, other)))
        return;
    if (macro->option) {
        if (has_words(n, macro->option) && (!is_boolean || tested->by_order))
            compare_with_option(n, tested, macro, other, has_order);
    } else if (macro->is_boolean) {
        add_word(n, other);
    } else if (is_word(n, macro->value)) {
        compare_words(n, tested, name, macro->value, other);
    }
}

// Where only #ifdef tests it, `false` switches the code on.
static void check_false(const numbering *n, const tw_define *macro) {
    const tw_source_tree *tree = n->input->tree;
    if (!macro->is_boolean || strcmp(macro->value, "0") != 0 ||
        tw_table_find(&tree->macros, tw_hash_string(macro->name)))
        return;
    const tw_tested_name *tested = find_test(tree, macro->name, true);
    if (tested && !find_test(tree, macro->name, false))
        tw_report_hint(n->context->diagnostics, tested->at,
                       tw_format(n->context->arena, "write #if %s", macro->name),
                       TW_MESSAGE_FALSE_IS_DEFINED, macro->name);
}

static void add_defines(numbering *n, tw_defines defines) {
    for (uint32_t i = 0; i < defines.count; i++) {
        uint32_t k = 0;
        while (k < n->defines.count && strcmp(n->defines.items[k].name, defines.items[i].name) != 0)
            k++;
        *(k < n->defines.count ? &n->defines.items[k] : TW_PUSH(n->context->arena, &n->defines)) =
            defines.items[i];
    }
}

bool tw_number_words(const tw_build_context *context, tw_stage_input *input, const tw_pass *pass) {
    numbering n = {context, input, .valid = true};
    add_defines(&n, input->shader->defines);
    add_defines(&n, pass ? pass->defines : (tw_defines){0});
    for (uint32_t i = 0; i < n.defines.count; i++) {
        add_option(&n, &n.defines.items[i]);
        check_false(&n, &n.defines.items[i]);
    }
    bool has_order = order_words(&n);
    tw_name_comparisons comparisons =
        tw_find_comparisons(context->arena, input->tree, input->shader, n.defines);
    for (uint32_t i = 0; i < comparisons.count; i++) {
        const tw_name_comparison *tested = &comparisons.items[i];
        compare(&n, tested, tested->left, tested->right, has_order);
        compare(&n, tested, tested->right, tested->left, has_order);
    }
    tw_defines numbers = {0};
    for (uint32_t i = 0; i < n.words.count; i++) {
        const word *each = &n.words.items[i];
        bool truth = false;
        uint32_t number =
            tw_parse_bool(each->name, &truth) ? 1 : (has_order ? each->level : 1) * LEVEL_STEP + i;
        *TW_PUSH(context->arena, &numbers) =
            (tw_define){each->name, tw_format(context->arena, "%u", number)};
    }
    if (numbers.count)
        input->tree = tw_tree_with_condition_macros(context->arena, input->tree, numbers);
    return n.valid;
}
