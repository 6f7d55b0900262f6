// An attachment's format is settled at run time: the screen has the swapchain's, and a device may
// lack the planned one. So a shader that names TW_COLORn_ macros is also compiled for each format
// that it can tell apart. An alternative that fails is left out, and is no error.
#ifndef TW_VARIANTS_ALTERNATIVES_H
#define TW_VARIANTS_ALTERNATIVES_H

#include "variants/builder.h"

// Lists and compiles the alternatives of families whose planned requests have compiled. Gives the
// requests, other than the planned ones, that they use.
tw_requests tw_compile_alternatives(tw_builder *builder, tw_families families);

// As tw_check_requests on the builder's sets, but an alternative that fails leaves them instead.
bool tw_check_sets(tw_builder *builder, tw_variant_check *check);

// Fills the build's `pass_programs`.
void tw_collect_alternatives(tw_builder *builder, tw_build *build);

#endif
