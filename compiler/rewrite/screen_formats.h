// The formats in which one image may be kept in another, and in the screen above all.
#ifndef TW_COMPILER_REWRITE_SCREEN_FORMATS_H
#define TW_COMPILER_REWRITE_SCREEN_FORMATS_H

#include "compiler/model/work.h"

// Whether `host` holds each colour channel of `guest` in the very same way. Any other precision
// would round differently, and a later pass may magnify that without bound.
bool tw_rounds_alike(const tw_format_info *guest, const tw_format_info *host);

// Makes the plan hold only for a screen of the planned format; or, unless the image that is kept
// in it is `pinned`, of that format with its channels in the other order.
void tw_count_on_screen(tw_work *work, const tw_format_info *planned, bool pinned);

// RGBA for BGRA, and the other way round: swapchains come in both. Undefined for other formats.
VkFormat tw_reordered_format(const tw_format_info *format);

#endif
