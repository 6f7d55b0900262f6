// Replaces the one file of shaderc that calls SPIRV-Tools' optimiser and assembler. Tilewright asks
// shaderc for neither, and the optimiser takes longer to build than all the other libraries.
#include <libshaderc_util/spirv_tools_wrapper.h>

namespace shaderc_util {

static bool refuse(std::string *error) {
    *error = "this shaderc was built without SPIRV-Tools";
    return false;
}

bool SpirvToolsAssemble(Compiler::TargetEnv, Compiler::TargetEnvVersion, const string_piece,
                        spv_binary *, std::string *error) {
    return refuse(error);
}

bool SpirvToolsDisassemble(Compiler::TargetEnv, Compiler::TargetEnvVersion,
                           const std::vector<uint32_t> &, std::string *error) {
    return refuse(error);
}

bool SpirvToolsOptimize(Compiler::TargetEnv, Compiler::TargetEnvVersion,
                        const std::vector<PassId> &, std::vector<uint32_t> *, std::string *error) {
    return refuse(error);
}

} // namespace shaderc_util
