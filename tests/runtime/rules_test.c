// Settings that the description's rules remove, and the search for the nearest one that runs.
#include "tests/runtime/dry_run.h"

#include <string.h>

#define RULE "on1 implies on0"

// Each switch `onN` adds a pass, and those from `first_wide` on draw in a format of their own.
static tw_pack *open_switches(uint32_t count, uint32_t first_wide, const char *values,
                              const char *rules) {
    tw_text options = {test_arena()}, resources = {test_arena()}, passes = {test_arena()};
    for (uint32_t i = 0; i < count; i++) {
        tw_append(&options, "  on%u: [%s]\n", i, values);
        tw_append(&resources, "  image%u: {format: %s, size: [4, 4]}\n", i,
                  i < first_wide ? "R8G8B8A8_UNORM" : "R16G16B16A16_SFLOAT");
        tw_append(&passes, "  - {name: pass%u, when: on%u, color: image%u, keep: true}\n", i, i, i);
    }
    static uint32_t written;
    const char *name = tw_format(test_arena(), "switches%u.yaml", written++);
    test_write(name,
               tw_format(test_arena(),
                         "tilewright: 1\noptions:\n%s%s\nresources:\n  screen: {import: present}\n"
                         "%spasses:\n%s  - {name: show, color: screen}\n",
                         options.data, rules ? tw_format(test_arena(), "rules: [%s]", rules) : "",
                         resources.data, passes.data));
    tw_pack *pack;
    assert_ok(try_open_pack(compile_pack(tw_format(test_arena(), "%s -p mali-g76", name)), &pack));
    return pack;
}

static void use(tw_pack *pack) {
    dry.pack = pack;
    dry.desc = fake_graph_desc(pack);
}

static bool is_on(uint32_t index) {
    return !strcmp(tw_graph_option(dry.graph, tw_id(tw_format(test_arena(), "on%u", index))),
                   "true");
}

static void every_call_quotes_the_rule(uint32_t count) {
    use(open_switches(count, count, "false, true", RULE));
    const tw_adapter_desc adapter = fake_adapter();
    assert_fails(tw_pack_check_options(dry.pack, &adapter, "on1=true"), TW_RESULT_BROKEN_RULE,
                 RULE);
    assert_ok(tw_pack_check_options(dry.pack, &adapter, "on1=true on0=true"));
    dry.desc.options = "on1=true";
    assert_fails(dry_create(), TW_RESULT_BROKEN_RULE, RULE);
    dry.desc.options = NULL;
    assert_ok(dry_create());
    assert_int_equal(tw_graph_check_options(dry.graph, "on1=true"), TW_RESULT_BROKEN_RULE);
    assert_string_equal(take_messages(), "");
    assert_fails(tw_graph_set_options(dry.graph, "on2=true on1=true"), TW_RESULT_BROKEN_RULE, RULE);
    assert_fails(tw_graph_set_option(dry.graph, tw_id("on1"), 1), TW_RESULT_BROKEN_RULE, RULE);
    assert_fails(tw_graph_prepare_options(dry.graph, "on1=true"), TW_RESULT_BROKEN_RULE, RULE);
    assert_fails(tw_graph_release_options(dry.graph, "on1=true"), TW_RESULT_BROKEN_RULE, RULE);
    assert_false(is_on(1) || is_on(2));
    assert_ok(tw_graph_set_options(dry.graph, "on1=true on0=true"));
    assert_ok(dry_frame());
    assert_non_null(tw_graph_pass(dry.graph, tw_id("pass1")));
}

static void a_rule_holds_for_whole_plans(void **state) {
    (void)state;
    every_call_quotes_the_rule(3);
}

static void a_rule_holds_for_pieces(void **state) {
    (void)state;
    every_call_quotes_the_rule(30);
}

static void carried_values_give_way_to_a_new_rule(void **state) {
    (void)state;
    use(open_switches(3, 3, "false, true", NULL));
    dry.desc.options = "on1=true on2=true";
    assert_ok(dry_create());
    assert_ok(tw_graph_prepare_options(dry.graph, "on0=true on2=false"));
    tw_pack *next = open_switches(3, 3, "false, true", RULE);
    assert_int_equal(tw_graph_reload(dry.graph, next), TW_RESULT_OK);
    assert_contains(take_messages(), RULE "' [fallback-setting]");
    tw_pack_close(dry.pack);
    dry.pack = next;
    assert_true(is_on(0) == is_on(1) && is_on(2));
    assert_int_equal(statistics_of(dry.graph).held_plans, 2);
    assert_ok(dry_frame());
}

// Twenty defaults are refused, which is far beyond a search of every setting. A rule ties one of
// them to an option that the device could run, and another ties two of them together.
static void many_defaults_give_way_at_once(void **state) {
    (void)state;
    use(open_switches(30, 10, "true, false", "on3 implies on12, on20 == on21"));
    fake.lacking_formats[0] = VK_FORMAT_R16G16B16A16_SFLOAT;
    const tw_adapter_desc adapter = fake_adapter();
    assert_ok(tw_pack_check_device(dry.pack, &adapter));
    assert_fails(tw_pack_check_options(dry.pack, &adapter, "on3=true"), TW_RESULT_MISSING_FORMAT,
                 "can't run here");
    dry.desc.options = "on5=false";
    assert_int_equal(dry_create(), TW_RESULT_OK);
    assert_contains(take_messages(), "[fallback-setting]");
    for (uint32_t i = 0; i < 30; i++)
        assert_int_equal(is_on(i), i < 10 && i != 3 && i != 5);
    assert_ok(dry_frame());
    assert_fails(tw_graph_set_options(dry.graph, "on0=false on17=true"), TW_RESULT_MISSING_FORMAT,
                 "the setting on17=true can't");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(a_rule_holds_for_whole_plans),
        DRY_TEST(a_rule_holds_for_pieces),
        DRY_TEST(carried_values_give_way_to_a_new_rule),
        DRY_TEST(many_defaults_give_way_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
