#include "variants/source/pass_header.h"

#include <string.h>

// For a name that arrives through a macro of the shader's own. GLSL ES has no pasting.
static const char pasting_macros[] =
    "#define TW_JOIN(macro, name) macro##name\n"
    "#define TW_HAS(name) TW_JOIN(TW_HAS_, name)\n"
    "#define TW_READ(name) TW_JOIN(TW_READ_, name)\n"
    "#define TW_TEXTURE(name) TW_JOIN(TW_TEXTURE_, name)\n"
    "#define TW_SAMPLER(name) TW_JOIN(TW_SAMPLER_, name)\n"
    "#define TW_UV(name, uv) TW_JOIN(TW_UV_, name)(uv)\n"
    "#define TW_IMAGE(name) TW_JOIN(TW_IMAGE_, name)\n"
    "#define TW_BUFFER(name) TW_JOIN(TW_BUFFER_, name)\n"
    "#define TW_UNIFORMS(name) TW_JOIN(TW_UNIFORMS_, name)\n"
    "#define TW_ACCELERATION_STRUCTURE(name) TW_JOIN(TW_ACCELERATION_STRUCTURE_, name)\n";

void tw_define_pass_macro(tw_pass_header *out, const char *macro, const char *name,
                          const char *value) {
    const char *whole = tw_format(out->arena, "%s_%s", macro, name);
    if (tw_table_add(out->arena, &out->defined, tw_hash_string(whole), whole))
        tw_append(&out->text, "#define %s%s%s\n", whole, value ? " " : "(x) (x)",
                  value ? value : "");
}

const char *tw_image_shape(const tw_binding *binding) {
    const bool multisampled = binding->samples > 1 && !binding->was_sampled;
    switch (binding->view_type) {
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY:
        return multisampled ? "2DMSArray" : "2DArray";
    case VK_IMAGE_VIEW_TYPE_CUBE:
        return "Cube";
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY:
        return "CubeArray";
    case VK_IMAGE_VIEW_TYPE_3D:
        return "3D";
    default:
        return multisampled ? "2DMS" : "2D";
    }
}

// What a macro of this name stands for: one word, or "" if that varies. NULL if there is none.
static const char *macro_value(const tw_stage_input *input, const char *name) {
    for (uint32_t i = 0; i < input->macros.count; i++)
        if (!strcmp(input->macros.items[i].name, name))
            return input->macros.items[i].value;
    const tw_macro *macro = tw_table_find(&input->tree->macros, tw_hash_string(name));
    return !macro ? NULL : macro->first_token ? macro->first_token : "";
}

static bool is_defined(const tw_pass_header *out, const char *macro, const char *name) {
    return tw_table_find(&out->defined,
                         tw_hash_string(tw_format(out->arena, "%s_%s", macro, name)));
}

static bool is_listed(const tw_pass_header *out, const char *name) {
    for (uint32_t i = 0; i < out->interface->bindings.count; i++)
        if (!strcmp(out->interface->bindings.items[i].identifier, name))
            return true;
    return false;
}

// A name that the shader asks about, and that is no resource, may be a macro for one.
static void answer_query(tw_pass_header *out, const tw_pass_dialect *dialect, const char *name) {
    const char *value = is_listed(out, name) ? NULL : macro_value(out->input, name);
    for (size_t i = 0; value && i < TW_COUNT(tw_pass_macros); i++) {
        const char *macro = tw_pass_macros[i];
        if (is_defined(out, macro, value))
            tw_define_pass_macro(out, macro, name, tw_format(out->arena, "%s_%s", macro, value));
        else if (!*value)
            tw_define_pass_macro(out, macro, name,
                                 tw_format(out->arena, "TW_JOIN(%s_, %s)", macro, name));
    }
    tw_define_pass_macro(out, "TW_HAS", name, "0");
    static const char *const blocks[] = {"TW_BUFFER", "TW_UNIFORMS"};
    for (size_t i = 0; i < TW_COUNT(blocks); i++)
        tw_define_pass_macro(out, blocks[i], name,
                             tw_format(out->arena, "%s%s_%s%s", dialect->before_missing, blocks[i],
                                       name, dialect->after_missing));
}

const char *tw_generate_pass_header(tw_arena *arena, const tw_stage_input *input,
                                    const tw_pass_interface *interface,
                                    const tw_pass_dialect *dialect, const char *first_lines) {
    static const tw_pass_interface no_pass = {0};
    tw_arena scratch = {0};
    tw_pass_header out = {&scratch, input, interface ? interface : &no_pass, {&scratch}};
    tw_append(&out.text, "#ifndef TW_INCLUDED_PASS_GLSL\n#define TW_INCLUDED_PASS_GLSL\n%s",
              first_lines);
    tw_append(&out.text, "#ifndef GL_ES\n%s#endif\n", pasting_macros);
    TW_EACH (const tw_binding, binding, out.interface->bindings) {
        if (!tw_input_mentions(input, binding->identifier))
            continue;
        tw_define_pass_macro(&out, "TW_HAS", binding->identifier, "1");
        dialect->declare(&out, binding);
    }
    TW_EACH (const tw_tree_file, entry, input->tree->files)
        for (uint32_t i = 0; i < entry->file->queries.count; i++)
            answer_query(&out, dialect, entry->file->queries.items[i]);
    const char *text = tw_format(arena, "%s#endif\n", out.text.data);
    tw_arena_free(&scratch);
    return text;
}
