// Loading Vulkan functions by name.
#include "runtime/device/functions.h"

#include <string.h>

tw_result tw_rt_load_functions(const tw_rt_host *host, void *first_member, const char *names,
                               tw_rt_function_finder *find, const void *source) {
    for (char *member = first_member; *names; names += strlen(names) + 1) {
        const PFN_vkVoidFunction function = find(source, names);
        if (!function)
            return tw_rt_fail(host, TW_RT_NO_FUNCTION, names);
        memcpy(member, &function, sizeof function);
        member += sizeof function;
    }
    return TW_RESULT_OK;
}

PFN_vkVoidFunction tw_rt_find_on_instance(const void *source, const char *name) {
    const tw_adapter_desc *desc = source;
    return desc->loader(desc->instance, name);
}
