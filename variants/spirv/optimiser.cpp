#include "variants/spirv/optimiser.h"

#include <spirv-tools/optimizer.hpp>
#include <string>
#include <vector>

void tw_run_optimiser(spv_target_env target, const char *const *flags, size_t flag_count,
                      const uint32_t *words, size_t count, tw_optimiser_result *result,
                      void *context) {
    std::string complaint;
    spvtools::Optimizer optimiser(target);
    optimiser.SetMessageConsumer(
        [&](spv_message_level_t level, const char *, const spv_position_t &, const char *text) {
            if (level <= SPV_MSG_ERROR && complaint.empty())
                complaint = text;
        });
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> optimised;
    if (optimiser.RegisterPassesFromFlags({flags, flags + flag_count}) &&
        optimiser.Run(words, count, &optimised, options))
        result(context, optimised.data(), optimised.size(), nullptr);
    else
        result(context, nullptr, 0, complaint.c_str());
}
