// What a pack needs of a device.
#ifndef TW_RUNTIME_BASE_REQUIREMENTS_H
#define TW_RUNTIME_BASE_REQUIREMENTS_H

#include "runtime/base/pack.h"

// Fills in `requirements` and the lists that go with it.
tw_result tw_rt_list_requirements(tw_pack *pack);

#endif
