// The bridge to the SPIRV-Tools optimiser, which has only a C++ interface.
#ifndef TW_VARIANTS_SPIRV_OPTIMISER_H
#define TW_VARIANTS_SPIRV_OPTIMISER_H

#include "variants/spirv/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gets the optimised words, or else NULL and a complaint. Neither outlives the call.
typedef void tw_optimiser_result(void *context, const uint32_t *words, size_t count,
                                 const char *complaint);

// `flags` name passes as spirv-opt's command line does.
void tw_run_optimiser(spv_target_env target, const char *const *flags, size_t flag_count,
                      const uint32_t *words, size_t count, tw_optimiser_result *result,
                      void *context);

#ifdef __cplusplus
}
#endif

#endif
