// Small damages to plans must be caught. The plans are those of the reference
// frames and of random ones; each damage is made alone, and then undone.
#include "compiler/check/check.h"
#include "compiler/compile.h"
#include "compiler/plan/scopes.h"
#include "graph/read/read.h"
#include "tests/compiler/random_frame.h"
#include "tests/pixels/recipe.h"
#include "tests/testing.h"

#include <string.h>

typedef struct victim {
    const char *name;
    tw_program *program;
    tw_plan *plan;
    bool lean; // a reference frame: nothing that it draws goes unused
} victim;

static const char *const platforms[] = {"mali-g76", "mali-g71", "desktop", "android"};
static TW_LIST(victim) victims;
static uint32_t tried, missed;

// Whether the damage at hand may leave the plan sound, by taking away what it had to spare.
static bool may_be_harmless;

static tw_program *compile(const char *yaml, const char *platform_name, tw_schedule schedule) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_source *source = TW_NEW(test_arena(), tw_source, 1);
    *source = (tw_source){"frame.yaml", yaml, strlen(yaml)};
    const tw_platform *platform = tw_platform_load(test_arena(), &diagnostics, platform_name);
    const tw_description *description =
        tw_description_read(test_arena(), &diagnostics, source, platform);
    tw_program *program = description ? tw_compile(test_arena(), &diagnostics, description,
                                                   &(tw_compile_options){schedule})
                                      : NULL;
    if (!program)
        fputs(yaml, stderr);
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
    return program;
}

static void add_victims(const char *name, const char *yaml, uint32_t variety, bool lean) {
    const char *platform = platforms[variety % TW_COUNT(platforms)];
    tw_program *program = compile(yaml, platform, TW_SCHEDULE_BEST);
    for (uint32_t i = 0; i < program->description->frames.count; i++)
        *TW_PUSH(test_arena(), &victims) =
            (victim){tw_format(test_arena(), "%s on %s, plan %u", name, platform, i), program,
                     &program->plans[i], lean && i == 0};
}

static int gather_victims(void **state) {
    (void)state;
    static const char *const frames[] = {"small_deferred", "scaled_forward", "reflective_water",
                                         "large_deferred"};
    tw_arena *arena = test_arena();
    for (uint32_t i = 0; i < 2 * TW_COUNT(frames); i++) {
        const char *path = tw_format(arena, TW_SOURCE_DIR "/tests/frames/%s.yaml", frames[i / 2]);
        add_victims(frames[i / 2], test_read(path, NULL), i % 2, true);
    }
    test_seeds seeds = test_seed_range(40);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        random_frame frame = random_frame_generate(arena, seed, 10);
        add_victims(tw_format(arena, "frame %u", seed), random_frame_yaml(arena, &frame), seed,
                    false);
        add_victims(tw_format(arena, "recipe %u", seed),
                    recipe_yaml(arena, recipe_generate(arena, seed, false)), seed, false);
    }
    return 0;
}

// Checks the plan as it is now. `id` is the report that it should get, or NULL for any.
static void expect_caught(const victim *on, const char *id, const char *damage, uint32_t step,
                          uint32_t resource) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    bool passed = tw_check_plan(&diagnostics, on->program, on->plan);
    bool caught = !passed && (!id || tw_diagnostics_find(&diagnostics, id));
    tw_diagnostics_free(&diagnostics);
    tried++;
    missed += !caught;
    if (!caught && !may_be_harmless)
        fail_msg("missed in %s, step %u: %s (%s)", on->name, step, damage,
                 resource == TW_NONE ? "" : on->plan->resources.items[resource].name);
}

#define TRY(field, value, ...)                 \
    do {                                       \
        char saved[sizeof(field)];             \
        memcpy(saved, &(field), sizeof saved); \
        (field) = (value);                     \
        expect_caught(__VA_ARGS__);            \
        memcpy(&(field), saved, sizeof saved); \
    } while (0)

static void damage_each_step(void (*damage)(const victim *, uint32_t)) {
    tried = missed = 0;
    may_be_harmless = false;
    for (const victim *on = victims.items; on < victims.items + victims.count; on++)
        for (uint32_t step = 0; step < on->plan->steps.count; step++)
            damage(on, step);
    print_message("caught %u of %u\n", tried - missed, tried);
    assert_true(missed < tried / 5);
}

// What rests between frames is waited for at the end of one frame and again in the next.
static bool rests(const victim *on, const tw_command *command) {
    const tw_plan_resource *resource = &on->plan->resources.items[command->part.resource];
    tw_role role = resource->role;
    bool was_read_back = resource->exported == TW_EXPORT_HOST &&
                         command->after.stages == VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    return command->kind == TW_COMMAND_BARRIER &&
           (role == TW_ROLE_PERSISTENT || role == TW_ROLE_HISTORY || role == TW_ROLE_PREVIOUS ||
            role == TW_ROLE_CONSTANT || was_read_back);
}

static void drop_from(const victim *on, tw_commands *commands, uint32_t step) {
    tw_commands whole = *commands;
    for (uint32_t i = 0; i < whole.count; i++) {
        tw_commands rest = {0};
        for (uint32_t kept = 0; kept < whole.count; kept++)
            if (kept != i)
                *TW_PUSH(test_arena(), &rest) = whole.items[kept];
        const tw_command *dropped = &whole.items[i];
        may_be_harmless = rests(on, dropped) && (dropped->old_layout == dropped->new_layout ||
                                                 dropped->old_layout == VK_IMAGE_LAYOUT_UNDEFINED);
        TRY(*commands, rest, on, NULL, "a command dropped", step, dropped->part.resource);
    }
}

static void drop_commands(const victim *on, uint32_t step) {
    for (int support = 0; support < 2; support++) {
        drop_from(on, &on->plan->steps.items[step].synchronization[support].commands, step);
        if (step == 0)
            drop_from(on, &on->plan->end[support], on->plan->steps.count);
    }
}

static void a_dropped_command_is_caught(void **state) {
    (void)state;
    damage_each_step(drop_commands);
}

static void weaken_barriers(const victim *on, uint32_t step) {
    tw_commands *commands = &on->plan->steps.items[step].synchronization[1].commands;
    for (tw_command *it = commands->items; it < commands->items + commands->count; it++) {
        uint32_t resource = it->part.resource;
        if (it->kind != TW_COMMAND_BARRIER)
            continue;
        may_be_harmless = rests(on, it);
        TRY(it->after.stages, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, on, "plan-hazard",
            "nothing held back", step, resource);
        // A subpass dependency can make it visible instead, and a write after reads sees nothing.
        may_be_harmless |= on->plan->steps.items[step].subpasses.count > 1 ||
                           (!(it->before.access & TW_WRITE_ACCESS) &&
                            it->old_layout == it->new_layout && !it->acquires);
        if (it->after.access)
            TRY(it->after.access, 0, on, "plan-hazard", "nothing made visible", step, resource);
        may_be_harmless = rests(on, it);
        if (it->acquires)
            TRY(it->acquires, false, on, "plan-hazard", "memory not acquired", step, resource);
        if (it->acquires || on->plan->resources.items[resource].role == TW_ROLE_PRESENT)
            continue;
        if (it->before.stages)
            TRY(it->before.stages, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, on, "plan-hazard",
                "nothing waited for", step, resource);
        // An earlier barrier can have made it available, if this one only widens who sees it.
        may_be_harmless |=
            it->old_layout == it->new_layout && !(it->after.access & it->before.access);
        if (it->before.access & TW_WRITE_ACCESS)
            TRY(it->before.access, 0, on, "plan-hazard", "nothing made available", step, resource);
    }
}

static void a_weakened_barrier_is_caught(void **state) {
    (void)state;
    damage_each_step(weaken_barriers);
}

static void change_layouts(const victim *on, uint32_t step) {
    tw_commands *commands = &on->plan->steps.items[step].synchronization[0].commands;
    for (tw_command *it = commands->items; it < commands->items + commands->count; it++) {
        uint32_t resource = it->part.resource;
        if (it->kind != TW_COMMAND_BARRIER || on->plan->resources.items[resource].buffer_bytes)
            continue;
        TRY(it->new_layout, VK_IMAGE_LAYOUT_PREINITIALIZED, on, NULL, "new layout", step, resource);
        TRY(it->old_layout, VK_IMAGE_LAYOUT_PREINITIALIZED, on, "plan-layout", "old layout", step,
            resource);
    }
}

static void a_wrong_layout_is_caught(void **state) {
    (void)state;
    damage_each_step(change_layouts);
}

static void weaken_dependencies(const victim *on, uint32_t index) {
    tw_step *step = &on->plan->steps.items[index];
    tw_synchronization *sync = &step->synchronization[1];
    for (uint32_t i = 0; i < sync->dependencies.count; i++) {
        tw_dependency *it = &sync->dependencies.items[i];
        // A chain through other subpasses may do the same.
        may_be_harmless =
            it->to > it->from + 1 || (step->subpasses.count > 2 && !it->before.access);
        TRY(it->before.stages, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, on, "plan-hazard",
            "a dependency that waits for nothing", index, TW_NONE);
    }
    may_be_harmless = false;
    for (uint32_t s = 0; s < step->subpasses.count; s++)
        if (sync->closing && sync->closing[s].before.stages)
            TRY(sync->closing[s].before.stages, 0, on, "plan-hazard", "no closing subpass", index,
                TW_NONE);
}

static void a_weakened_dependency_is_caught(void **state) {
    (void)state;
    damage_each_step(weaken_dependencies);
}

static void flip_operations(const victim *on, uint32_t index) {
    tw_step *step = &on->plan->steps.items[index];
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        tw_attachment *it = &step->attachments.items[a];
        uint32_t resource = it->part.resource;
        may_be_harmless = !on->lean;
        if (it->store == TW_STORE_STORE)
            TRY(it->store, TW_STORE_DONT_CARE, on, "plan-contents", "not stored", index, resource);
        if (it->load == TW_LOAD_LOAD)
            TRY(it->load, TW_LOAD_DONT_CARE, on, NULL, "not loaded", index, resource);
        if (it->load == TW_LOAD_CLEAR)
            TRY(it->clear.channels[0], -1, on, "plan-contents", "a wrong clear", index, resource);
        may_be_harmless = false;
        if (on->plan->resources.items[resource].transient)
            TRY(it->store, TW_STORE_STORE, on, "plan-memory", "transient stored", index, resource);
    }
    may_be_harmless = !on->lean;
    for (uint32_t s = 0; s < step->subpasses.count; s++)
        if (step->subpasses.items[s].preserved.count)
            TRY(step->subpasses.items[s].preserved.count, 0, on, "plan-contents", "not preserved",
                index, TW_NONE);
}

static void a_wrong_load_or_store_is_caught(void **state) {
    (void)state;
    damage_each_step(flip_operations);
}

static bool feeds(const tw_step *earlier, const tw_step *later) {
    const tw_plan_pass *reader = &later->passes.items[0];
    for (uint32_t a = 0; a < earlier->attachments.count; a++)
        for (uint32_t u = 0; u < reader->uses.count; u++)
            if (earlier->attachments.items[a].load != TW_LOAD_LOAD &&
                reader->uses.items[u].kind == TW_USE_SAMPLE &&
                !memcmp(&earlier->attachments.items[a].part, &reader->uses.items[u].part,
                        sizeof(tw_part)))
                return true;
    return false;
}

static void swap_steps(const victim *on, uint32_t index) {
    tw_step *pair = &on->plan->steps.items[index];
    if (index + 1 == on->plan->steps.count || !feeds(&pair[0], &pair[1]))
        return;
    tw_step first = pair[0], second = pair[1];
    pair[0] = second;
    TRY(pair[1], first, on, NULL, "a reader before its writer", index, TW_NONE);
    pair[0] = first;
}

static void swapped_steps_are_caught(void **state) {
    (void)state;
    damage_each_step(swap_steps);
}

static bool lives_in_heap(const tw_plan_resource *resource, uint32_t step) {
    return resource->role == TW_ROLE_TEMPORARY && !resource->transient &&
           resource->first_step <= step && step <= resource->last_step;
}

static void misplace_memory(const victim *on, uint32_t step) {
    tw_plan_resource *all = on->plan->resources.items;
    for (uint32_t r = 0; r < on->plan->resources.count; r++) {
        if (!lives_in_heap(&all[r], step) || all[r].first_step != step)
            continue;
        TRY(all[r].first_step, step + 1, on, "plan-memory", "born late", step, r);
        TRY(all[r].transient, true, on, "plan-memory", "called transient", step, r);
        TRY(all[r].release, (tw_scope){0}, on, "plan-hazard", "released early", step, r);
        for (uint32_t other = 0; other < on->plan->resources.count; other++)
            if (other != r && lives_in_heap(&all[other], step))
                TRY(all[r].offset, all[other].offset + all[other].bytes - 1, on, "plan-memory",
                    "overlaps by a byte", step, r);
    }
}

static void misplaced_memory_is_caught(void **state) {
    (void)state;
    damage_each_step(misplace_memory);
}

// The rules are tightened under the plan, which is the same as a plan that breaks them.
static void tighten_rules(const victim *on, uint32_t index) {
    const tw_step *step = &on->plan->steps.items[index];
    tw_platform *platform = (tw_platform *)on->program->description->platform;
    tw_pass *pass = (tw_pass *)step->passes.items[0].declared;
    if (step->passes.count == 1)
        return;
    tw_pass *written = &on->plan->written->passes.items[step->passes.items[0].index];
    TRY(pass->never_merge, true, on, "plan-contents", "not the pass written", index, TW_NONE);
    written->never_merge = true;
    TRY(pass->never_merge, true, on, "plan-merging", "merged in spite of itself", index, TW_NONE);
    written->never_merge = false;
    if (step->tile_bits)
        TRY(platform->tile_bits, step->tile_bits - 1, on, "plan-merging", "over the tile's bits",
            index, TW_NONE);
}

static void shrink_tile(const victim *on, uint32_t index) {
    tw_step *step = &on->plan->steps.items[index];
    tw_platform *platform = (tw_platform *)on->program->description->platform;
    if (step->passes.count > 1 && step->tile_bits && platform->tile_bits)
        TRY(platform->tile_buffer_bytes, 2047 * step->samples, on, "plan-merging",
            "over the whole tile", index, TW_NONE);
    if (step->tiling != TW_TILING_ON_TILE)
        return;
    TRY(platform->gmem.bytes, step->bins.extent[0] * step->bins.extent[1] - 1, on, "plan-merging",
        "bins larger than GMEM", index, TW_NONE);
    TRY(step->bins.count[0], step->bins.count[0] - 1, on, "plan-merging", "too few bins", index,
        TW_NONE);
    if (step->passes.count > 1)
        TRY(step->tiling, TW_TILING_NO_ROOM, on, "plan-merging", "merged out of GMEM", index,
            TW_NONE);
    tw_synchronization *waits = &step->synchronization[TW_WITHOUT_STORE_NONE];
    if (waits->dependencies.count && !platform->store_op_none) {
        tw_scope *before = &waits->dependencies.items[0].before;
        TRY(before->stages, before->stages | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, on,
            "plan-merging", "a dependency on vertices", index, TW_NONE);
    }
}

static void a_wrong_merge_is_caught(void **state) {
    (void)state;
    damage_each_step(shrink_tile);
    damage_each_step(tighten_rules);
}

static void sound_plans_pass(void **state) {
    (void)state;
    test_seeds seeds = test_seed_range(500);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const char *yaml = recipe_yaml(test_arena(), recipe_generate(test_arena(), seed, false));
        assert_non_null(compile(yaml, platforms[seed % TW_COUNT(platforms)], seed % 3));
    }
    for (const victim *on = victims.items; on < victims.items + victims.count; on++) {
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        assert_true(tw_check_plan(&diagnostics, on->program, on->plan));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_command_is_caught),
        cmocka_unit_test(a_weakened_barrier_is_caught),
        cmocka_unit_test(a_wrong_layout_is_caught),
        cmocka_unit_test(a_weakened_dependency_is_caught),
        cmocka_unit_test(a_wrong_load_or_store_is_caught),
        cmocka_unit_test(swapped_steps_are_caught),
        cmocka_unit_test(misplaced_memory_is_caught),
        cmocka_unit_test(a_wrong_merge_is_caught),
        cmocka_unit_test(sound_plans_pass),
    };
    return cmocka_run_group_tests(tests, gather_victims, NULL);
}
