// Recording transfer commands.
#ifndef TW_RUNTIME_RECORD_TRANSFERS_H
#define TW_RUNTIME_RECORD_TRANSFERS_H

#include "runtime/record/recorder.h"

void tw_rt_record_fill(tw_rt_recorder *r, const tw_part *part, tw_packed_clear clear,
                       VkImageLayout layout);

// Fills a part whatever else is going on, and leaves it in `layout`.
void tw_rt_overwrite(tw_rt_recorder *r, const tw_part *part, tw_packed_clear value,
                     VkImageLayout layout);

void tw_rt_record_read_back(tw_rt_recorder *r, uint32_t index);
tw_result tw_rt_record_copy(tw_rt_recorder *r, const tw_packed_pass *pass);

// Gives a lasting buffer that has changed size its contents, and fills what it has gained.
void tw_rt_carry_buffer(tw_rt_recorder *r, uint32_t index);

#endif
