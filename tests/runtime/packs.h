// Packs of the frames in data/, and the messages that the runtime gives.
#ifndef TW_TESTS_RUNTIME_PACKS_H
#define TW_TESTS_RUNTIME_PACKS_H

#include "support/text.h"
#include "tests/runtime/heap.h"
#include "tests/testing.h"

#include <tilewright/tilewright.h>

// `tilewright compile ARGUMENTS`, run once for equal arguments. $DATA is the data folder.
tw_text compile_pack(const char *arguments);

// With `heap`'s allocator, and messages kept for the two assertions below.
tw_result try_open_pack(tw_text file, tw_pack **pack);
// data/FRAME.yaml.
tw_pack *open_pack(const char *frame, const char *platform);

// Fails, printing the messages, unless the call succeeded and there have been none.
#define assert_ok(call) check_ok(call, #call, __FILE__, __LINE__)
// Fails unless the call gave `wanted`, after a message that contains `text`. Forgets the messages.
#define assert_fails(call, wanted, text) check_fails(call, wanted, text, __FILE__, __LINE__)
void check_ok(tw_result result, const char *call, const char *file, int line);
void check_fails(tw_result result, tw_result wanted, const char *text, const char *file, int line);

// Every message since the last call, as lines of "text [result]".
const char *take_messages(void);

// The vertex input of data/paint.vert: positions at binding 0, and tints at binding 1.
extern const VkPipelineVertexInputStateCreateInfo paint_input;

tw_pipeline_desc paint_desc(const char *pass, const char *keywords);
tw_graph_statistics statistics_of(const tw_graph *graph);

#endif
