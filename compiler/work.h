#include "compiler/compile.h"
#include "compiler/model/work.h"
