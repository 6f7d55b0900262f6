#include "variants/source/hlsl/pass_hlsl.h"

#include "variants/source/pass_header.h"

static const char *texel_of(const tw_format_info *format) {
    return format->depth_bits            ? "float4"
           : format->encoding == TW_UINT ? "uint4"
           : format->encoding == TW_SINT ? "int4"
                                         : "float4";
}

static void declare_structure(tw_pass_header *out, const tw_binding *binding, const char *place) {
    if (!tw_input_mentions(out->input, "TW_ACCELERATION_STRUCTURE"))
        return;
    tw_append(&out->text, "%s RaytracingAccelerationStructure tw_structure_%s;\n", place,
              binding->identifier);
    tw_define_pass_macro(out, "TW_ACCELERATION_STRUCTURE", binding->identifier,
                         tw_format(out->arena, "tw_structure_%s", binding->identifier));
}

static void declare_read(tw_pass_header *out, const tw_binding *binding, const char *place) {
    const char *name = binding->identifier, *texel = texel_of(binding->format);
    if (!tw_stage_has_pixel(out->input->stage))
        return;
    tw_append(&out->text, "%s [[vk::input_attachment_index(0)]] SubpassInput<%s> tw_read_%s;\n",
              place, texel, name);
    tw_define_pass_macro(out, "TW_READ", name,
                         tw_format(out->arena, "tw_read_%s.SubpassLoad()", name));
}

static void declare_sampled(tw_pass_header *out, const tw_binding *binding, const char *place) {
    const char *name = binding->identifier;
    const bool compares = binding->sampler.compare && binding->samples <= 1;
    // The sampler only stands in for the one that the texture is combined with.
    tw_append(&out->text, "%s Texture%s<%s> tw_texture_%s;\nSampler%sState tw_sampler_%s;\n", place,
              tw_image_shape(binding), compares ? "float" : texel_of(binding->format), name,
              compares ? "Comparison" : "", name);
    tw_define_pass_macro(out, "TW_TEXTURE", name, tw_format(out->arena, "tw_texture_%s", name));
    tw_define_pass_macro(out, "TW_SAMPLER", name, tw_format(out->arena, "tw_sampler_%s", name));
    tw_define_pass_macro(out, "TW_UV", name, NULL);
}

static void declare_image(tw_pass_header *out, const tw_binding *binding, const char *place) {
    const char *name = binding->identifier;
    // An atomic operation needs a scalar.
    const bool is_scalar = binding->format->channels == 1;
    const char *texel = texel_of(binding->format);
    tw_append(&out->text, "%s RWTexture%s<%.*s> tw_image_%s;\n", place, tw_image_shape(binding),
              (int)strlen(texel) - is_scalar, texel, name);
    tw_define_pass_macro(out, "TW_IMAGE", name, tw_format(out->arena, "tw_image_%s", name));
}

static void declare(tw_pass_header *out, const tw_binding *binding) {
    const char *name = binding->identifier;
    const char *place =
        tw_format(out->arena, "[[vk::binding(%u, %u)]]",
                  (uint32_t)(binding - out->interface->bindings.items), TW_TIED_SET);
    if (binding->kind == TW_BINDING_SAMPLED || binding->was_sampled)
        declare_sampled(out, binding, place);
    else if (binding->kind == TW_BINDING_STORAGE_IMAGE)
        declare_image(out, binding, place);
    else if (binding->kind == TW_BINDING_ACCELERATION_STRUCTURE)
        declare_structure(out, binding, place);
    else if (binding->kind == TW_BINDING_STORAGE_BUFFER)
        tw_define_pass_macro(out, "TW_BUFFER", name, place);
    else if (binding->kind == TW_BINDING_UNIFORM_BUFFER)
        tw_define_pass_macro(out, "TW_UNIFORMS", name,
                             tw_format(out->arena, "%s cbuffer tw_uniforms_%s", place, name));
    else
        declare_read(out, binding, place);
}

const char *tw_generate_pass_hlsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface) {
    static const tw_pass_dialect hlsl = {declare, "static int tw_missing = ", "; "};
    return tw_generate_pass_header(arena, input, interface, &hlsl, "");
}
