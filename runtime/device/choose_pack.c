// Picking the best of several packs for a device.
#include "runtime/device/refusals.h"

#include <ctype.h>

static bool is_tiler(const tw_rt_adapter *adapter) {
    // PCI vendor ids: Imagination, Apple, Arm, Broadcom and Qualcomm.
    static const uint32_t vendors[] = {0x1010, 0x106B, 0x13B5, 0x14E4, 0x5143};
    for (uint32_t i = 0; i < TW_RT_COUNT(vendors); i++) {
        if (adapter->properties.vendorID == vendors[i])
            return true;
    }
    for (uint32_t i = 0; i < adapter->memory.memoryTypeCount; i++) {
        if (adapter->memory.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT)
            return true;
    }
    return false;
}

// Moves to the next run of letters and digits, and gives its length.
static size_t next_word(const char **text) {
    while (**text && !isalnum((unsigned char)**text))
        ++*text;
    size_t length = 0;
    while (isalnum((unsigned char)(*text)[length]))
        length++;
    return length;
}

static bool has_word(const char *text, const char *word, size_t length) {
    for (size_t found = next_word(&text); found; text += found, found = next_word(&text)) {
        size_t same = 0;
        while (same < found && same < length &&
               tolower((unsigned char)text[same]) == tolower((unsigned char)word[same]))
            same++;
        if (same == found && same == length)
            return true;
    }
    return false;
}

// As "adreno-640" names "Adreno (TM) 640".
static bool names_device(const char *platform, const char *device) {
    size_t length = next_word(&platform);
    bool named = length > 0;
    for (; named && length; platform += length, length = next_word(&platform))
        named = has_word(device, platform, length);
    return named;
}

// Higher is better, and never 0.
static uint32_t rate(const tw_pack *pack, const tw_rt_adapter *adapter) {
    if (names_device(pack->requirements.platform, adapter->properties.deviceName))
        return 3;
    return (pack->tables.summary.items->tiler != 0) == is_tiler(adapter) ? 2 : 1;
}

static tw_result choose(tw_pack *const *packs, uint32_t count, const tw_rt_adapter *adapter,
                        uint32_t *index) {
    uint32_t best_rating = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool runs_all = false;
        const tw_result result = tw_rt_check_pack(NULL, packs[i], adapter, NULL, &runs_all);
        if (result == TW_RESULT_OUT_OF_HOST_MEMORY)
            return result;
        if (result != TW_RESULT_OK)
            continue;
        const uint32_t rating = 2 * rate(packs[i], adapter) + runs_all;
        if (rating > best_rating) {
            *index = i;
            best_rating = rating;
        }
    }
    tw_result first = TW_RESULT_OK;
    for (uint32_t i = 0; !best_rating && i < count; i++) {
        const tw_result result = tw_rt_check_pack(&packs[i]->host, packs[i], adapter, NULL, NULL);
        first = first ? first : result;
    }
    return first;
}

tw_result tw_pack_choose(tw_pack *const *packs, uint32_t count, const tw_adapter_desc *adapter,
                         uint32_t *index) {
    TW_RT_NEED(packs && count && index);
    for (uint32_t i = 0; i < count; i++)
        TW_RT_NEED(packs[i]);
    tw_rt_adapter opened;
    tw_result result = tw_rt_open_adapter(&packs[0]->host, adapter, &opened);
    if (result == TW_RESULT_OK)
        result = choose(packs, count, &opened, index);
    tw_rt_close_adapter(&packs[0]->host, &opened);
    return result;
}
