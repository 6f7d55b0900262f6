#include "variants/source/glslang/origin.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

void tw_follow_directive(tw_lexer *lexer, tw_origin *origin) {
    tw_token token = tw_next_token(lexer);
    bool is_line = tw_token_is(token, "line");
    for (; token.kind != TW_TOKEN_DIRECTIVE_END; token = tw_next_token(lexer)) {
        if (is_line && token.kind == TW_TOKEN_NUMBER)
            origin->line_offset = (uint32_t)strtoul(token.text, NULL, 10) - (token.line + 1);
        if (is_line && token.kind == TW_TOKEN_STRING && token.length >= 2)
            origin->file = tw_tree_file_named(origin->tree, token.text + 1, token.length - 2);
    }
}

tw_hash tw_hash_preprocessed(const char *preprocessed) {
    tw_arena arena = {0};
    tw_text kept = {&arena};
    for (const char *line = preprocessed; *(line += strspn(line, " \n"));) {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, "#line ", 6) != 0) {
            tw_append_bytes(&kept, line, length);
            tw_append_bytes(&kept, line[0] == '#' ? "\n" : " ", 1);
        }
        line += length;
    }
    tw_hash hash = tw_hash_bytes(kept.data, kept.size);
    tw_arena_free(&arena);
    return hash;
}
