// An application with two queues, on the machine. Before each frame it uploads to a buffer that
// every pass reads, and after it, it reads all that it imports or is exported to it.
#ifndef TW_TESTS_QUEUES_GAME_H
#define TW_TESTS_QUEUES_GAME_H

#include "compiler/model/plan.h"
#include "tests/queues/driver.h"
#include "tests/runtime/packs.h"

typedef struct game_options {
    uint32_t async_family;
    tw_backend backend;
    uint32_t flags, frames_in_flight;
    uint64_t seed;
    bool one_queue;        // it gives the graph no `queues`
    uint32_t dropped_wait; // the submission whose wait it leaves out; or 0
} game_options;

typedef struct game_state {
    game_options options;
    const tw_program *program;
    tw_pack *pack;
    tw_graph *graph;
    const tw_frame_info *frame;
    VkImage screen;
    machine_object *uploaded;
    uint32_t fences[TW_MAX_FRAMES_IN_FLIGHT], frame_count;
    uint32_t async_passes; // recorded so far
} game_state;
extern game_state game;

// Replaces the pack.
void game_compile(const char *description, const char *platform, tw_schedule schedule,
                  bool in_pieces);
void game_start(game_options options);
void game_resize(VkExtent2D extent, bool rotated);
void game_begin_frame(void);
// With `as_one`, through tw_graph_record.
void game_frame(bool as_one);
// Gives the machine's fault, or NULL.
const char *game_stop(void);

// For cmocka.
int game_tear_down(void **state);

#endif
