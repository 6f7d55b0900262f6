// For a pass that clears an attachment again.
#ifndef TW_RUNTIME_RECORD_CLEARS_H
#define TW_RUNTIME_RECORD_CLEARS_H

#include "runtime/record/recorder.h"

void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass);

#endif
