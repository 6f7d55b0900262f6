// Reads a GPU's maker and model from its vendor id and its name.
#include "tools/probe/family.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    APPLE = 0x106B, // Mesa's driver has Mesa's own id, so the name counts too
    ARM = 0x13B5,
    BROADCOM = 0x14E4,
    IMAGINATION = 0x1010,
    QUALCOMM = 0x5143,
    QUALCOMM_ON_WINDOWS = 0x4D4F4351,
};

// "Adreno (TM) 640", "Turnip Adreno (TM) 750", "FD740v3"; laptops' are named otherwise.
static tw_family adreno_named(const char *name) {
    uint32_t model = strstr(name, "X1-4")  ? 735
                     : strstr(name, "X1-") ? 741
                     : strstr(name, "X2-") ? 840
                                           : 0;
    for (size_t digits; !model && *name; name += digits ? digits : 1) {
        digits = strspn(name, "0123456789");
        model = digits == 3 ? (uint32_t)strtoul(name, NULL, 10) : 0;
    }
    model = model ? model : 600;
    // The 702 belongs to the series before.
    return (tw_family){model > 702 ? "adreno-750" : "adreno-640", .adreno = model};
}

// "Mali-G76", "Mali-G610 MC4", "Mali-G715-Immortalis", "Immortalis-G720", "Mali-G1-Ultra".
static tw_family mali_named(const char *name) {
    const char *mark = strstr(name, "-G");
    uint32_t model =
        mark && isdigit((unsigned char)mark[2]) ? (uint32_t)strtoul(mark + 2, NULL, 10) : 0;
    if (!model || model == 31 || model == 51 || model == 71)
        return (tw_family){"mali-g71", .mali = model};
    return (tw_family){model >= 10 && model < 100 ? "mali-g76" : "mali-g610", .mali = model};
}

tw_family tw_family_of(uint32_t vendor_id, const char *device_name) {
    if (vendor_id == QUALCOMM || vendor_id == QUALCOMM_ON_WINDOWS || strstr(device_name, "Adreno"))
        return adreno_named(device_name);
    if (vendor_id == ARM || strstr(device_name, "Mali-"))
        return mali_named(device_name);
    if (vendor_id == APPLE || strstr(device_name, "Apple "))
        return (tw_family){"apple-m1"};
    return (tw_family){vendor_id == IMAGINATION || vendor_id == BROADCOM ? "android" : "desktop"};
}
