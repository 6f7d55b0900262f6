#include "tests/runtime/packs.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;
static char messages[1 << 14];

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    pthread_mutex_lock(&message_lock);
    size_t length = strlen(messages);
    snprintf(messages + length, sizeof messages - length, "%s [%s]\n", text,
             tw_result_name(result));
    pthread_mutex_unlock(&message_lock);
}

const char *take_messages(void) {
    static char taken[sizeof messages];
    memcpy(taken, messages, strlen(messages) + 1);
    messages[0] = '\0';
    return taken;
}

void check_ok(tw_result result, const char *call, const char *file, int line) {
    const char *said = take_messages();
    if (result == TW_RESULT_OK && !*said)
        return;
    print_error("%s gave %s\n%s", call, tw_result_name(result), said);
    _fail(file, line);
}

void check_fails(tw_result result, tw_result wanted, const char *text, const char *file, int line) {
    const char *said = take_messages();
    if (result == wanted && strstr(said, text))
        return;
    print_error("wanted %s and \"%s\", but got %s\n%s", tw_result_name(wanted), text,
                tw_result_name(result), said);
    _fail(file, line);
}

typedef struct compiled_pack {
    const char *arguments;
    tw_text file;
} compiled_pack;

tw_text compile_pack(const char *arguments) {
    static TW_LIST(compiled_pack) compiled;
    for (uint32_t i = 0; i < compiled.count; i++) {
        if (strcmp(compiled.items[i].arguments, arguments) == 0)
            return compiled.items[i].file;
    }
    test_run_ok("DATA=\"$SOURCE/tests/runtime/data\"; tilewright compile %s -o out.pack",
                arguments);
    tw_text file = {0};
    file.data = test_read(test_path("out.pack"), &file.size);
    *TW_PUSH(test_arena(), &compiled) =
        (compiled_pack){tw_format(test_arena(), "%s", arguments), file};
    return file;
}

tw_result try_open_pack(tw_text file, tw_pack **pack) {
    tw_pack_desc desc = {sizeof desc, file.data, file.size, &counted_allocator, on_message};
    return tw_pack_open(&desc, pack);
}

tw_pack *open_pack(const char *frame, const char *platform) {
    tw_pack *pack;
    assert_ok(try_open_pack(
        compile_pack(tw_format(test_arena(), "\"$DATA/%s.yaml\" -p %s", frame, platform)), &pack));
    return pack;
}

static const VkVertexInputBindingDescription paint_bindings[] = {
    {0, 2 * sizeof(float)}, {1, 4 * sizeof(float), VK_VERTEX_INPUT_RATE_INSTANCE}};
static const VkVertexInputAttributeDescription paint_attributes[] = {
    {0, 0, VK_FORMAT_R32G32_SFLOAT}, {1, 1, VK_FORMAT_R32G32B32A32_SFLOAT}};
const VkPipelineVertexInputStateCreateInfo paint_input = {
    VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    NULL,
    0,
    2,
    paint_bindings,
    2,
    paint_attributes};

tw_pipeline_desc paint_desc(const char *pass, const char *keywords) {
    return (tw_pipeline_desc){sizeof(tw_pipeline_desc), tw_id(pass), tw_id("paint"), keywords,
                              .vertex_input = &paint_input};
}

tw_graph_statistics statistics_of(const tw_graph *graph) {
    tw_graph_statistics statistics = {sizeof statistics};
    assert_int_equal(tw_graph_get_statistics(graph, &statistics), TW_RESULT_OK);
    return statistics;
}
