// What goes before a frame's first step.
#ifndef TW_RUNTIME_RECORD_PROLOGUE_H
#define TW_RUNTIME_RECORD_PROLOGUE_H

#include "runtime/record/recorder.h"

tw_result tw_rt_record_prologue(tw_rt_recorder *r);

#endif
