#include "compiler/model/plan.h"
