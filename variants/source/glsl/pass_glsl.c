#include "variants/source/glsl/pass_glsl.h"

#include "graph/texel.h"
#include "support/text.h"

#include <string.h>

// For a name that arrives through a macro of the shader's own. GLSL ES has no pasting.
static const char pasting_macros[] =
    "#define TW_JOIN(macro, name) macro##name\n"
    "#define TW_HAS(name) TW_JOIN(TW_HAS_, name)\n"
    "#define TW_READ(name) TW_JOIN(TW_READ_, name)\n"
    "#define TW_TEXTURE(name) TW_JOIN(TW_TEXTURE_, name)\n"
    "#define TW_UV(name, uv) TW_JOIN(TW_UV_, name)(uv)\n"
    "#define TW_IMAGE(name) TW_JOIN(TW_IMAGE_, name)\n"
    "#define TW_BUFFER(name) TW_JOIN(TW_BUFFER_, name)\n"
    "#define TW_UNIFORMS(name) TW_JOIN(TW_UNIFORMS_, name)\n"
    "#define TW_ACCELERATION_STRUCTURE(name) TW_JOIN(TW_ACCELERATION_STRUCTURE_, name)\n";

typedef struct generator {
    tw_arena *arena;
    const tw_stage_input *input;
    const tw_pass_interface *interface;
    tw_text text;
    tw_table defined; // the macros written so far
} generator;

// Starts a macro's definition, unless it has one.
static bool start_macro(generator *out, const char *macro, const char *name) {
    const char *whole = tw_format(out->arena, "%s_%s", macro, name);
    if (!tw_table_add(out->arena, &out->defined, tw_hash_string(whole), whole))
        return false;
    tw_append(&out->text, "#define %s", whole);
    return true;
}

static void define(generator *out, const char *macro, const char *name, const char *value) {
    if (start_macro(out, macro, name))
        tw_append(&out->text, " %s\n", value);
}

static const char *type_prefix(const tw_format_info *format) {
    return format->depth_bits            ? ""
           : format->encoding == TW_UINT ? "u"
           : format->encoding == TW_SINT ? "i"
                                         : "";
}

static const char *shape_of(const tw_binding *binding) {
    switch (binding->view_type) {
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY:
        return binding->samples > 1 ? "2DMSArray" : "2DArray";
    case VK_IMAGE_VIEW_TYPE_CUBE:
        return "Cube";
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY:
        return "CubeArray";
    case VK_IMAGE_VIEW_TYPE_3D:
        return "3D";
    default:
        return binding->samples > 1 ? "2DMS" : "2D";
    }
}

static const char *place_of(const generator *out, const tw_binding *binding) {
    return tw_format(out->arena, "set = %u, binding = %u", out->interface->set,
                     (uint32_t)(binding - out->interface->bindings.items));
}

static const char *access_of(const tw_binding *binding) {
    return !binding->writable ? " readonly" : !binding->readable ? " writeonly" : "";
}

// Channels that the format lacks are what Vulkan gives for them.
static const char *constant_value(generator *out, const tw_binding *binding) {
    const char *prefix = type_prefix(binding->format);
    uint32_t channels = binding->format->channels ? binding->format->channels : 1;
    channels = binding->rules.channels ? binding->rules.channels : channels;
    tw_text value = {out->arena};
    tw_append(&value, "%svec4(", prefix);
    for (uint32_t i = 0; i < 4; i++) {
        double channel = i < channels
                             ? tw_round_to_format(binding->format, i, binding->constant.channels[i])
                             : i == 3;
        if (*prefix)
            tw_append(&value, "%lld%s", (long long)channel, *prefix == 'u' ? "u" : "");
        else
            tw_append(&value, "%.9e", channel);
        tw_append(&value, i < 3 ? ", " : ")");
    }
    return value.data;
}

static const char *declare_input(generator *out, const tw_binding *binding) {
    bool multisampled = binding->samples > 1;
    tw_append(
        &out->text,
        "layout(%s, input_attachment_index = %u) uniform highp %ssubpassInput%s tw_read_%s;\n",
        place_of(out, binding), binding->input_index, type_prefix(binding->format),
        multisampled ? "MS" : "", binding->identifier);
    return tw_format(out->arena, "subpassLoad(tw_read_%s%s)", binding->identifier,
                     multisampled ? ", gl_SampleID" : "");
}

static const char *declare_fetched(generator *out, const tw_binding *binding) {
    tw_append(&out->text, "layout(%s) uniform highp %ssampler%s tw_read_%s;\n",
              place_of(out, binding), type_prefix(binding->format), shape_of(binding),
              binding->identifier);
    bool is_fragment = out->input->stage == TW_FRAGMENT;
    const char *pixel = is_fragment ? "ivec2(gl_FragCoord.xy)" : "ivec2(gl_GlobalInvocationID.xy)";
    if (binding->may_be_texel)
        pixel = tw_format(out->arena, "min(%s, textureSize(tw_read_%s%s).xy - 1)", pixel,
                          binding->identifier, binding->samples > 1 ? "" : ", 0");
    if (binding->view_type == VK_IMAGE_VIEW_TYPE_2D_ARRAY)
        pixel = tw_format(out->arena, "ivec3(%s, %s)", pixel,
                          !is_fragment                ? "gl_GlobalInvocationID.z"
                          : out->interface->views > 1 ? "gl_ViewIndex"
                                                      : "0");
    return tw_format(out->arena, "texelFetch(tw_read_%s, %s, %s)", binding->identifier, pixel,
                     binding->samples > 1 && is_fragment ? "gl_SampleID" : "0");
}

bool tw_stage_has_pixel(tw_stage stage) {
    return stage == TW_FRAGMENT || stage == TW_COMPUTE;
}

static void declare_read(generator *out, const tw_binding *binding) {
    if (!tw_stage_has_pixel(out->input->stage))
        return;
    const char *value = binding->kind == TW_BINDING_CONSTANT ? constant_value(out, binding)
                        : binding->kind == TW_BINDING_INPUT  ? declare_input(out, binding)
                                                             : declare_fetched(out, binding);
    // Drivers differ in what follows a depth value.
    if (binding->format->depth_bits && binding->kind != TW_BINDING_CONSTANT)
        value = tw_format(out->arena, "vec4(%s.x, 0.0, 0.0, 1.0)", value);
    define(out, "TW_READ", binding->identifier, value);
}

static void declare_sampled(generator *out, const tw_binding *binding) {
    const char *name = binding->identifier;
    tw_append(&out->text, "layout(%s) uniform highp %ssampler%s%s tw_texture_%s;\n",
              place_of(out, binding), type_prefix(binding->format), shape_of(binding),
              binding->sampler.compare && binding->samples <= 1 ? "Shadow" : "", name);
    define(out, "TW_TEXTURE", name, tw_format(out->arena, "tw_texture_%s", name));
    if (start_macro(out, "TW_UV", name))
        tw_append(&out->text, "(uv) (uv)\n");
}

static void declare_image(generator *out, const tw_binding *binding) {
    const char *qualifier = binding->format->qualifier;
    if (!qualifier && binding->readable)
        tw_append(&out->text, "#extension GL_EXT_shader_image_load_formatted : enable\n");
    tw_append(&out->text, "layout(%s%s%s) uniform%s highp %simage%s tw_image_%s;\n",
              place_of(out, binding), qualifier ? ", " : "", qualifier ? qualifier : "",
              access_of(binding), type_prefix(binding->format), shape_of(binding),
              binding->identifier);
    define(out, "TW_IMAGE", binding->identifier,
           tw_format(out->arena, "tw_image_%s", binding->identifier));
}

// Another stage may mention the name, and have a version that lacks the type.
static void declare_structure(generator *out, const tw_binding *binding) {
    const bool queries = tw_table_find(&out->input->tree->names, tw_hash_string("rayQueryEXT"));
    if (!queries &&
        tw_stages[out->input->stage].bind_point != VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)
        return;
    tw_append(&out->text,
              "#extension GL_EXT_ray_%s : enable\n"
              "layout(%s) uniform accelerationStructureEXT tw_structure_%s;\n",
              queries ? "query" : "tracing", place_of(out, binding), binding->identifier);
    define(out, "TW_ACCELERATION_STRUCTURE", binding->identifier,
           tw_format(out->arena, "tw_structure_%s", binding->identifier));
}

static void declare(generator *out, const tw_binding *binding) {
    const char *name = binding->identifier;
    define(out, "TW_HAS", name, "1");
    if (binding->kind == TW_BINDING_SAMPLED)
        declare_sampled(out, binding);
    else if (binding->kind == TW_BINDING_STORAGE_IMAGE)
        declare_image(out, binding);
    else if (binding->kind == TW_BINDING_ACCELERATION_STRUCTURE)
        declare_structure(out, binding);
    else if (binding->kind == TW_BINDING_STORAGE_BUFFER)
        define(out, "TW_BUFFER", name,
               tw_format(out->arena, "layout(std430, %s)%s buffer tw_buffer_%s",
                         place_of(out, binding), access_of(binding), name));
    else if (binding->kind == TW_BINDING_UNIFORM_BUFFER)
        define(out, "TW_UNIFORMS", name,
               tw_format(out->arena, "layout(std140, %s) uniform tw_uniforms_%s",
                         place_of(out, binding), name));
    else
        declare_read(out, binding);
}

// What a macro of this name stands for: one word, or "" if that varies. NULL if there is none.
static const char *macro_value(const tw_stage_input *input, const char *name) {
    for (uint32_t i = 0; i < input->macros.count; i++)
        if (!strcmp(input->macros.items[i].name, name))
            return input->macros.items[i].value;
    const tw_macro *macro = tw_table_find(&input->tree->macros, tw_hash_string(name));
    return !macro ? NULL : macro->first_token ? macro->first_token : "";
}

static bool is_defined(const generator *out, const char *macro, const char *name) {
    return tw_table_find(&out->defined,
                         tw_hash_string(tw_format(out->arena, "%s_%s", macro, name)));
}

static bool is_listed(const generator *out, const char *name) {
    for (uint32_t i = 0; i < out->interface->bindings.count; i++)
        if (!strcmp(out->interface->bindings.items[i].identifier, name))
            return true;
    return false;
}

// A name that the shader asks about, and that is no resource, may be a macro for one.
static void answer_query(generator *out, const char *name) {
    const char *value = is_listed(out, name) ? NULL : macro_value(out->input, name);
    for (size_t i = 0; value && i < TW_COUNT(tw_pass_macros); i++) {
        const char *macro = tw_pass_macros[i];
        if (is_defined(out, macro, value))
            define(out, macro, name, tw_format(out->arena, "%s_%s", macro, value));
        else if (!*value)
            define(out, macro, name, tw_format(out->arena, "TW_JOIN(%s_, %s)", macro, name));
    }
    define(out, "TW_HAS", name, "0");
    // These two make glslang name the block that is missing, in place of a bare syntax error.
    define(out, "TW_BUFFER", name,
           tw_format(out->arena, "layout(TW_BUFFER_%s) buffer tw_missing", name));
    define(out, "TW_UNIFORMS", name,
           tw_format(out->arena, "layout(TW_UNIFORMS_%s) uniform tw_missing", name));
}

const char *tw_generate_pass_glsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface) {
    static const tw_pass_interface no_pass = {0};
    tw_arena scratch = {0};
    generator out = {&scratch, input, interface ? interface : &no_pass, {&scratch}};
    interface = out.interface;
    tw_append(&out.text, "#ifndef TW_INCLUDED_PASS_GLSL\n#define TW_INCLUDED_PASS_GLSL\n");
    if (interface->views > 1 &&
        tw_stages[input->stage].bind_point == VK_PIPELINE_BIND_POINT_GRAPHICS)
        tw_append(&out.text, "#extension GL_EXT_multiview : enable\n");
    tw_append(&out.text, "#ifndef GL_ES\n%s#endif\n", pasting_macros);
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        if (tw_input_mentions(input, interface->bindings.items[i].identifier))
            declare(&out, &interface->bindings.items[i]);
    for (uint32_t f = 0; f < input->tree->files.count; f++) {
        const tw_file *file = input->tree->files.items[f].file;
        for (uint32_t i = 0; i < file->queries.count; i++)
            answer_query(&out, file->queries.items[i]);
    }
    const char *text = tw_format(arena, "%s#endif\n", out.text.data);
    tw_arena_free(&scratch);
    return text;
}
