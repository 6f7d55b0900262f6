#include "variants/source/glslang/named_constants.h"

#include "support/text.h"
#include "variants/model/keywords.h"
#include "variants/source/glslang/origin.h"
#include "variants/source/messages.h"

#include <stdlib.h>

// Whether what follows the keyword's name is what a value's macro puts there.
static bool tests_a_value(tw_lexer ahead, const tw_keyword *keyword) {
    for (uint32_t i = 0; i < 2; i++)
        if (!tw_token_is(tw_next_token(&ahead), "="))
            return false;
    uint64_t number = strtoull(tw_next_token(&ahead).text, NULL, 10);
    for (uint32_t i = 0; i < keyword->values.count; i++)
        if (number == tw_constant_bits(keyword->kind, keyword->values.items[i]))
            return true;
    return false;
}

static bool is_type(tw_token token) {
    return token.kind == TW_TOKEN_NAME && !tw_token_is(token, "return") &&
           !tw_token_is(token, "case") && !tw_token_is(token, "else");
}

static const tw_failure *refuse(tw_arena *arena, const tw_origin *origin, tw_token token,
                                const tw_keyword *keyword) {
    tw_location at = origin->file ? tw_find_in_line(&origin->file->source,
                                                    token.line + origin->line_offset, keyword->name)
                                  : tw_tree_location(origin->tree);
    const char *hint = tw_format(arena, "write if (%s_%s), or give the keyword integer values",
                                 keyword->name, keyword->values.items[keyword->values.count - 1]);
    return tw_fail(arena, at, hint, TW_MESSAGE_NAME_AS_NUMBER, keyword->name);
}

static const tw_failure *find_use(tw_arena *arena, const tw_stage_input *input,
                                  const char *preprocessed, const tw_keyword *keyword) {
    tw_lexer lexer = {preprocessed};
    tw_origin origin = {input->tree, input->tree->files.items[0].file};
    uint32_t braces = 0, parentheses = 0;
    uint32_t hidden_from = 0; // the depth of braces at which something else has the name, or 0
    tw_token previous = {.text = ""};
    for (tw_token token; (token = tw_next_token(&lexer)).kind;) {
        if (token.kind == TW_TOKEN_DIRECTIVE_START) {
            tw_follow_directive(&lexer, &origin);
            continue;
        }
        braces += tw_token_is(token, "{") - tw_token_is(token, "}");
        parentheses += tw_token_is(token, "(") - tw_token_is(token, ")");
        if (tw_token_is(token, "}") && braces < hidden_from)
            hidden_from = 0;
        if (!hidden_from && tw_token_is(token, keyword->name) && !tw_token_is(previous, ".")) {
            if (is_type(previous))
                hidden_from = braces + (parentheses != 0);
            else if (!tests_a_value(lexer, keyword))
                return refuse(arena, &origin, token, keyword);
        }
        previous = token;
    }
    return NULL;
}

const tw_failure *tw_find_numbered_name(tw_arena *arena, const tw_stage_input *input,
                                        const char *preprocessed) {
    const tw_failure *failure = NULL;
    for (uint32_t i = 0; !failure && i < input->constant_keywords.count; i++) {
        const tw_keyword *keyword =
            &input->shader->keywords.items[input->constant_keywords.items[i]];
        if (keyword->kind == TW_KEYWORD_NAMED)
            failure = find_use(arena, input, preprocessed, keyword);
    }
    return failure;
}
