// Moved. Include the header below.
#include "variants/spirv/module.h"
