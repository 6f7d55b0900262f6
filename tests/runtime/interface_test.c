// What programs built against the first release rely on.
#include "tests/runtime/dry_run.h"

#include <string.h>

static void each_header_compiles_alone_as_c_and_cxx(void **state) {
    (void)state;
    test_run_ok(
        "for header in \"$SOURCE\"/runtime/include/tilewright/*.h; do "
        "for compiler in 'cc -x c -std=c99' 'c++ -x c++ -std=c++11'; do "
        "echo \"#include <tilewright/${header##*/}>\" | $compiler -fsyntax-only -Wall -Wextra "
        "-Wpedantic -Werror -I \"$SOURCE/runtime/include\" -isystem '%s' - || exit; done; done",
        TW_VULKAN_INCLUDE_DIR);
}

#define ENDED_WITH(type, field, offset) assert_int_equal(offsetof(type, field), offset)

// On 64-bit hosts. A field that is added anywhere but at the end moves one of these.
static void structs_grow_only_at_the_end(void **state) {
    (void)state;
    ENDED_WITH(tw_pack_desc, user, 40);
    ENDED_WITH(tw_option_info, values, 16);
    ENDED_WITH(tw_scale_info, value, 8);
    ENDED_WITH(tw_shader_info, push_constant_stages, 28);
    ENDED_WITH(tw_keyword_info, values, 16);
    ENDED_WITH(tw_binding_info, multisampled, 45);
    ENDED_WITH(tw_input_info, format, 16);
    ENDED_WITH(tw_requirements, optional_extensions, 64);
    ENDED_WITH(tw_feature_requirement, core_version, 24);
    ENDED_WITH(tw_format_requirement, formats, 24);
    ENDED_WITH(tw_adapter_desc, api_version, 32);
    ENDED_WITH(tw_device_additions, opaque, 0);
    ENDED_WITH(tw_output_desc, final_layout, 24);
    ENDED_WITH(tw_device_memory, handle, 24);
    ENDED_WITH(tw_shader_setup, vertex_input, 528);
    ENDED_WITH(tw_graph_desc, user, 152);
    ENDED_WITH(tw_import_desc, offset, 32);
    ENDED_WITH(tw_pass_info, blend, 168);
    ENDED_WITH(tw_step_info, passes, 16);
    ENDED_WITH(tw_resource_info, used_extent, 128);
    ENDED_WITH(tw_graph_statistics, missed_variants, 44);
    ENDED_WITH(tw_keyword_choice, value, 4);
    ENDED_WITH(tw_pipeline_desc, dynamic_states, 104);
    ENDED_WITH(tw_pipeline_info, push_constant_bytes, 52);
    ENDED_WITH(tw_shader_code, color_outputs, 44);
    ENDED_WITH(tw_frame_info, restarted, 36);
    ENDED_WITH(tw_pass_context, rotation, 72);
    ENDED_WITH(tw_step_context, output_count, 40);
    ENDED_WITH(tw_constants, offset, 16);
    ENDED_WITH(tw_read_back_info, layers, 48);
    assert_int_equal(sizeof(tw_keyword_choice), 8);
    assert_int_equal(sizeof(tw_constants), 24);
    assert_int_equal(sizeof(tw_device_additions), 8192);
}

// As if the struct ended before `field`, with a program's other data after it.
#define CUT_BEFORE(value, field)                                               \
    (value).struct_size = (size_t)((char *)&(value).field - (char *)&(value)); \
    memset((char *)&(value) + (value).struct_size, 0xA5, sizeof(value) - (value).struct_size)

static void a_smaller_struct_is_read_and_written_only_to_its_end(void **state) {
    (void)state;
    const tw_text file = compile_pack("\"$DATA/engine.yaml\" -p mali-g76");
    tw_pack_desc pack = {.data = file.data, .size = file.size};
    CUT_BEFORE(pack, allocator);
    assert_ok(tw_pack_open(&pack, &dry.pack));
    tw_adapter_desc adapter = fake_adapter();
    CUT_BEFORE(adapter, api_version);
    assert_ok(tw_pack_check_device(dry.pack, &adapter));

    tw_output_desc output = {.extent = {10, 20}};
    CUT_BEFORE(output, format);
    dry.desc = fake_graph_desc(dry.pack);
    dry.desc.output = &output;
    CUT_BEFORE(dry.desc, options);
    assert_ok(dry_create());
    tw_pipeline_desc pipeline = paint_desc("scene", NULL);
    CUT_BEFORE(pipeline, input_assembly);
    tw_pipeline_id id;
    assert_ok(tw_graph_add_pipeline(dry.graph, &pipeline, &id));
    assert_ok(dry_frame());
    assert_int_equal(dry.frame->extent.height, 20);

    tw_resource_info info = {0};
    CUT_BEFORE(info, samples);
    assert_ok(tw_graph_resource(dry.graph, tw_id("shadow"), &info));
    assert_int_equal(info.struct_size, offsetof(tw_resource_info, samples));
    assert_int_equal(info.format, VK_FORMAT_D16_UNORM);
    assert_int_equal(info.range.aspectMask, 0xA5A5A5A5);
}

static void a_larger_struct_is_accepted(void **state) {
    (void)state;
    dry_open("engine", "mali-g76");
    struct {
        tw_graph_desc known;
        uint64_t later;
    } desc = {dry.desc};
    desc.known.struct_size = sizeof desc;
    assert_ok(tw_graph_create(&desc.known, &dry.graph));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_header_compiles_alone_as_c_and_cxx),
        cmocka_unit_test(structs_grow_only_at_the_end),
        DRY_TEST(a_smaller_struct_is_read_and_written_only_to_its_end),
        DRY_TEST(a_larger_struct_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
