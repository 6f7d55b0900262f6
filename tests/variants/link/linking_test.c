// Stages against each other, and the layout that they share.
#include "tests/variants/fixture.h"

#define PAIR(keywords) "shaders: {s: {vertex: s.vert, fragment: s.frag, keywords: {" keywords "}}}"

static void unread_varyings_go_with_their_work(void **state) {
    (void)state;
    write_glsl("s.vert",
               "layout(location = 0) in vec4 position;\nlayout(location = 1) in mat2 turn;\n"
               "layout(location = 0) out Block { vec2 a; vec2 b; } block;\nlayout(location = 2) "
               "out vec4 clip;\n"
               "layout(location = 3) out float kept[2];\n"
               "void main() {\n block.a = sin(turn[0]); block.b.x = 1;\n clip = position; "
               "gl_Position = clip;\n kept[0] = kept[1] = 3;\n}\n");
    write_glsl("s.frag",
               "layout(location = 0) in Block { vec2 a; vec2 b; } block;\nlayout(location = 2) in "
               "vec4 clip;\n"
               "layout(location = 3) in float kept[2];\nlayout(location = 0) out vec4 color;\n"
               "void main() {\n vec4 unused = clip;\n color = vec4(kept[1]);\n#ifdef BLOCK\n "
               "color.xy = block.a;\n#endif\n}\n");
    const tw_build *build = build_ok(PAIR("BLOCK: flag"));
    assert_int_equal(build->sets.items[0].variants.items[0].vertex_inputs, 1);
    assert_int_equal(build->sets.items[0].variants.items[1].vertex_inputs, 7);
    const char *lean = disassemble(build, 0, 0, TW_VERTEX);
    assert_lacks(lean, "Sin");
    assert_lacks(lean, "Location 2");
    assert_contains(lean, "Location 3");
    assert_contains(lean, "OpLoad %v4float"); // the position passes through a varying that is gone
    assert_lacks(disassemble(build, 0, 0, TW_FRAGMENT), "Location 2");
    assert_contains(disassemble(build, 0, 1, TW_VERTEX), "Sin");
    assert_int_equal(build->shaders.items[0].keywords.items[0].stages,
                     VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
    build = build_with("desktop", (tw_build_options){.debug = true}, PAIR("BLOCK: flag")).build;
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), "%Block_a = OpVariable %_ptr_Private");
}

#define SURFACE                                 \
    "struct Basis { vec3 tangent, normal; };\n" \
    "#define SURFACE Surface { vec2 uv; flat int id; Basis basis; vec4 taps[2]; }\n"

static void unread_members_of_blocks_and_structs_go_too(void **state) {
    (void)state;
    write_glsl("s.vert", SURFACE "in vec4 position;\nin vec2 uv;\nin vec3 tangent, normal;\n"
                                 "out SURFACE to;\n"
                                 "void main() {\n"
                                 "    to.uv = uv;\n    to.id = 7;\n"
                                 "    to.basis = Basis(tangent, normal);\n"
                                 "    to.taps[0] = to.taps[1] = gl_Position = position;\n"
                                 "}\n");
    write_glsl("s.frag", SURFACE "in SURFACE from;\nout vec4 color;\n"
                                 "vec3 normal_of(Basis basis) { return basis.normal; }\n"
                                 "void main() {\n"
                                 "    color = vec4(interpolateAtCentroid(from.uv), 0, 1);\n"
                                 "#ifdef LIT\n"
                                 "    color += vec4(normal_of(from.basis), from.taps[from.id].x);\n"
                                 "#endif\n"
                                 "}\n");
    const tw_build *build = build_ok(PAIR("LIT: flag"));
    assert_int_equal(build->sets.items[0].variants.items[0].vertex_inputs, 1 | 2);
    assert_int_equal(build->sets.items[0].variants.items[1].vertex_inputs, 1 | 2 | 8);
    assert_contains(disassemble(build, 0, 1, TW_FRAGMENT), " Flat");
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "%v3float");
}

static void members_keep_the_locations_that_they_state(void **state) {
    (void)state;
    const char *block = "Data { layout(location = 3) vec4 a; layout(location = 7) mat2 b; } data;";
    write_glsl("s.vert",
               tw_format(test_arena(),
                         "out %s\nvoid main() { data.a = vec4(1); data.b = mat2(1); }\n", block));
    write_glsl(
        "s.frag",
        tw_format(
            test_arena(),
            "in %s\nlayout(Location = 2) out vec2 color;\nvoid main() { color = data.b[1]; }\n",
            block));
    const tw_build *build = build_ok(PAIR(""));
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), "Location 7");
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "Location 3");
    assert_int_equal(build->sets.items[0].variants.items[0].color_outputs, 1 << 2);
    // Alone, a stage may meet any other, so its block stays whole.
    build = build_ok("shaders: {s: {vertex: s.vert}}");
    assert_contains(disassemble(build, 0, 0, TW_VERTEX), " 0 Location 3");
}

static void captured_outputs_stay(void **state) {
    (void)state;
    write_glsl("s.vert", "layout(location = 4, xfb_buffer = 0, xfb_offset = 0) out vec4 kept;\n"
                         "void main() { kept = vec4(1); }\n");
    write_glsl("s.frag", "void main() {}\n");
    assert_contains(disassemble(build_ok(PAIR("")), 0, 0, TW_VERTEX), "Location 4");
}

static void stages_may_declare_different_parts_of_a_block(void **state) {
    (void)state;
    write_glsl("s.vert", "layout(push_constant) uniform Push { mat4 matrix; };\n"
                         "void main() { gl_Position = matrix[0]; }\n");
    write_glsl("s.frag", "layout(push_constant) uniform Push { layout(offset = AT) vec4 tint; };\n"
                         "out vec4 color;\nvoid main() { color = tint; }\n");
    const tw_block *push = &build_ok(PAIR("AT: [64]"))->shaders.items[0].layout.push_constants;
    assert_true(!push->varies && push->size == 80 && push->members.count == 2);
    assert_string_equal(push->members.items[0].name, "matrix");
    assert_true(build_ok(PAIR("AT: [48]"))->shaders.items[0].layout.push_constants.varies);
    assert_true(build_ok(PAIR("AT: [64, 80]"))->shaders.items[0].layout.push_constants.varies);
}

static void varyings_must_match(void **state) {
    (void)state;
    write_glsl("s.vert", "layout(location = 0) out vec2 a;\nvoid main() { a = vec2(1); }\n");
    write_glsl("s.frag", "layout(location = 0) in vec3 a;\nlayout(location = 5) in vec3 "
                         "unread;\nout vec3 color;\nvoid main() { color = a; }\n");
    assert_int_equal(build_error(PAIR(""), "varying-type")->line, 2);
}

static void slots_left_out_are_the_same_in_every_variant(void **state) {
    (void)state;
    write_glsl("s.vert", "in vec4 position;\n#ifdef MAP\nin vec2 in_uv;\nout vec2 uv;\n#endif\nin "
                         "vec4 in_tint;\nout vec4 tint;\n"
                         "uniform Camera { mat4 matrix; };\n"
                         "void main() {\n#ifdef MAP\n uv = in_uv;\n#endif\n tint = in_tint; "
                         "gl_Position = matrix * position;\n}\n");
    write_glsl("s.frag", "in vec4 tint;\n#ifdef MAP\nin vec2 uv;\nuniform sampler2D map;\n#endif\n"
                         "layout(binding = 0) uniform sampler2D pinned;\nuniform samplerCube "
                         "first, sky[2];\nout vec4 color;\n"
                         "void main() {\n color = texture(sky[1], tint.xyz) + texture(pinned, "
                         "tint.xy);\n#ifdef MAP\n color *= texture(map, uv);\n#endif\n}\n");
    const tw_build *build = build_ok(PAIR("MAP: flag"));
    const tw_layout *layout = &build->shaders.items[0].layout;
    assert_int_equal(layout->descriptors.count, 4);
    assert_string_equal(layout->descriptors.items[0].name, "pinned");
    const tw_descriptor *sky = layout->descriptors.items;
    while (sky->count != 2)
        sky++;
    assert_int_equal(sky->view_type, VK_IMAGE_VIEW_TYPE_CUBE);
    assert_string_equal(layout->vertex_inputs.items[2].name, "in_tint");
    assert_int_equal(layout->vertex_inputs.items[1].format, VK_FORMAT_R32G32_SFLOAT);
    assert_int_equal(build->sets.items[0].variants.items[0].vertex_inputs, 1 | 4);
    for (uint32_t variant = 0; variant < 2; variant++) {
        const char *fragment = disassemble(build, 0, variant, TW_FRAGMENT);
        assert_contains(fragment, tw_format(test_arena(), "Binding %u", sky->binding));
        assert_contains(fragment, "Location 1"); // tint, after uv
        assert_contains(disassemble(build, 0, variant, TW_VERTEX), "Location 1");
    }
}

static void reflects_blocks_with_names_and_offsets(void **state) {
    (void)state;
    write_glsl(
        "s.comp",
        "layout(local_size_x = 8, local_size_y = 4) in;\nstruct Light { vec3 at; float range; mat3 "
        "turn; };\n"
        "layout(set = 1, binding = 2) uniform Frame { uint count; Light lights[LIGHTS]; } frame;\n"
        "layout(push_constant) uniform Push { float grid[2][3]; };\n"
        "layout(binding = 0, r32ui) uniform uimage2D image;\n"
        "void main() { imageStore(image, ivec2(0), uvec4(frame.lights[frame.count].range + "
        "grid[1][2])); }\n");
    const tw_build *build = build_ok("shaders: {s: {compute: s.comp, keywords: {LIGHTS: [2, 4]}}}");
    const tw_layout *layout = &build->shaders.items[0].layout;
    assert_int_equal(layout->descriptors.items[0].format, VK_FORMAT_R32_UINT);
    const tw_block *frame = &layout->descriptors.items[1].block;
    assert_string_equal(frame->name, "Frame");
    assert_true(frame->size == 16 + 4 * 64 && !frame->varies && frame->members.count == 5);
    const tw_member *members = frame->members.items;
    assert_string_equal(members[1].type_name, "Light");
    assert_true(members[1].offset == 16 && members[1].array_length == 4 &&
                members[1].array_stride == 64);
    assert_true(members[4].depth == 1 && members[4].offset == 16 && members[4].matrix_stride == 16);
    members = layout->push_constants.members.items;
    assert_true(layout->push_constants.size == 24 && members[0].array_length == 6 &&
                members[0].array_stride == 4);
    assert_int_equal(build->sets.items[0].variants.items[0].local_size[1], 4);
    assert_int_equal(build->sets.items[0].variants.items[0].storing_stages,
                     VK_SHADER_STAGE_COMPUTE_BIT);
}

static void one_binding_has_one_type(void **state) {
    (void)state;
    write_glsl("s.frag",
               "out vec4 color;\n#ifdef A\nlayout(binding = 0) uniform B { vec4 v; };\n#else\n"
               "layout(binding = 0) buffer C { vec4 v; };\n#endif\nvoid main() { color = v; }\n");
    assert_int_equal(
        build_error("shaders: {s: {fragment: s.frag, keywords: {A: flag}}}", "binding-conflict")
            ->line,
        4);
}

static void an_image_and_a_sampler_may_share_a_binding(void **state) {
    (void)state;
    write_glsl("s.frag", "layout(binding = 2) uniform sampler linear;\n"
                         "layout(binding = 2) uniform texture2D map;\nout vec4 color;\n"
                         "void main() { color = texture(sampler2D(map, linear), vec2(0)); }\n");
    const tw_layout *layout =
        &build_ok("shaders: {s: {fragment: s.frag}}")->shaders.items[0].layout;
    assert_int_equal(layout->descriptors.count, 1);
    assert_int_equal(layout->descriptors.items[0].type, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    assert_string_equal(layout->descriptors.items[0].name, "map");
}

static void handles_newer_glsl(void **state) {
    (void)state;
    write_glsl(
        "s.comp",
        "#extension GL_EXT_buffer_reference : require\n#extension GL_EXT_debug_printf : require\n"
        "#extension GL_KHR_shader_subgroup_ballot : require\n"
        "layout(buffer_reference) buffer Node;\nlayout(buffer_reference) buffer Node { Node next; "
        "uint value; };\n"
        "layout(push_constant) uniform Push { Node head; };\n"
        "void main() { head.next.value = subgroupBroadcastFirst(head.value); "
        "debugPrintfEXT(\"hello\"); }\n");
    const tw_build *build = build_ok("shaders: {s: {compute: s.comp}}");
    const tw_block *push = &build->shaders.items[0].layout.push_constants;
    assert_true(push->size == 8 && push->members.count == 1 && push->members.items[0].bits == 64);
    assert_contains(disassemble(build, 0, 0, TW_COMPUTE), "hello");
}

static void unrolls_loops_that_ask_for_it(void **state) {
    (void)state;
    write_glsl("s.frag",
               "#extension GL_EXT_control_flow_attributes : require\nin vec4 v;\nout float color;\n"
               "void main() {\n float taps[3] = float[](v.x, v.y, v.z);\n color = 0;\n"
               " [[unroll]] for (int i = 0; i < 3; i++) color += taps[i];\n}\n");
    const char *text = disassemble(build_ok("shaders: {s: {fragment: s.frag}}"), 0, 0, TW_FRAGMENT);
    assert_lacks(text, "OpLoopMerge");
    assert_lacks(text, "_ptr_Function");
}

// Newer releases of the optimiser fold this conversion into a constant that isn't allowed.
static void modules_are_valid_even_where_the_optimiser_errs(void **state) {
    (void)state;
    write_glsl("s.comp", "#extension GL_EXT_shader_16bit_storage : require\nbuffer B { int16_t "
                         "value; };\nvoid main() { value = int16_t(1); }\n");
    assert_contains(disassemble(build_ok("shaders: {s: {compute: s.comp}}"), 0, 0, TW_COMPUTE),
                    "OpSConvert");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modules_are_valid_even_where_the_optimiser_errs),
        cmocka_unit_test(unrolls_loops_that_ask_for_it),
        cmocka_unit_test(unread_varyings_go_with_their_work),
        cmocka_unit_test(unread_members_of_blocks_and_structs_go_too),
        cmocka_unit_test(members_keep_the_locations_that_they_state),
        cmocka_unit_test(captured_outputs_stay),
        cmocka_unit_test(stages_may_declare_different_parts_of_a_block),
        cmocka_unit_test(varyings_must_match),
        cmocka_unit_test(slots_left_out_are_the_same_in_every_variant),
        cmocka_unit_test(reflects_blocks_with_names_and_offsets),
        cmocka_unit_test(one_binding_has_one_type),
        cmocka_unit_test(an_image_and_a_sampler_may_share_a_binding),
        cmocka_unit_test(handles_newer_glsl),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
