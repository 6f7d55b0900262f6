#include "tests/runtime/dry_run.h"

dry_run dry;

int dry_before_test(void **state) {
    (void)state;
    fake_reset();
    take_messages();
    dry = (dry_run){.commands = fake_handle(VK_OBJECT_TYPE_COMMAND_BUFFER),
                    .screen = fake_handle(VK_OBJECT_TYPE_IMAGE)};
    return 0;
}

static void close_all(void) {
    tw_graph_destroy(dry.graph);
    tw_pack_close(dry.pack);
    dry.graph = NULL;
    dry.pack = NULL;
}

int dry_after_test(void **state) {
    (void)state;
    close_all();
    assert_string_equal(take_messages(), "");
    assert_int_equal(fake.misuses, 0);
    assert_int_equal(fake.live_objects, 0);
    assert_int_equal(heap.live_blocks, 0);
    return 0;
}

void dry_open(const char *frame, const char *platform) {
    close_all();
    dry.pack = open_pack(frame, platform);
    dry.desc = fake_graph_desc(dry.pack);
}

tw_result dry_create(void) {
    tw_graph_destroy(dry.graph);
    fake.log[0] = '\0';
    return tw_graph_create(&dry.desc, &dry.graph);
}

tw_result dry_import(void) {
    const tw_pack *pack = tw_graph_pack(dry.graph);
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; !result && i < tw_pack_count(pack, TW_ID_RESOURCE); i++) {
        const tw_resource_id id = tw_pack_id(pack, TW_ID_RESOURCE, i);
        tw_resource_info info = {sizeof info};
        if (tw_graph_resource(dry.graph, id, &info) || info.origin != TW_ORIGIN_IMPORTED)
            continue;
        const tw_import_desc desc = {sizeof desc, fake_handle(VK_OBJECT_TYPE_IMAGE),
                                     VK_IMAGE_LAYOUT_GENERAL,
                                     .buffer = fake_handle(VK_OBJECT_TYPE_BUFFER)};
        result = tw_graph_import(dry.graph, id, &desc);
    }
    return result;
}

tw_result dry_frame(void) {
    tw_result result = tw_graph_begin_frame(dry.graph, &dry.frame);
    if (!result)
        result = tw_graph_bind_present(dry.graph, dry.screen);
    return result ? result : tw_graph_record(dry.graph, dry.commands);
}
