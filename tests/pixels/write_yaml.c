#include "support/text.h"
#include "tests/pixels/recipe.h"

static void write_value(tw_text *text, const char *key, recipe_format format, uint32_t texel) {
    tw_append(text, ", %s: ", key);
    if (format == RECIPE_BUFFER || format == RECIPE_R32_UINT) {
        tw_append(text, "%u", texel);
    } else if (format == RECIPE_DEPTH || format == RECIPE_R8) {
        tw_append(text, "%.9f", texel / 255.0);
    } else if (format == RECIPE_DEPTH_STENCIL) {
        tw_append(text, "[%.9f, %u]", (texel & 0xFF) / 255.0, texel >> 8);
    } else {
        for (int channel = 0; channel < 4; channel++)
            tw_append(text, "%s%.9g", channel ? ", " : "[",
                      (texel >> 8 * channel & 0xFF) / (format == RECIPE_RGBA8 ? 255.0 : 1.0));
        tw_append(text, "]");
    }
}

static void write_shape(tw_text *text, const recipe *frame, const recipe_resource *resource) {
    static const char *const sizes[] = {"1", "0.5", "scene", "", "1, round: pow2_down"};
    if (resource->type == TW_IMAGE_3D)
        tw_append(text, ", type: 3d, size: [%d, %d, %d]", RECIPE_FIXED_SIDE, RECIPE_FIXED_SIDE,
                  RECIPE_3D_DEPTH);
    else if (resource->size == RECIPE_FIXED)
        tw_append(text, ", size: [%d, %d]", RECIPE_FIXED_SIDE, RECIPE_FIXED_SIDE);
    else if (!resource->inherits_size && resource->role != RECIPE_PRESENT)
        tw_append(text, ", size: %s", sizes[resource->size]);
    if (resource->type == TW_IMAGE_CUBE)
        tw_append(text, ", type: cube, sampler: {filter: nearest}");
    else if (resource->layers > 1)
        tw_append(text, ", layers: %u", resource->layers);
    if (resource->size == RECIPE_SCALED) // so that a change of scale mixes no texels
        tw_append(text, ", sampler: {filter: nearest}");
    if (resource->mips > 1)
        tw_append(text, ", mips: %u", resource->mips);
    if (resource->samples > 1 && !frame->samples_by_option)
        tw_append(text, ", samples: %u", resource->samples);
}

// A depth image's default `clear` depends on how it is first tested.
static bool may_reverse_depth(const recipe *frame) {
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].depth_compare == VK_COMPARE_OP_GREATER)
            return true;
    return false;
}

static void write_resource(tw_text *text, const recipe *frame, uint32_t index) {
    static const char *const formats[] = {
        "format: R8G8B8A8_UNORM", "channels: 1", "format: R16G16B16A16_UINT",
        "format: R32_UINT",       "depth: 16",   "depth: 24, stencil: true"};
    static const char *const roles[] = {"",
                                        ", import: present",
                                        ", import: keep",
                                        ", export: true",
                                        ", export: host",
                                        ", persistent: true"};
    const recipe_resource *resource = &frame->resources[index];
    if (resource->format == RECIPE_BUFFER) {
        tw_append(text, "  r%u: {bytes: %d", index, 4 * RECIPE_BUFFER_WORDS);
    } else {
        tw_append(text, "  r%u: {%s", index, formats[resource->format]);
        write_shape(text, frame, resource);
    }
    if (recipe_is_depth(resource->format) ? resource->clear != 0xFF || may_reverse_depth(frame)
                                          : resource->clear != 0)
        write_value(text, "clear", resource->format, resource->clear);
    if (resource->has_fallback)
        write_value(text, "fallback", resource->format, resource->fallback);
    tw_append(text, "%s}\n", roles[resource->role]);
}

const char *recipe_use_name(tw_arena *arena, const recipe_use *use, char separator) {
    tw_text text = {arena};
    tw_append(&text, "r%u", use->resource);
    if (use->previous)
        tw_append(&text, "%cprevious", separator);
    if (use->mip != TW_NONE)
        tw_append(&text, "%cmip%u", separator, use->mip);
    if (use->layer != TW_NONE)
        tw_append(&text, "%clayer%u", separator, use->layer);
    return tw_text_string(&text);
}

static const char *aspect_of(const recipe_use *cleared) {
    return !cleared->kept_bits ? "" : cleared->kept_bits & 1 ? ".stencil" : ".depth";
}

static const char *entry_of(tw_arena *arena, const recipe_use *use) {
    const char *name = recipe_use_name(arena, use, '.');
    if (!use->unblended && !use->masked)
        return name;
    tw_text mask = {arena};
    for (uint32_t channel = 0; channel < 4; channel++)
        if (!(use->masked >> channel & 1))
            tw_append(&mask, "%c", "rgba"[channel]);
    return tw_format(arena, "{resource: %s, write_mask: %s%s}", name,
                     mask.size ? mask.data : "none", use->unblended ? ", blend: none" : "");
}

// The uses of one kind; or, for the kind TW_NONE, those that are cleared.
static void write_list(tw_text *text, const recipe_pass *pass, const char *key, uint32_t kind) {
    tw_text names = {text->arena};
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
        if (kind == TW_NONE ? use->clear : (use->sampling ? TW_USE_SAMPLE : use->kind) == kind)
            tw_append(&names, "%s%s%s", names.size ? ", " : "",
                      kind == TW_USE_COLOR ? entry_of(text->arena, use)
                                           : recipe_use_name(text->arena, use, '.'),
                      kind == TW_NONE ? aspect_of(use) : "");
    if (names.size && (kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST))
        tw_append(text, ", %s: %s", key, names.data);
    else if (names.size)
        tw_append(text, ", %s: [%s]", key, names.data);
}

static void write_state(tw_text *text, const recipe_pass *pass) {
    static const char *const compares[] = {[VK_COMPARE_OP_LESS] = "less",
                                           [VK_COMPARE_OP_LESS_OR_EQUAL] = "less_or_equal",
                                           [VK_COMPARE_OP_GREATER] = "greater",
                                           [VK_COMPARE_OP_ALWAYS] = "always"};
    static const char *const stencils[] = {"", "compare: always, pass: replace",
                                           "compare: always, pass: increment", "compare: equal",
                                           "compare: not_equal"};
    tw_append(text, ", state: {depth_compare: %s", compares[pass->depth_compare]);
    if (pass->stencil)
        tw_append(text, ", stencil: {%s, reference: %u}", stencils[pass->stencil],
                  pass->stencil_reference);
    tw_append(text, "}");
}

static void write_action(tw_text *text, const recipe *frame, uint32_t index) {
    static const char *const keys[] = {
        [TW_USE_COLOR] = "color",           [TW_USE_DEPTH] = "depth",
        [TW_USE_DEPTH_TEST] = "depth_test", [TW_USE_READ] = "read",
        [TW_USE_SAMPLE] = "sample",         [TW_USE_STORAGE_READ] = "storage_read",
        [TW_USE_UNIFORMS] = "uniforms",     [TW_USE_STORAGE_WRITE] = "storage_write"};
    const recipe_pass *pass = &frame->passes.items[index];
    if (pass->kind == TW_PASS_COPY) {
        tw_append(text,
                  pass->recorded ? ", transfer_read: %s, transfer_write: %s, covers: true"
                                 : ", copy: {from: %s, to: %s}",
                  recipe_use_name(text->arena, &pass->uses[0], '.'),
                  recipe_use_name(text->arena, &pass->uses[1], '.'));
        return;
    }
    for (uint32_t kind = 0; kind < TW_COUNT(keys); kind++)
        write_list(text, pass, keys[kind], kind);
    write_list(text, pass, "clear", TW_NONE);
    bool computes = pass->kind == TW_PASS_COMPUTE;
    tw_append(text, ", %s: %s%s", computes ? "compute" : "fullscreen",
              recipe_shader_name(text->arena, frame, index),
              computes && !pass->discards ? ", covers: true" : "");
}

static void write_pass(tw_text *text, const recipe *frame, uint32_t index) {
    static const char *const blends[] = {"", "add", "alpha", "premultiplied", "multiply"};
    const recipe_pass *pass = &frame->passes.items[index];
    if (pass->group && (!index || pass[-1].group != pass->group))
        tw_append(text, "  - name: g%u\n    skippable: true\n    passes:\n", pass->group);
    tw_append(text, "%s  - {name: p%u", pass->group ? "    " : "", index);
    if (pass->turn)
        tw_append(text, ", repeat: {i: 1}, turns: n - %u", pass->turn - 1);
    write_action(text, frame, index);
    if (pass->when_mask)
        tw_append(text, ", when: %so%u", pass->when_value ? "" : "not ", recipe_option_of(pass));
    if (pass->async)
        tw_append(text, ", queue: async");
    if (pass->blend)
        tw_append(text, ", blend: %s", blends[pass->blend]);
    if (pass->depth_compare)
        write_state(text, pass);
    for (int i = 0; i < 4 && pass->area[2]; i++) {
        tw_append(text, "%s%u", i ? ", " : ", area: [", pass->area[i]);
        if (pass->area_divisor)
            tw_append(text, "/%u", pass->area_divisor);
    }
    tw_append(text, "%s", pass->area[2] ? "]" : "");
    tw_append(text, "%s%s%s}\n", pass->keep ? ", keep: true" : "",
              pass->never_merge ? ", merge: false" : "",
              pass->skippable ? ", skippable: true" : "");
}

const char *recipe_yaml(tw_arena *arena, const recipe *frame) {
    tw_text text = {arena}, overrides = {arena};
    tw_append(&text, "tilewright: 1\nscales: {scene: [0.75]}\n");
    for (uint32_t i = 0; i < frame->option_count; i++)
        tw_append(&text, "%s  o%u: [%s]\n", i ? "" : "options:\n", i,
                  !frame->only_setting            ? "false, true"
                  : *frame->only_setting >> i & 1 ? "true"
                                                  : "false");
    tw_append(&text, "resources:\n");
    for (uint32_t i = 0; i < frame->resource_count; i++) {
        write_resource(&text, frame, i);
        if (frame->samples_by_option && frame->resources[i].samples > 1)
            tw_append(&overrides, "      r%u: {samples: %u}\n", i, frame->resources[i].samples);
    }
    tw_append(&text, "passes:\n");
    for (uint32_t i = 0; i < frame->passes.count; i++)
        write_pass(&text, frame, i);
    if (overrides.size)
        tw_append(&text, "overrides:\n  o1:\n    resources:\n%s", overrides.data);
    return tw_text_string(&text);
}
