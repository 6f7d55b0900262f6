#include "variants/source/glslang/preprocess.h"

#include "variants/source/glslang/glslang.h"
#include "variants/source/glslang/log.h"
#include "variants/source/glslang/named_constants.h"
#include "variants/source/glslang/origin.h"

tw_preprocessed tw_preprocess_with_glslang(tw_arena *arena, const tw_compilation *compilation) {
    tw_glslang_output output = tw_glslang_preprocess(arena, compilation);
    tw_preprocessed result = {.messages = output.messages};
    if (!output.text) {
        if (!result.messages.failure)
            result.messages.failure =
                tw_find_tested_constant(arena, compilation, output.messages.log);
        return result;
    }
    result.messages.failure = tw_find_numbered_name(arena, compilation->input, output.text);
    if (result.messages.failure)
        return result;
    result.text = output.text;
    result.key =
        compilation->input->debug ? tw_hash_string(output.text) : tw_hash_preprocessed(output.text);
    return result;
}

tw_location tw_locate_in_preprocessed(const tw_compilation *compilation, const char *name,
                                      tw_declaration_finder *find) {
    tw_arena scratch = {0};
    const char *text = tw_glslang_preprocess(&scratch, compilation).text;
    tw_table declarations = find(&scratch, compilation->input->tree, text ? text : "");
    const tw_declaration *declaration = tw_declaration_named(&declarations, name);
    tw_location at = {0};
    if (declaration && declaration->source)
        at = tw_find_in_line(declaration->source, declaration->line, name);
    tw_arena_free(&scratch);
    return at;
}
