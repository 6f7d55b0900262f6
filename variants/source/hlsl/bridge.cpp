#include "variants/source/hlsl/bridge.h"

#include "support/system.h"

#define ENABLE_HLSL // as the library is built
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace {

struct includer : glslang::TShader::Includer {
    const tw_hlsl_job *job = nullptr;

    IncludeResult *find(const char *name, int type, const char *from, size_t depth) const {
        const shaderc_include_result *found = job->include(job->context, name, type, from, depth);
        return new IncludeResult(found->source_name, found->content, found->content_length,
                                 nullptr);
    }
    IncludeResult *includeSystem(const char *name, const char *from, size_t depth) override {
        return find(name, shaderc_include_type_standard, from, depth);
    }
    IncludeResult *includeLocal(const char *name, const char *from, size_t depth) override {
        return find(name, shaderc_include_type_relative, from, depth);
    }
    void releaseInclude(IncludeResult *result) override {
        delete result;
    }
};

// After it reports some errors, such as an unknown name in `a ? b : c`, glslang's HLSL parser goes
// on with a null node and faults. The parse is left there, so that the user still gets the error.
bool parse(glslang::TShader &shader, EShMessages messages, includer &files, bool &has_faulted) {
    bool is_valid = false;
    auto attempt = [&] {
        is_valid = shader.parse(GetDefaultResources(), 100, false, messages, files);
    };
    has_faulted =
        !tw_survives_fault([](void *it) { (*static_cast<decltype(attempt) *>(it))(); }, &attempt);
    return is_valid;
}

} // namespace

void tw_compile_hlsl(const tw_hlsl_job *job) {
    // Up to compute, glslang numbers the stages as Vulkan's bits do.
    int number = 0;
    while (job->stage >> (number + 1))
        number++;
    const auto stage = static_cast<EShLanguage>(number);
    const auto messages = static_cast<EShMessages>(
        EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslOffsets |
        (job->with_lines ? EShMsgDebugInfo : EShMsgDefault) |
        (job->is_direct3d_9 ? EShMsgHlslDX9Compatible : EShMsgDefault));
    glslang::TShader shader(stage);
    shader.setStringsWithLengthsAndNames(&job->text, nullptr, &job->name, 1);
    shader.setPreamble(job->preamble);
    shader.setEntryPoint(job->entry);
    shader.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, job->for_vulkan_1_2
                                                      ? glslang::EShTargetVulkan_1_2
                                                      : glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, job->for_vulkan_1_2 ? glslang::EShTargetSpv_1_5
                                                                   : glslang::EShTargetSpv_1_3);
    shader.setEnvTargetHlslFunctionality1();
    includer files;
    files.job = job;
    glslang::TProgram program;
    program.addShader(&shader);
    std::vector<unsigned> words;
    bool has_faulted = false;
    if (parse(shader, messages, files, has_faulted) && program.link(messages)) {
        glslang::SpvOptions options;
        options.generateDebugInfo = job->with_lines;
        options.disableOptimizer = true;
        glslang::GlslangToSpv(*program.getIntermediate(stage), words, &options);
    }
    std::string log = std::string(shader.getInfoLog()) + program.getInfoLog();
    if (has_faulted && log.find("ERROR: ") == std::string::npos)
        log += "ERROR: glslang fails on this file without saying where\n";
    job->finish(job->context, words.data(), words.size(), log.c_str());
}
