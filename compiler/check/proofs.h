// The checker's proofs, a file each. Each may rely on those above it.
#ifndef TW_COMPILER_CHECK_PROOFS_H
#define TW_COMPILER_CHECK_PROOFS_H

#include "compiler/check/checker.h"

void tw_check_changes(tw_plan_checker *checker);
void tw_check_structure(tw_plan_checker *checker);
void tw_check_merging(tw_plan_checker *checker);
void tw_check_widened_passes(tw_plan_checker *checker);
void tw_check_rate_maps(tw_plan_checker *checker);
void tw_check_memory(tw_plan_checker *checker);
void tw_check_gates(tw_plan_checker *checker);
void tw_check_contents(tw_plan_checker *checker);
void tw_check_slots(tw_plan_checker *checker);
void tw_check_stand_in(tw_plan_checker *checker, const tw_program *program);
void tw_check_areas(tw_plan_checker *checker);
void tw_check_hazards(tw_plan_checker *checker, tw_store_support support);
void tw_check_queues(tw_plan_checker *checker, tw_store_support support);
void tw_check_tiles(tw_plan_checker *checker);
void tw_check_own_pixels(tw_plan_checker *checker);

// At every output extent and dynamic scale.
bool tw_sizes_agree(const tw_plan_checker *checker, tw_part a, tw_part b);

#endif
