// The fake driver's physical device, with a logical device that keeps no state. It takes no lock,
// since a lock would order the runtime's threads and hide their races.
#ifndef TW_TESTS_THREADS_DRIVER_H
#define TW_TESTS_THREADS_DRIVER_H

#include "tests/runtime/fake.h"

tw_graph_desc driver_graph_desc(const tw_pack *pack);

// A handle of any type, unlike all others.
void *driver_handle(void);

#endif
