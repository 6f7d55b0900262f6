#include "compiler/rewrite/screen_formats.h"

#include <string.h>

bool tw_rounds_alike(const tw_format_info *guest, const tw_format_info *host) {
    return guest->channels && guest->encoding == host->encoding &&
           guest->channels <= host->channels && !memcmp(guest->bits, host->bits, guest->channels);
}

VkFormat tw_reordered_format(const tw_format_info *format) {
    for (const tw_format_info *other = tw_formats; other < tw_formats + tw_format_count; other++)
        if (other != format && format->bits[3] == 8 && other->channels == 4 &&
            tw_rounds_alike(format, other))
            return other->format;
    return VK_FORMAT_UNDEFINED;
}

void tw_count_on_screen(tw_work *work, const tw_format_info *planned, bool pinned) {
    const bool either_order = !pinned && (!work->screen_formats[0] || work->screen_formats[1]);
    work->screen_formats[0] = planned->format;
    work->screen_formats[1] = either_order ? tw_reordered_format(planned) : VK_FORMAT_UNDEFINED;
}
