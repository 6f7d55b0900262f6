#include "graph/advice.h"

#include <stddef.h>

#define ID_OF(name, id) id,
const char *const tw_advice_ids[] = {TW_ADVICE_KINDS(ID_OF) NULL};
