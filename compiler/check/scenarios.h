// Scenarios: the ways in which a frame's gates can stand, and what the runtime records in each.
#ifndef TW_COMPILER_CHECK_SCENARIOS_H
#define TW_COMPILER_CHECK_SCENARIOS_H

#include "compiler/check/checker.h"

// Calls `prove` with the checker in each scenario, until one fails. It takes them all if they are
// few. Otherwise it takes, as far as its effort goes: the most and the least that can run, each
// gate shut alone, and the least in which one pass runs, and then in which two do.
void tw_each_scenario(tw_plan_checker *checker, void (*prove)(tw_plan_checker *));

// Puts the checker in the scenario in which all passes run, or as few as can.
void tw_enter_extreme_scenario(tw_plan_checker *checker, bool most);

bool tw_pass_runs(const tw_plan_checker *checker, const tw_pass *pass);

// How many mips one of the frame's resources has.
uint32_t tw_existing_mips(const tw_plan_checker *checker, uint32_t resource);

bool tw_fixup_is_due(const tw_plan_checker *checker, const tw_step *step, const tw_fixup *fixup);
bool tw_step_is_recorded(const tw_plan_checker *checker, const tw_step *step);
bool tw_command_is_left_out(const tw_plan_checker *checker, const tw_command *command);

// Whether it fills its part with a transfer, after the step's commands.
bool tw_fixup_transfers(const tw_plan_checker *checker, const tw_step *step, const tw_fixup *fixup);

// What an attachment's load op clears it to.
const tw_value *tw_recorded_clear(const tw_plan_checker *checker, const tw_step *step,
                                  uint32_t attachment);

#endif
