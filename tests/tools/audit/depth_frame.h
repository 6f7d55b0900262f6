// Seeded random frames that dwell on what decides early depth and compression: every depth and
// stencil state, shaders with each habit of write_shaders, sweeps, callbacks, copies, formats,
// multisampling and resolves, layers, mips and storage.
#ifndef TW_TESTS_AUDIT_DEPTH_FRAME_H
#define TW_TESTS_AUDIT_DEPTH_FRAME_H

#include "support/arena.h"

const char *depth_frame_yaml(tw_arena *arena, uint64_t seed);

#endif
