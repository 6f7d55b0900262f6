// Random frames from three generators, each audited on an Adreno that it was planned for.
#include "tests/compiler/random_frame.h"
#include "tests/pixels/recipe.h"
#include "tests/tools/audit/auditing.h"
#include "tests/tools/audit/depth_frame.h"

#include <stdio.h>

// Tries every seed, so that one run shows all that fail.
static void audit_seeds(const char *(*write_frame)(uint32_t seed), uint32_t usual) {
    static const struct {
        const char *flags;
        uint32_t model;
    } setups[] = {
        {"-p adreno-640", 640}, {"-p adreno-750", 750}, {"-p android", 640},
        {"-p android", 750},    {"-p android", 618},    {"-p adreno-750 --schedule declared", 750},
        {"-p android", 660},    {"-p android", 830},    {"-p adreno-640 --schedule naive", 640},
        {"-p android", 650},    {"-p android", 730},
    };
    uint32_t faults = 0;
    test_seeds seeds = test_seed_range(usual);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const char *flags = setups[seed % TW_COUNT(setups)].flags, *yaml = write_frame(seed);
        uint32_t model = setups[seed % TW_COUNT(setups)].model;
        test_write("frame.yaml", yaml);
        compile_frame("frame.yaml", flags);
        audited result = audit_frame("frame.yaml", flags, "", model);
        if (result.fault)
            printf("seed %u, %s on the %u: %s\n%s\n", seed, flags, model, result.fault, yaml);
        faults += result.fault != NULL;
        free_audited(&result);
    }
    assert_int_equal(faults, 0);
}

static const char *write_depth_frame(uint32_t seed) {
    return depth_frame_yaml(test_arena(), seed);
}

static void frames_of_every_depth_state_are_as_planned(void **state) {
    (void)state;
    write_shaders();
    audit_seeds(write_depth_frame, 132);
}

static const char *write_callback_frame(uint32_t seed) {
    random_frame frame = random_frame_generate(test_arena(), seed, 4 + seed % 13);
    return random_frame_yaml(test_arena(), &frame);
}

static void long_frames_of_callbacks_are_as_planned(void **state) {
    (void)state;
    audit_seeds(write_callback_frame, 88);
}

static const char *write_recipe_frame(uint32_t seed) {
    tw_arena *arena = test_arena();
    const recipe *frame = recipe_generate(arena, seed, false);
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].kind != TW_PASS_COPY)
            test_write(recipe_shader_name(arena, frame, i), recipe_shader(arena, frame, i));
    return recipe_yaml(arena, frame);
}

static void frames_of_every_kind_of_resource_are_as_planned(void **state) {
    (void)state;
    audit_seeds(write_recipe_frame, 22);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_every_depth_state_are_as_planned),
        cmocka_unit_test(long_frames_of_callbacks_are_as_planned),
        cmocka_unit_test(frames_of_every_kind_of_resource_are_as_planned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
