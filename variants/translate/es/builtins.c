#include "variants/translate/es/es.h"

#define DEFAULT_VIEWS 2
#define BASE_INSTANCE "SPIRV_Cross_BaseInstance"
#define VIEW_INDEX "tw_view_index"

static void make_private(tw_editor *edit, const tw_instruction *variable, const char *name,
                         uint32_t initial) {
    tw_undecorate(edit, variable->result, SpvDecorationMax);
    tw_redeclare(edit, variable, tw_spirv_pointee(edit->module, variable)->result,
                 SpvStorageClassPrivate, initial);
    tw_set_name(edit, variable->result, TW_NONE, name);
}

// `x` is for the first component, and `rest` for any others.
static void make_constant(tw_editor *edit, const tw_instruction *variable, const char *name,
                          uint32_t x, uint32_t rest) {
    const tw_instruction *type = tw_spirv_pointee(edit->module, variable);
    uint32_t scalar = tw_scalar_type(edit->module, type)->result;
    uint32_t value = TW_CONSTANT(edit, SpvOpConstant, scalar, x);
    if (type->opcode == SpvOpTypeVector) {
        uint32_t other = TW_CONSTANT(edit, SpvOpConstant, scalar, rest);
        value = tw_find_or_declare(
            edit, (uint32_t[]){SpvOpConstantComposite, type->result, 0, value, other, other, other},
            3 + type->words[3]);
    }
    make_private(edit, variable, name, value);
}

static void make_uniform(tw_editor *edit, const tw_instruction *variable, const char *name) {
    tw_undecorate(edit, variable->result, SpvDecorationMax);
    tw_redeclare(edit, variable, tw_spirv_pointee(edit->module, variable)->result,
                 SpvStorageClassUniformConstant, 0);
    tw_set_name(edit, variable->result, TW_NONE, name);
}

static void make_draw_parameter(tw_translator *translate, tw_editor *edit,
                                const tw_instruction *variable, const char *name,
                                const char *builtin) {
    make_uniform(edit, variable, name);
    *TW_PUSH(translate->arena, &translate->needs) =
        tw_format(translate->arena, "the uniform '%s' set to each draw's %s", name, builtin);
}

static bool has_views(const tw_translator *stage) {
    return stage && (stage->header || tw_spirv_builtin(&stage->module, SpvBuiltInViewIndex));
}

// Without the extension, the application draws each view by itself and sets a uniform.
static void declare_views(tw_translator *translate) {
    const char *count = "";
    if (translate->model == SpvExecutionModelVertex)
        count = tw_format(translate->arena, "layout(num_views = %u) in;\n",
                          translate->known->views ? translate->known->views : DEFAULT_VIEWS);
    translate->header = tw_format(translate->arena,
                                  "#ifdef GL_OVR_multiview2\n"
                                  "#extension GL_OVR_multiview2 : require\n%s#endif",
                                  count);
}

static void lower_view_index(tw_translator *translate, tw_editor *edit,
                             const tw_instruction *variable) {
    make_uniform(edit, variable, VIEW_INDEX);
    *TW_PUSH(translate->arena, &translate->patches) =
        (tw_patch){VIEW_INDEX, "uniform", '\n',
                   "#ifdef GL_OVR_multiview2\n#define " VIEW_INDEX " int(gl_ViewID_OVR)\n"
                   "#else\nuniform highp int " VIEW_INDEX ";\n#endif"};
}

// gl_InstanceID leaves out the draw's first instance.
static void add_base_instance(tw_editor *edit, const tw_instruction *index) {
    const tw_instruction *own = tw_spirv_builtin(edit->module, SpvBuiltInBaseInstance);
    uint32_t type = tw_spirv_pointee(edit->module, index)->result;
    uint32_t base =
        own ? own->result
            : tw_add_variable(edit, type, SpvStorageClassUniformConstant, BASE_INSTANCE);
    TW_EACH_INSTRUCTION (at, edit->module) {
        if (at->opcode != SpvOpLoad || at->words[3] != index->result)
            continue;
        tw_replace(edit, at);
        uint32_t instance = TW_VALUE(edit, SpvOpLoad, type, index->result);
        TW_EMIT(edit, SpvOpIAdd, type, at->result, instance, TW_VALUE(edit, SpvOpLoad, type, base));
    }
}

static bool is_part_of(const tw_instruction *composite, const tw_instruction *at) {
    for (uint32_t i = 3; i < composite->count; i++)
        if (composite->words[i] == at->result)
            return true;
    return false;
}

// SPIRV-Cross declares a specialized group size after the constants that are worked out from it.
// So those, and all other code, get a copy that is no built-in.
static void copy_group_size(tw_editor *edit, const tw_instruction *size) {
    const tw_spirv *module = edit->module;
    uint32_t *copies = TW_NEW(edit->arena, uint32_t, module->bound);
    TW_EACH_INSTRUCTION (at, module) {
        bool is_copied = at == size || (at->opcode == SpvOpSpecConstant && is_part_of(size, at));
        if (is_copied)
            copies[at->result] = tw_fresh_id(edit);
        if (is_copied && at != size)
            TW_DECORATE(edit, copies[at->result], SpvDecorationSpecId,
                        tw_decoration_or(module, at->result, SpvDecorationSpecId, 0));
        uint32_t *words = NULL;
        for (uint32_t i = 1; i < at->count; i++) {
            if (!at->is_id[i] || !copies[at->words[i]])
                continue;
            tw_insert_before(edit, at);
            words = words ? words : tw_put_copy(edit, at);
            words[i] = copies[at->words[i]];
        }
        if (words && !is_copied)
            tw_remove(edit, at);
    }
    tw_set_name(edit, copies[size->result], TW_NONE, "tw_group_size");
}

static void lower(tw_translator *translate, tw_editor *edit, const tw_instruction *at,
                  SpvBuiltIn builtin) {
    switch (builtin) {
    case SpvBuiltInInstanceIndex:
        add_base_instance(edit, at);
        break;
    case SpvBuiltInBaseInstance:
        make_draw_parameter(translate, edit, at, BASE_INSTANCE, "gl_BaseInstance");
        break;
    case SpvBuiltInBaseVertex:
        make_draw_parameter(translate, edit, at, "tw_base_vertex", "gl_BaseVertex");
        break;
    case SpvBuiltInDrawIndex:
        make_draw_parameter(translate, edit, at, "tw_draw_index", "gl_DrawID");
        break;
    case SpvBuiltInViewIndex:
        lower_view_index(translate, edit, at);
        break;
    case SpvBuiltInViewportIndex:
        tw_require_extension(translate, "GL_OES_viewport_array");
        break;
    case SpvBuiltInPrimitiveShadingRateKHR:
        make_private(edit, at, "tw_shading_rate", 0);
        break;
    default:
        break;
    }
}

// There is one device, a fragment is one pixel, and a subgroup is one invocation.
static const struct {
    SpvBuiltIn builtin;
    const char *name;
    uint32_t x, rest;
} constants[] = {
    {SpvBuiltInDeviceIndex, "tw_device_index"},
    {SpvBuiltInShadingRateKHR, "tw_shading_rate"},
    {SpvBuiltInFragSizeEXT, "tw_fragment_size", 1, 1},
    {SpvBuiltInFragInvocationCountEXT, "tw_invocation_count", 1},
    {SpvBuiltInSubgroupSize, "tw_subgroup_size", 1},
    {SpvBuiltInSubgroupLocalInvocationId, "tw_subgroup_invocation"},
    {SpvBuiltInSubgroupEqMask, "tw_subgroup_eq_mask", 1},
    {SpvBuiltInSubgroupGeMask, "tw_subgroup_ge_mask", 1},
    {SpvBuiltInSubgroupLeMask, "tw_subgroup_le_mask", 1},
    {SpvBuiltInSubgroupGtMask, "tw_subgroup_gt_mask"},
    {SpvBuiltInSubgroupLtMask, "tw_subgroup_lt_mask"},
};

void tw_lower_builtins(tw_translator *translate) {
    const tw_spirv *module = &translate->module;
    if (has_views(translate) ||
        (translate->model == SpvExecutionModelVertex && has_views(translate->partner)))
        declare_views(translate);
    tw_editor edit = tw_begin_edits(translate->arena, &translate->module);
    const tw_instruction *size = tw_spirv_builtin(module, SpvBuiltInWorkgroupSize);
    if (size && size->opcode == SpvOpSpecConstantComposite) {
        copy_group_size(&edit, size);
        tw_end_edits(&edit);
        edit = tw_begin_edits(translate->arena, &translate->module);
    }
    TW_EACH_INSTRUCTION (at, module) {
        if (at->opcode == SpvOpCapability && at->words[1] == SpvCapabilityMultiView)
            tw_remove(&edit, at);
        if (at->opcode != SpvOpVariable)
            continue;
        uint32_t builtin =
            tw_decoration_or(module, at->result, SpvDecorationBuiltIn, SpvBuiltInMax);
        lower(translate, &edit, at, (SpvBuiltIn)builtin);
        for (size_t i = 0; i < TW_COUNT(constants); i++)
            if (constants[i].builtin == builtin)
                make_constant(&edit, at, constants[i].name, constants[i].x, constants[i].rest);
    }
    tw_end_edits(&edit);
}
