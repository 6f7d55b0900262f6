// Adding, replacing and removing passes, and what the checker makes of the result.
#include "compiler/check/check.h"
#include "compiler/choose_schedule.h"
#include "compiler/model/edit.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"
#include "tests/compiler/plans.h"

#define CHAIN                                                             \
    "resources: {out: {import: present}, hdr: {}, lut: {size: [8, 8]}}\n" \
    "passes:\n"                                                           \
    "  - {name: bake, color: [lut]}\n"                                    \
    "  - {name: scene, color: [hdr]}\n"                                   \
    "  - {name: tonemap, sample: [lut, hdr], color: [out], covers: true}\n"
enum { BAKE, SCENE, TONEMAP };

static tw_program program;

// The work as the rewrites get it.
static tw_work *prepared(const char *text) {
    program = *try_compile("mali-g76", TW_SCHEDULE_BEST, text);
    tw_work *work = TW_NEW(test_arena(), tw_work, 1);
    *work = (tw_work){test_arena(), &reported, program.description->platform,
                      program.description->frames.items};
    tw_lower(work);
    tw_inherit_sizes(work);
    tw_check_passes(work);
    tw_redirect_reads(work);
    tw_choose_formats(work);
    tw_scan_passes(work);
    tw_cull(work);
    return work;
}

static const tw_plan *planned(tw_work *work) {
    tw_apply_pass_edits(work);
    tw_drop_unused_resources(work);
    tw_trace_dataflow(work);
    tw_sizing sizing = {{2400, 1080}};
    tw_draft draft = tw_choose_schedule(test_arena(), work, &sizing, TW_SCHEDULE_DECLARED);
    tw_share_objects(&draft, 1);
    tw_build_subpasses(&draft);
    for (tw_store_support support = TW_AS_PLANNED; support <= TW_WITHOUT_STORE_NONE; support++) {
        tw_add_dependencies(&draft, support);
        tw_place_barriers(&draft, support);
    }
    return tw_copy(test_arena(), &draft.plan, sizeof draft.plan);
}

// Gives the line that the fault is reported at.
static uint32_t refused(const tw_plan *plan, const char *text) {
    assert_false(tw_check_plan(&reported, &program, plan));
    const tw_diagnostic *fault = assert_reported(&reported, "plan-contents");
    assert_contains(fault->text, text);
    return fault->line;
}

static uint32_t written_line(const tw_work *work, uint32_t pass) {
    return work->written->passes.items[pass].at.line;
}

// Has use `use` of a node go through a copy that is made just before it.
static void add_copy(tw_work *work, const char *name, uint32_t node, uint32_t use) {
    tw_new_use from = tw_new_pass_from(work, node).uses.items[use], to = from;
    from.use.kind = TW_USE_COPY_FROM;
    to.use.kind = TW_USE_COPY_TO;
    to.use.at = (tw_location){0};
    to.part.resource = tw_add_resource(work, from.part.resource, name, TW_ROLE_TEMPORARY);
    tw_new_pass copy = {{name, .kind = TW_PASS_COPY, .action = TW_ACTION_COPY}};
    *TW_PUSH(test_arena(), &copy.uses) = to;
    *TW_PUSH(test_arena(), &copy.uses) = from;
    tw_add_pass(work, node, work->nodes.items[node].pass, &copy);
    work->nodes.items[node].accesses.items[use].use.part = to.part;
}

static void added_passes_run_where_they_are_put_and_have_their_origins_line(void **state) {
    (void)state;
    tw_work *work = prepared(CHAIN);
    add_copy(work, "first", TONEMAP, 1);
    add_copy(work, "second", TONEMAP, 2);
    add_copy(work, "third", TONEMAP, 1);
    const tw_plan *plan = planned(work);
    assert_string_equal(steps_of(plan), "bake | scene | first | second | third | tonemap");
    const tw_plan_pass *added = step_with(plan, "second")->passes.items;
    assert_true(tw_is_added(plan, added));
    assert_int_equal(added->declared->at.line, written_line(work, TONEMAP));
    assert_int_equal(added->uses.items[1].declared->at.line, written_line(work, TONEMAP));
    assert_int_equal(resource_named(plan, "hdr.second")->declared,
                     resource_named(plan, "hdr")->declared);
    assert_int_equal(plan->written->passes.count, 3);
    assert_true(tw_check_plan(&reported, &program, plan));
}

static void passes_may_be_added_in_any_order_and_at_either_end(void **state) {
    (void)state;
    tw_work *work = prepared(CHAIN);
    tw_new_pass again = tw_new_pass_from(work, BAKE);
    again.pass.name = "last";
    tw_add_pass(work, work->nodes.count, work->nodes.items[SCENE].pass, &again);
    again.pass.name = "first";
    tw_add_pass(work, 0, work->nodes.items[BAKE].pass, &again);
    const tw_plan *plan = planned(work);
    assert_string_equal(steps_of(plan), "first bake | scene | tonemap | last");
    assert_int_equal(refused(plan, "it was added"), written_line(work, SCENE));
}

static void a_replaced_pass_is_planned_as_if_it_were_written_so(void **state) {
    (void)state;
    uint64_t wanted =
        plan_for("mali-g76",
                 "resources: {out: {import: present}, hdr: {}, lut: {size: [8, 8]}}\n"
                 "passes:\n"
                 "  - {name: bake, color: [lut]}\n"
                 "  - {name: scene, color: [hdr]}\n"
                 "  - {name: tonemap, read: hdr, sample: lut, color: out, covers: true}\n")
            ->traffic_bytes;
    tw_work *work = prepared(CHAIN);
    tw_new_pass reading = tw_new_pass_from(work, TONEMAP);
    reading.uses.items[2].use.kind = TW_USE_READ;
    reading.pass.at = (tw_location){0};
    tw_replace_pass(work, TONEMAP, &reading);
    const tw_plan *plan = planned(work);
    assert_string_equal(steps_of(plan), "bake | scene tonemap");
    assert_int_equal(plan->traffic_bytes, wanted);
    assert_true(resource_named(plan, "hdr")->transient);
    assert_false(resource_named(plan, "hdr")->by_uv);
    assert_string_equal(plan->frame->passes.items[TONEMAP].uses.items[1].name, "hdr");
    assert_int_equal(plan->written->passes.items[TONEMAP].uses.items[2].kind, TW_USE_SAMPLE);
    assert_int_equal(refused(plan, "it was replaced"), written_line(work, TONEMAP));
}

static void a_replaced_pass_keeps_its_resolves(void **state) {
    (void)state;
    tw_work *work =
        prepared("resources: {out: {import: present}, a: {samples: 4}, b: {samples: 4}}\n"
                 "passes: [{name: scene, color: [a, b]}, {name: post, sample: b, color: out}]\n");
    tw_new_pass fewer = tw_new_pass_from(work, 0);
    fewer.uses.items[0] = fewer.uses.items[--fewer.uses.count];
    tw_replace_pass(work, 0, &fewer);
    const tw_plan *plan = planned(work);
    const tw_step *step = step_with(plan, "scene");
    assert_int_equal(step->subpasses.items[0].color_count, 1);
    assert_ptr_equal(&step->attachments.items[step->subpasses.items[0].resolves[0].attachment],
                     attachment_in(plan, "scene", "b.resolved"));
}

static void a_replaced_pass_still_clears_the_target_of_a_removed_copy(void **state) {
    (void)state;
    tw_work *work = prepared(
        "resources: {kept: {import: keep}, image: {}}\n"
        "passes: [{name: draw, color: image}, {name: blit, copy: {from: image, to: kept}}]\n");
    tw_remove_copies(work);
    tw_new_pass same = tw_new_pass_from(work, 0);
    tw_replace_pass(work, 0, &same);
    assert_int_equal(attachment_in(planned(work), "draw", "kept")->load, TW_LOAD_CLEAR);
}

static void a_replaced_dispatch_covers_its_new_resource(void **state) {
    (void)state;
    tw_work *work =
        prepared("resources: {a: {size: [8, 8], export: true}, b: {size: [32, 8], export: true}}\n"
                 "passes: [{name: fill, compute: fill.comp, storage_write: [a, b]}]\n");
    tw_new_pass wider = tw_new_pass_from(work, 0);
    wider.pass.dispatch.resource = wider.uses.items[1].use.resource;
    tw_replace_pass(work, 0, &wider);
    assert_int_equal(step_with(planned(work), "fill")->passes.items[0].dispatch_size.pixels[0], 32);
}

static void a_removed_pass_is_listed_and_the_checker_misses_its_work(void **state) {
    (void)state;
    tw_work *work = prepared(CHAIN);
    tw_remove_pass(work, BAKE, false, "a test");
    assert_string_equal(work->nodes.items[SCENE].pass->name, "scene");
    const tw_plan *plan = planned(work);
    assert_string_equal(steps_of(plan), "scene | tonemap");
    assert_int_equal(plan->culled.count, 1);
    assert_int_equal(plan->frame->passes.items[plan->culled.items[0].index].at.line,
                     written_line(work, BAKE));
    refused(plan, "should hold what 'bake' wrote");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_passes_run_where_they_are_put_and_have_their_origins_line),
        cmocka_unit_test(passes_may_be_added_in_any_order_and_at_either_end),
        cmocka_unit_test(a_replaced_pass_is_planned_as_if_it_were_written_so),
        cmocka_unit_test(a_replaced_pass_keeps_its_resolves),
        cmocka_unit_test(a_replaced_pass_still_clears_the_target_of_a_removed_copy),
        cmocka_unit_test(a_replaced_dispatch_covers_its_new_resource),
        cmocka_unit_test(a_removed_pass_is_listed_and_the_checker_misses_its_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
