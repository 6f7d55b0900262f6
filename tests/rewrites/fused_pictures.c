#include "tests/rewrites/fused_pictures.h"

#include "compiler/pieces/pieces.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

#define MOST_SHOTS 7

bool leave_alone(rig *playing, uint32_t shot) {
    (void)playing;
    return shot == 0;
}

static void assert_within_a_step(const uint32_t *found, const uint32_t *wanted, uint32_t shot) {
    bool varies = false;
    for (uint32_t i = 0; i < PIXELS; i++) {
        varies |= wanted[i] != wanted[0];
        for (uint32_t shift = 0; shift < 32; shift += 8)
            if (abs((int)(found[i] >> shift & 255) - (int)(wanted[i] >> shift & 255)) > 1)
                fail_msg("in frame %u, pixel %u is %08X, not %08X", shot, i, found[i], wanted[i]);
    }
    assert_true(varies);
}

enum { WHOLE, NAIVE, IN_PIECES, WAYS };

// A pack of pieces keeps only the fusions that its joiner makes.
static bool has_fusion(const tw_program *in_pieces) {
    return in_pieces->pieces[in_pieces->plan_count - 1].fusion;
}

const char *compare(const char *frame, rig_options options, const char *passes, steer *change) {
    const char *path = write_frame(frame);
    const uint32_t *pictures[WAYS][MOST_SHOTS] = {{0}};
    const char *fused = "";
    const bool on_desktop = !options.platform;
    options.platform = on_desktop ? "desktop" : options.platform;
    options.poison = true;
    for (int way = WHOLE; way < IN_PIECES || (way < WAYS && strchr(fused, '+')); way++) {
        options.schedule = way == NAIVE ? TW_SCHEDULE_NAIVE : TW_SCHEDULE_BEST;
        options.in_pieces = way == IN_PIECES;
        rig *playing = rig_start(path, &options, (VkExtent2D){WIDTH, HEIGHT});
        const tw_program *program = rig_program(playing);
        fused = way == WHOLE ? planned_passes(program->plans) : fused;
        const bool lacks_fusion = way == IN_PIECES && on_desktop && !has_fusion(program);
        for (uint32_t shot = 0; shot < MOST_SHOTS && change(playing, shot); shot++) {
            rig_record(playing);
            rig_finish(playing);
            pictures[way][shot] =
                tw_copy(test_arena(), rig_look(playing, "out"), sizeof(uint32_t[PIXELS]));
        }
        rig_stop(playing);
        if (passes)
            assert_string_equal(fused, passes);
        assert_false(lacks_fusion);
    }
    for (int way = WHOLE; way < WAYS; way++)
        for (uint32_t shot = 0; way != NAIVE && shot < MOST_SHOTS && pictures[way][shot]; shot++)
            assert_within_a_step(pictures[way][shot], pictures[NAIVE][shot], shot);
    return fused;
}

void assert_ok(tw_result result) {
    assert_int_equal(result, TW_RESULT_OK);
}

tw_result push_numbers(void *unused, const tw_pass_context *context) {
    (void)unused;
    const tw_pipeline_info *pipeline = context->pipeline;
    uint64_t seed = context->pass->id + context->frame->number;
    float numbers[32];
    for (size_t i = 0; i < TW_COUNT(numbers); i++)
        numbers[i] = (float)(64 + test_random(&seed, 192)) / 256;
    if (pipeline->push_constant_bytes)
        vkCmdPushConstants(context->commands, pipeline->layout, pipeline->push_constant_stages, 0,
                           pipeline->push_constant_bytes, numbers);
    return TW_RESULT_OK;
}
