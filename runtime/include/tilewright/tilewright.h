// Tilewright's runtime: loads a pack and records its frame into your command buffers.
//
// It owns no instance, device, queue or global, never submits or waits, and never aborts.
//
//     tw_pack_open(&(tw_pack_desc){sizeof(tw_pack_desc), .data = bytes, .size = size}, &pack);
//     tw_pack_prepare_device(pack, &adapter, &device_info, &additions);   // then vkCreateDevice
//     tw_graph_create(&(tw_graph_desc){sizeof(tw_graph_desc), .pack = pack, ...}, &graph);
//     tw_graph_add_pipeline(graph, &material, &id);       // for the passes that you record
//
//     // In each frame, once frame N - frames_in_flight has finished on the GPU:
//     tw_graph_begin_frame(graph, NULL);
//     tw_graph_bind_present(graph, swapchain_image);
//     tw_graph_record(graph, command_buffer);             // calls you back for your passes
//
//     tw_graph_destroy(graph);                            // once the device is idle
//     tw_pack_close(pack);
//
// | header     | holds                                                                  |
// |------------|------------------------------------------------------------------------|
// | base.h     | results, messages and ids                                              |
// | pack.h     | opening a pack, what it contains and what it needs of a device         |
// | graph.h    | a pack on a device: creating, resizing, reloading, options and imports |
// | pipeline.h | shader variants, pipelines and usage files                             |
// | record.h   | frames, pass callbacks, constants, read-back and timestamps            |
// | queues.h   | submissions, for a second queue                                        |
//
// Structs. One that you fill starts with `struct_size`: set it to the struct's sizeof, and leave at
// zero what you don't need, since zero is always the default. One that the runtime hands you by
// pointer is the runtime's. Both kinds grow only at the end, so a program keeps working with every
// later release. tw_keyword_choice, tw_constants and tw_device_additions never change. Enumerations
// may gain values: take any result but TW_RESULT_OK as a failure.
//
// Failure. A function that can fail returns a tw_result, and first tells the message callback the
// cause. Unless it says otherwise, a call that fails changes nothing.
//
// Ownership. What you pass by pointer is needed only during the call, unless a field says so.
//
// Threads. A pack never changes, so any thread may use it. Graphs share nothing. A graph's
// functions are of three kinds:
//
// - Unmarked ones steer the graph. Call one at a time, never from a callback, and not while a
//   "concurrent" one runs.
// - "Concurrent" ones may run on any threads at once, and in callbacks.
// - "Background" ones may also overlap the unmarked ones, so a loading thread can compile while
//   frames go on. They may not overlap a call that builds the graph anew: tw_graph_reload,
//   tw_graph_resize to another format, and tw_graph_destroy.
//
// Queues. Submit a graph's frames to one queue, in order, and each frame's steps in order. queues.h
// says how to use a second.
#ifndef TILEWRIGHT_TILEWRIGHT_H
#define TILEWRIGHT_TILEWRIGHT_H

#include "base.h"
#include "graph.h"
#include "pack.h"
#include "pipeline.h"
#include "queues.h"
#include "record.h"

#endif
