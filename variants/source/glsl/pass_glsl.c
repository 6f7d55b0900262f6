#include "variants/source/glsl/pass_glsl.h"

#include "graph/texel.h"
#include "variants/source/pass_header.h"

static const char *type_prefix(const tw_format_info *format) {
    return format->depth_bits            ? ""
           : format->encoding == TW_UINT ? "u"
           : format->encoding == TW_SINT ? "i"
                                         : "";
}

static const char *place_of(const tw_pass_header *out, const tw_binding *binding) {
    return tw_format(out->arena, "set = %u, binding = %u",
                     binding->was_sampled ? TW_TIED_SET : out->interface->set,
                     (uint32_t)(binding - out->interface->bindings.items));
}

static const char *access_of(const tw_binding *binding) {
    return !binding->writable ? " readonly" : !binding->readable ? " writeonly" : "";
}

// Channels that the format lacks are what Vulkan gives for them.
static const char *constant_value(tw_pass_header *out, const tw_binding *binding) {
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

// Texel rules turn a read of the first sample into a resolve.
static const char *sample_to_read(const tw_binding *binding) {
    return binding->samples > 1 && !binding->rules.resolved_samples ? "gl_SampleID" : "0";
}

static const char *declare_input(tw_pass_header *out, const tw_binding *binding) {
    bool multisampled = binding->samples > 1;
    tw_append(
        &out->text,
        "layout(%s, input_attachment_index = %u) uniform highp %ssubpassInput%s tw_read_%s;\n",
        place_of(out, binding), binding->input_index, type_prefix(binding->format),
        multisampled ? "MS" : "", binding->identifier);
    return tw_format(out->arena, "subpassLoad(tw_read_%s%s%s)", binding->identifier,
                     multisampled ? ", " : "", multisampled ? sample_to_read(binding) : "");
}

static const char *declare_fetched(tw_pass_header *out, const tw_binding *binding) {
    tw_append(&out->text, "layout(%s) uniform highp %ssampler%s tw_read_%s;\n",
              place_of(out, binding), type_prefix(binding->format), tw_image_shape(binding),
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
                     is_fragment ? sample_to_read(binding) : "0");
}

static void declare_read(tw_pass_header *out, const tw_binding *binding) {
    if (!tw_stage_has_pixel(out->input->stage))
        return;
    const char *value = binding->kind == TW_BINDING_CONSTANT ? constant_value(out, binding)
                        : binding->kind == TW_BINDING_INPUT  ? declare_input(out, binding)
                                                             : declare_fetched(out, binding);
    // Drivers differ in what follows a depth value.
    if (binding->format->depth_bits && binding->kind != TW_BINDING_CONSTANT)
        value = tw_format(out->arena, "vec4(%s.x, 0.0, 0.0, 1.0)", value);
    tw_define_pass_macro(out, "TW_READ", binding->identifier, value);
}

static void declare_sampled(tw_pass_header *out, const tw_binding *binding) {
    const char *name = binding->identifier;
    tw_append(&out->text, "layout(%s) uniform highp %ssampler%s%s tw_texture_%s;\n",
              place_of(out, binding), type_prefix(binding->format), tw_image_shape(binding),
              binding->sampler.compare && binding->samples <= 1 ? "Shadow" : "", name);
    tw_define_pass_macro(out, "TW_TEXTURE", name, tw_format(out->arena, "tw_texture_%s", name));
    tw_define_pass_macro(out, "TW_UV", name, NULL);
}

static void declare_image(tw_pass_header *out, const tw_binding *binding) {
    const char *qualifier = binding->format->qualifier;
    if (!qualifier && binding->readable)
        tw_append(&out->text, "#extension GL_EXT_shader_image_load_formatted : enable\n");
    tw_append(&out->text, "layout(%s%s%s) uniform%s highp %simage%s tw_image_%s;\n",
              place_of(out, binding), qualifier ? ", " : "", qualifier ? qualifier : "",
              access_of(binding), type_prefix(binding->format), tw_image_shape(binding),
              binding->identifier);
    tw_define_pass_macro(out, "TW_IMAGE", binding->identifier,
                         tw_format(out->arena, "tw_image_%s", binding->identifier));
}

// Another stage may mention the name, and have a version that lacks the type.
static void declare_structure(tw_pass_header *out, const tw_binding *binding) {
    const bool queries = tw_table_find(&out->input->tree->names, tw_hash_string("rayQueryEXT"));
    if (!queries &&
        tw_stages[out->input->stage].bind_point != VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)
        return;
    tw_append(&out->text,
              "#extension GL_EXT_ray_%s : enable\n"
              "layout(%s) uniform accelerationStructureEXT tw_structure_%s;\n",
              queries ? "query" : "tracing", place_of(out, binding), binding->identifier);
    tw_define_pass_macro(out, "TW_ACCELERATION_STRUCTURE", binding->identifier,
                         tw_format(out->arena, "tw_structure_%s", binding->identifier));
}

static void declare(tw_pass_header *out, const tw_binding *binding) {
    const char *name = binding->identifier;
    if (binding->kind == TW_BINDING_SAMPLED || binding->was_sampled)
        declare_sampled(out, binding);
    else if (binding->kind == TW_BINDING_STORAGE_IMAGE)
        declare_image(out, binding);
    else if (binding->kind == TW_BINDING_ACCELERATION_STRUCTURE)
        declare_structure(out, binding);
    else if (binding->kind == TW_BINDING_STORAGE_BUFFER)
        tw_define_pass_macro(out, "TW_BUFFER", name,
                             tw_format(out->arena, "layout(std430, %s)%s buffer tw_buffer_%s",
                                       place_of(out, binding), access_of(binding), name));
    else if (binding->kind == TW_BINDING_UNIFORM_BUFFER)
        tw_define_pass_macro(out, "TW_UNIFORMS", name,
                             tw_format(out->arena, "layout(std140, %s) uniform tw_uniforms_%s",
                                       place_of(out, binding), name));
    else
        declare_read(out, binding);
}

const char *tw_generate_pass_glsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface) {
    static const tw_pass_dialect glsl = {declare, "layout(", ") buffer tw_missing"};
    const bool has_views = interface && interface->views > 1 &&
                           tw_stages[input->stage].bind_point == VK_PIPELINE_BIND_POINT_GRAPHICS;
    return tw_generate_pass_header(arena, input, interface, &glsl,
                                   has_views ? "#extension GL_EXT_multiview : enable\n" : "");
}
