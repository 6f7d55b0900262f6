// The arithmetic here is that of evaluate.c.
#include "support/text.h"
#include "tests/pixels/recipe.h"

static const char helpers[] =
    "uint stir(uint hash, uint value) {\n"
    "    hash = (hash ^ value) * 0x9E3779B1u + 0x7F4A7C15u;\n"
    "    return hash ^ hash >> 15;\n"
    "}\n"
    "uint from_bytes(uvec4 v) { return v.x | v.y << 8 | v.z << 16 | v.w << 24; }\n"
    "uvec4 to_bytes(uint word) { return uvec4(word) >> uvec4(0, 8, 16, 24) & 255u; }\n"
    "uint from_red(vec4 v) { return uint(v.x * 255.0 + 0.5); }\n"
    "uint from_word(uvec4 v) { return v.x; }\n"
    "ivec3 pick(uint hash, ivec3 size) { return ivec3(to_bytes(hash).xyz) % size; }\n"
    "vec3 direction(ivec3 at, int side) {\n"
    "    vec2 p = (vec2(at.xy) + 0.5) / float(side) * 2.0 - 1.0;\n"
    "    vec3 faces[] = {{1, -p.y, -p.x}, {-1, -p.y, p.x}, {p.x, 1, p.y},\n"
    "                    {p.x, -1, -p.y}, {p.x, -p.y, 1}, {-p.x, -p.y, -1}};\n"
    "    return faces[at.z];\n"
    "}\n";

// By recipe_format: the functions from a texel to a word, and back.
static const char *const decoders[] = {"packUnorm4x8", "from_red", "from_bytes",
                                       "from_word",    "from_red", "from_red"};
static const char *const encoders[] = {"unpackUnorm4x8", "unpackUnorm4x8", "to_bytes", "uvec4"};

// By tw_blend: the word that a pass outputs.
static const char *const outputs[] = {"hash", "hash & 0x3F3F3F3Fu",
                                      "hash >> 31 != 0 ? hash | 0xFF000000u : hash & 0xFFFFFFu",
                                      "hash >> 31 != 0 ? hash | 0xFF000000u : hash & 0x3F3F3Fu",
                                      "hash >> 31 != 0 ? ~0u : 0xFF00FF00u"};

// A use, as a shader sees it.
typedef struct operand {
    const char *name;
    const recipe_resource *resource;
    recipe_part part;
    uint32_t slices; // layers, or the depth of a 3D image
    const char *axes;
} operand;

static operand operand_of(tw_arena *arena, const recipe *frame, const recipe_use *use) {
    operand found = {recipe_use_name(arena, use, '_'), &frame->resources[use->resource],
                     recipe_part_of(frame, use)};
    found.slices = found.resource->type == TW_IMAGE_3D ? RECIPE_3D_DEPTH : found.part.layer_count;
    found.axes = found.slices > 1 ? "xyz" : "xy";
    return found;
}

static const char *sampled_at(tw_arena *arena, operand image, uint32_t level) {
    const char *texture = tw_format(arena, "TW_TEXTURE(%s)", image.name);
    const char *size = tw_format(arena, "textureSize(%s, %u)", texture, level);
    const char *at = tw_format(arena, "pick(hash, ivec3(%s.xy, %u))", size, image.slices);
    if (image.resource->type == TW_IMAGE_CUBE && image.slices > 1)
        return tw_format(arena, "textureLod(%s, direction(%s, %s.x), %u)", texture, at, size,
                         level);
    return tw_format(arena, "texelFetch(%s, %s.%s, %u)", texture, at, image.axes, level);
}

// A branch for each mip, since lavapipe takes one level for a whole quad.
static const char *sampled(tw_arena *arena, operand image) {
    const char *texel = sampled_at(arena, image, 0);
    for (uint32_t level = 1; level < image.part.mip_count; level++)
        texel = tw_format(arena, "(hash >> 24) %% %uu == %uu ? %s : %s", image.part.mip_count,
                          level, sampled_at(arena, image, level), texel);
    return texel;
}

static const char *own_texel(tw_arena *arena, const recipe_pass *pass, const recipe_use *use,
                             operand image) {
    if (use->sampling == RECIPE_AT_UV && !pass->area[2])
        return tw_format(arena, "texture(TW_TEXTURE(%s), vec3(uv, at.z).%s)", image.name,
                         image.axes);
    return tw_format(arena, "texelFetch(TW_TEXTURE(%s), (%sat).%s, 0)", image.name,
                     use->sampling == RECIPE_STRAYING ? "(hash & 0x30u) == 0 ? ivec3(0, 0, at.z) : "
                                                      : "",
                     image.axes);
}

static const char *input_word(tw_arena *arena, const recipe *frame, const recipe_pass *pass,
                              const recipe_use *use) {
    operand input = operand_of(arena, frame, use);
    bool own_place = recipe_reads_own_place(pass, use);
    if (use->kind == TW_USE_UNIFORMS)
        return tw_format(arena, "%s_vectors[hash %% %du / 4][hash %% 4]", input.name,
                         RECIPE_BUFFER_WORDS);
    if (input.resource->format == RECIPE_BUFFER)
        return tw_format(arena, "%s_words[%s %% %du]", input.name, own_place ? "at.x" : "hash",
                         RECIPE_BUFFER_WORDS);
    const char *decoder = decoders[input.resource->format];
    if (use->sampling)
        return tw_format(arena, "%s(%s)", decoder, own_texel(arena, pass, use, input));
    if (use->kind == TW_USE_READ)
        return tw_format(arena, "%s(TW_READ(%s))", decoder, input.name);
    if (use->kind == TW_USE_SAMPLE)
        return tw_format(arena, "%s(%s)", decoder, sampled(arena, input));
    const char *anywhere = tw_format(arena, "pick(hash, ivec3(imageSize(TW_IMAGE(%s)).xy, %u))",
                                     input.name, input.slices);
    return tw_format(arena, "%s(imageLoad(TW_IMAGE(%s), %s.%s))", decoder, input.name,
                     own_place ? "at" : anywhere, input.axes);
}

static void declare(tw_text *text, const recipe *frame, const recipe_pass *pass) {
    uint32_t location = 0;
    if (pass->kind == TW_PASS_RASTER)
        tw_append(text, "layout(location = 0) in vec2 uv;\n");
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
        operand it = operand_of(text->arena, frame, use);
        recipe_format format = it.resource->format;
        if (use->kind == TW_USE_COLOR)
            tw_append(text, "layout(location = %u) out %s %s_out;\n", location++,
                      format == RECIPE_RGBA8 || format == RECIPE_R8 ? "vec4" : "uvec4", it.name);
        else if (use->kind == TW_USE_UNIFORMS)
            tw_append(text, "TW_UNIFORMS(%s) { uvec4 %s_vectors[%d]; };\n", it.name, it.name,
                      RECIPE_BUFFER_WORDS / 4);
        else if (format == RECIPE_BUFFER && !recipe_reads_own_place(pass, use))
            tw_append(text, "TW_BUFFER(%s) { uint %s_words[]; };\n", it.name, it.name);
    }
}

static void write_output(tw_text *text, const recipe *frame, const recipe_pass *pass,
                         const recipe_use *use) {
    operand output = operand_of(text->arena, frame, use);
    recipe_format format = output.resource->format;
    tw_append(text, "    hash = stir(hash, 1);\n");
    if (use->kind == TW_USE_COLOR)
        tw_append(text, "    %s_out = %s(%s);\n", output.name, encoders[format],
                  outputs[recipe_blend(pass, use)]);
    else if (format == RECIPE_BUFFER)
        tw_append(text, "    %s_words[at.x] = hash;\n", output.name);
    else
        tw_append(text, "    imageStore(TW_IMAGE(%s), at.%s, %s(hash));\n", output.name,
                  output.axes, encoders[format]);
}

static void write_shade(tw_text *text, const recipe *frame, const recipe_pass *pass) {
    const recipe_use *end = pass->uses + pass->use_count;
    tw_append(text,
              "void shade(ivec3 at) {\n    uint hash = stir(stir(stir(%uu, at.x), at.y), at.z);\n",
              pass->salt);
    for (const recipe_use *use = pass->uses; use < end; use++)
        if (recipe_is_input(use))
            tw_append(text, "    hash = stir(hash, %s);\n",
                      input_word(text->arena, frame, pass, use));
    if (pass->discards)
        tw_append(text, "    if ((hash & 0x300u) == 0) %s;\n",
                  pass->kind == TW_PASS_COMPUTE ? "return" : "discard");
    if (pass->depth_compare)
        tw_append(text, "    gl_FragDepth = float(hash & 0xFEu) / 255.0;\n");
    for (const recipe_use *use = pass->uses; use < end; use++)
        if (use->kind == TW_USE_COLOR || use->kind == TW_USE_STORAGE_WRITE)
            write_output(text, frame, pass, use);
    tw_append(text, "}\n");
}

static void write_main(tw_text *text, const recipe_pass *pass, operand target) {
    if (pass->kind == TW_PASS_RASTER)
        tw_append(text, "void main() { shade(ivec3(gl_FragCoord.xy, %s)); }\n",
                  target.slices > 1 ? "gl_ViewIndex" : "0");
    else if (target.resource->format == RECIPE_BUFFER)
        tw_append(text, "layout(local_size_x = 16) in;\n"
                        "void main() { shade(ivec3(gl_GlobalInvocationID)); }\n");
    else
        tw_append(text,
                  "layout(local_size_x = 4, local_size_y = 4) in;\n"
                  "void main() {\n"
                  "    ivec3 at = ivec3(gl_GlobalInvocationID);\n"
                  "    if (all(lessThan(at, ivec3(imageSize(TW_IMAGE(%s)).xy, %u)))) shade(at);\n"
                  "}\n",
                  target.name, target.slices);
}

const char *recipe_shader(tw_arena *arena, const recipe *frame, uint32_t index) {
    const recipe_pass *pass = &frame->passes.items[index];
    operand target = operand_of(arena, frame, recipe_target(pass));
    tw_text text = {arena};
    tw_append(&text, "#version 450\n");
    if (pass->kind == TW_PASS_RASTER && target.slices > 1)
        tw_append(&text, "#extension GL_EXT_multiview : require\n");
    tw_append(&text, "#include <tw/pass.glsl>\n%s", helpers);
    declare(&text, frame, pass);
    write_shade(&text, frame, pass);
    write_main(&text, pass, target);
    return tw_text_string(&text);
}

const char *recipe_shader_name(tw_arena *arena, const recipe *frame, uint32_t index) {
    return tw_format(arena, "p%u.%s", index,
                     frame->passes.items[index].kind == TW_PASS_COMPUTE ? "comp" : "frag");
}
