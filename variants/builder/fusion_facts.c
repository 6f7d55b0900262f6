#include "variants/builder/fusion_facts.h"

#include "graph/fusion.h"
#include "variants/spirv/fuse/invocations.h"
#include "variants/spirv/fuse/pressure.h"
#include "variants/spirv/fuse/survey.h"

#include <string.h>

// Each is joined to the other members' code by itself.
#define MOST_VARIANTS 64

// All of a rider's are in the one shader.
#define MOST_RIDING_VARIANTS 16
#define MOST_RIDING_INSTRUCTIONS 4800

static bool is_plain_varying(const tw_global *global) {
    return global->scalar != TW_SCALAR_NONE && global->bits == 32 && !global->component &&
           (global->kind == TW_GLOBAL_OUTPUT || global->rows == 2);
}

// The application may bind less than all of an array in a set, so only push constants may have one.
static const char *claim_of_global(const tw_global *global) {
    const bool is_pushed = global->kind == TW_GLOBAL_PUSH_CONSTANTS;
    if (!is_pushed && (global->descriptor.type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
                       global->descriptor.count != 1))
        return "descriptors of its own that are not single uniform blocks";
    TW_EACH (const tw_member, member, global->descriptor.block.members) {
        if (member->scalar != TW_SCALAR_NONE && member->bits != 32)
            return "constants that are not 32 bits wide";
        if (!is_pushed && member->array_stride)
            return "an array in a uniform block of its own";
    }
    return NULL;
}

// `rows` counts those that the variant's captured blocks take.
static void note_given(const tw_global *global, uint32_t *rows, tw_fusion_facts *facts) {
    facts->takes_constants = true;
    *rows += (global->descriptor.block.size + 15) / 16;
    if (claim_of_global(global))
        facts->claim = claim_of_global(global);
    else if (*rows > TW_CAPTURED_ROWS)
        facts->claim = "over 1 KiB of push constants and uniform blocks of its own";
}

static void note_variant(const tw_linkage *linkage, tw_stage stage, tw_fusion_facts *facts) {
    const tw_reflection *reflection = linkage->reflections[stage];
    uint32_t descriptors = 0, rows = 0;
    TW_EACH (const tw_global, global, reflection->globals) {
        if (!(global->access & TW_ACCESS_USED))
            continue;
        const bool is_own =
            global->kind == TW_GLOBAL_DESCRIPTOR && !tw_is_in_pass_set(linkage, global);
        if (is_own)
            descriptors += global->descriptor.count ? global->descriptor.count : UINT16_MAX;
        if (is_own || global->kind == TW_GLOBAL_PUSH_CONSTANTS)
            note_given(global, &rows, facts);
        if ((global->kind == TW_GLOBAL_INPUT || global->kind == TW_GLOBAL_OUTPUT) &&
            !is_plain_varying(global))
            facts->obstacle = "has an input or an output that is not a whole 32-bit vector";
        if (stage == TW_COMPUTE && global->access & TW_ACCESS_WRITABLE &&
            (is_own || global->descriptor.type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE))
            facts->obstacle = "may write to more than its pass's images";
    }
    if (stage == TW_COMPUTE && reflection->local_size[2] != 1)
        facts->obstacle = "has workgroups that are more than one invocation deep";
    if (!reflection->can_fuse)
        facts->obstacle = reflection->shared_bytes
                              ? "uses shared memory"
                              : "uses a built-in variable or an extension that cannot be fused";
    if (stage == TW_FRAGMENT && reflection->effects & TW_WRITES_MEMORY)
        facts->obstacle = "writes to memory";
    if (descriptors > facts->own_descriptors)
        facts->own_descriptors = descriptors;
}

// What takes more than reflection to find.
typedef struct findings {
    tw_invocation_survey invocations;
    uint32_t registers, instructions;
} findings;

// They are cached, since the code of a stage that came from the cache would be compiled again.
static findings examine(tw_workers *workers, const tw_parsed *parsed, tw_stage stage) {
    tw_hash key = workers->toolchain;
    tw_mix_string(&key, "fusion findings");
    tw_mix_hash(&key, parsed->code);
    tw_arena scratch = {0};
    size_t size = 0;
    const void *cached = tw_cache_read(&workers->cache, &scratch, key, &size);
    findings found = {{0}};
    if (cached) {
        memcpy(&found, cached, sizeof found);
    } else {
        const tw_words words = tw_parsed_words(workers, &scratch, parsed);
        if (stage == TW_COMPUTE)
            found.invocations = tw_survey_invocations(&scratch, words);
        found.registers = found.invocations.fault ? 0 : tw_register_pressure(&scratch, words);
        found.instructions = tw_inlined_length(&scratch, words);
        tw_cache_write(&workers->cache, key, &found, sizeof found);
    }
    tw_arena_free(&scratch);
    return found;
}

static void note_findings(tw_workers *workers, const tw_request *request,
                          const tw_instance *instance, tw_stage stage, tw_pass_facts *facts) {
    static const char *const faults[] = {
        [TW_INVOCATIONS_UNFOLLOWED] = "the compiler cannot follow",
        [TW_INVOCATIONS_WAIT] = "has a barrier",
        [TW_INVOCATIONS_USE_Z] = "uses gl_GlobalInvocationID.z",
    };
    const findings found = examine(workers, instance->units[stage]->parsed, stage);
    if (found.registers > facts->fusion.registers)
        facts->fusion.registers = found.registers;
    if (found.instructions > facts->fusion.instructions)
        facts->fusion.instructions = found.instructions;
    if (found.invocations.fault)
        facts->fusion.obstacle = faults[found.invocations.fault];
    const tw_linkage linkage = tw_linkage_of(request, instance);
    TW_EACH (const tw_global, global, linkage.reflections[stage]->globals)
        if (tw_is_in_pass_set(&linkage, global) && global->ordinal < TW_MOST_SURVEYED_GLOBALS &&
            global->slot < request->interface->bindings.count)
            facts->bindings[global->slot].strays |= found.invocations.strays >> global->ordinal & 1;
}

static const char *claim_of_keywords(const tw_selection *selection, uint32_t instructions) {
    TW_EACH (const tw_keyword, keyword, selection->shader->keywords)
        if (keyword->specialization)
            return "specialization keywords";
    const uint32_t count = selection->variants.count;
    return count > MOST_RIDING_VARIANTS ||
                   (count > 1 && count * instructions > MOST_RIDING_INSTRUCTIONS)
               ? "more variants than one shader should hold"
               : NULL;
}

static const char *obstacle_of_request(const tw_request *planned, tw_stage stage) {
    const tw_selection *selection = planned->selection;
    if ((planned->stages & ~planned->built_in) != tw_stages[stage].shader_bit)
        return "has its own vertex stage";
    if (selection->shader->budget.vgprs.value || selection->shader->budget.on_gpu.count)
        return "has a budget of its own on a GPU";
    if (selection->shader->unroll.count)
        return "has loops under `unroll`, which take registers";
    return selection->variants.count > MOST_VARIANTS ? "has over 64 variants" : NULL;
}

void tw_find_fusion_facts(tw_workers *workers, const tw_pass *pass, tw_requests requests,
                          tw_pass_facts *facts) {
    if (pass->action != TW_ACTION_FULLSCREEN && pass->action != TW_ACTION_COMPUTE)
        return;
    const tw_stage stage = pass->action == TW_ACTION_COMPUTE ? TW_COMPUTE : TW_FRAGMENT;
    const tw_selection *selection = requests.items[0]->selection;
    const uint32_t variants = selection->variants.count;
    tw_fusion_facts *own = &facts->fusion;
    *own = (tw_fusion_facts){
        .instructions = 1, .variants = variants, .tells_formats = requests.count > 1};
    for (uint32_t r = 0; r < requests.count; r++)
        for (uint32_t i = 0; i < variants; i++) {
            const tw_linkage linkage =
                tw_linkage_of(requests.items[r], &requests.items[r]->instances[i]);
            note_variant(&linkage, stage, own);
        }
    const char *obstacle = obstacle_of_request(requests.items[0], stage);
    own->obstacle = obstacle ? obstacle : own->obstacle;
    for (uint32_t r = 0; r < requests.count; r++)
        for (uint32_t i = 0; !own->obstacle && i < variants; i++)
            note_findings(workers, requests.items[r], &requests.items[r]->instances[i], stage,
                          facts);
    own->claim = own->claim ? own->claim : claim_of_keywords(selection, own->instructions);
}
