// A fused pass does what its members would have done one after another.
#ifndef TW_COMPILER_CHECK_FUSIONS_H
#define TW_COMPILER_CHECK_FUSIONS_H

#include "compiler/check/meaning.h"

// Whether the frame's pass stands for several, which tw_check_fusions then answers for.
bool tw_is_fused_pass(const tw_plan *plan, uint32_t index);

// What holds in every frame: the members may be joined, and the fused pass has just their uses.
void tw_check_fusions(tw_plan_checker *checker);

// Whether the use of a fused compute pass loads only after one of its members has stored to that
// image. tw_fuse_meaning answers for what it finds.
bool tw_loads_own_stores(const tw_plan_pass *pass, uint32_t use);

// Proves that what one member hands another is what the written order gives it. Then has `meaning`
// speak of the fused passes in place of their members.
void tw_fuse_meaning(tw_plan_checker *checker, tw_meaning *meaning);

#endif
