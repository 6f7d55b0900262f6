// Plays a pack on a device through the runtime's public API, as a game would. The headless run and
// the window add only where the frames go.
#ifndef TW_TOOLS_RUN_PLAYER_H
#define TW_TOOLS_RUN_PLAYER_H

#include "tools/gpu/queues.h"
#include "tools/run/dump.h"
#include "tools/run/placeholders.h"
#include "tools/run/settings.h"
#include "tools/scene_file/scene_file.h"

#define TW_RUN_FRAMES_IN_FLIGHT 2

// Start with the first three fields.
typedef struct tw_player {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_run_settings *settings;

    tw_source pack_file; // its path, for messages
    tw_pack *pack;
    tw_arena tables_arena; // holds the placeholders' `tables`
    tw_gpu gpu;
    tw_gpu_queues queues;      // zeros without --async-queue
    tw_scene_file *scene_file; // NULL until a pack has use for a scene
    tw_graph *graph;
    tw_placeholders placeholders;
    tw_dump dump;
    bool is_live;   // its frames are shown as they come, and must not wait for loading
    uint32_t frame; // the next to be recorded
    tw_graph_statistics after_first_frame;

    // The built-in scene tries keywords that a pack need not have. Meanwhile the runtime's messages
    // are held back, and the last is reported only if the frame fails.
    bool improvising;
    tw_result held_result;
    const char *held_message;
} tw_player;

bool tw_run_headless(tw_player *player);
bool tw_run_in_window(tw_player *player);

// Reads what needs no device, and checks the settings against it.
bool tw_player_load(tw_player *player);

// The extent that was asked for the next frame, or the pack's, times the supersampling.
VkExtent2D tw_player_extent(const tw_player *player);

bool tw_player_open_device(tw_player *player, const char *const *extensions, uint32_t count);

// Creates the graph, or resizes it. The device must be idle.
bool tw_player_set_output(tw_player *player, const tw_output_desc *output);

// Moves to the pack's file as it now is. After a failure the old pack plays on.
bool tw_player_reload(tw_player *player);

// Records the next frame. The frame TW_RUN_FRAMES_IN_FLIGHT before it must have finished.
// `present` is null if the pack presents nothing. With --async-queue, `commands` gets only what
// precedes the frame: submit it, and then call tw_gpu_submit_frame.
bool tw_player_record(tw_player *player, VkCommandBuffer commands, VkImage present, double seconds);

void tw_player_print_statistics(const tw_player *player);

// Waits for the device, and destroys what is on it.
void tw_player_stop(tw_player *player);

// Closes the device and the pack. False if the validation layer ever spoke.
bool tw_player_close(tw_player *player);

#endif
