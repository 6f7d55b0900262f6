// Reads the values of `run --size`, and finds the one in force.
#include "tools/run/sizes.h"

#include "support/any_case.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// 0 if there is none, or it is too large.
static uint32_t take_number(const char **text) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return 0;
    unsigned long long number = strtoull(*text, &end, 10);
    *text = end;
    return number <= UINT32_MAX ? (uint32_t)number : 0;
}

bool tw_parse_run_size(const char *text, tw_run_size *size) {
    static const char *const units[] = {"", "KiB", "MiB", "GiB"};
    uint32_t numbers[3] = {take_number(&text), 1, 1}, count = 1;
    for (; count < TW_COUNT(numbers) && tolower((unsigned char)*text) == 'x'; count++) {
        text++;
        numbers[count] = take_number(&text);
    }
    if (count > 1) {
        *size = (tw_run_size){.extent = {numbers[0], numbers[1], numbers[2]}};
        return numbers[0] && numbers[1] && numbers[2] && !*text;
    }
    *size = (tw_run_size){0};
    for (uint32_t i = 0; i < TW_COUNT(units); i++)
        if (!tw_compare_any_case(text, units[i]))
            size->bytes = (VkDeviceSize)numbers[0] << 10 * i;
    return size->bytes;
}

bool tw_run_size_at(const tw_run_setting_list *sizes, tw_resource_id resource, uint64_t frame,
                    tw_run_size *size) {
    const tw_run_setting *found = NULL;
    for (uint32_t i = 0, latest = 0; i < sizes->count; i++) {
        const tw_run_setting *each = &sizes->items[i];
        uint32_t start = each->frame == TW_NONE ? 0 : each->frame;
        if (tw_id(each->name) == resource && start >= latest && start <= frame) {
            latest = start;
            found = each;
        }
    }
    return found && tw_parse_run_size(found->value, size);
}

const char *tw_run_size_fault(const tw_resource_info *resource, tw_run_size size) {
    if (!resource->resizable)
        return "it is not marked `resizable`";
    if (resource->buffer_bytes)
        return size.bytes ? NULL : "it is a buffer, whose size is in bytes";
    return size.bytes ? "it is an image, whose size is WxH" : NULL;
}
