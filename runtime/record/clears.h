// For a pass that clears an attachment again.
#ifndef TW_RUNTIME_RECORD_CLEARS_H
#define TW_RUNTIME_RECORD_CLEARS_H

#include "runtime/record/recorder.h"

void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass);

bool tw_rt_clears_storage(const tw_packed *pack, const tw_packed_step *step);

// Clears the storage of the step's passes that run. Call it before the step begins.
void tw_rt_clear_storage(tw_rt_recorder *r, const tw_rt_step *step);

#endif
