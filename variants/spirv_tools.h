// Moved. Include the header below.
#include "variants/spirv/tools.h"
