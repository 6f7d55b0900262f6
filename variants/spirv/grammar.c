#include "variants/spirv/grammar.h"

#include "support/arena.h"
#include "support/system.h"

#include <string.h>

#define PLAIN(operands) \
    { TW_ACTS, false, false, operands }
#define NAMED(operands) \
    { TW_ACTS, false, true, operands }
#define VALUE(effect, operands) \
    { effect, true, true, operands }

// Each row is a run of opcodes, and later rows replace earlier ones.
static const struct {
    SpvOp first, last;
    tw_op_grammar grammar;
} rows[] = {
    {SpvOpUndef, SpvOpUndef, VALUE(TW_COMPUTES, "l")},
    {SpvOpSourceContinued, SpvOpSourceExtension, PLAIN("l")},
    {SpvOpSource, SpvOpSource, PLAIN("llil")},
    {SpvOpName, SpvOpLine, PLAIN("il")},
    {SpvOpString, SpvOpString, NAMED("l")},
    {SpvOpExtension, SpvOpExtension, PLAIN("l")},
    {SpvOpExtInstImport, SpvOpExtInstImport, NAMED("l")},
    {SpvOpExtInst, SpvOpExtInst, VALUE(TW_ACTS, "ili")},
    {SpvOpMemoryModel, SpvOpCapability, PLAIN("l")},
    {SpvOpEntryPoint, SpvOpEntryPoint, PLAIN("lisi")},
    {SpvOpExecutionMode, SpvOpExecutionMode, PLAIN("il")},
    {SpvOpExecutionModeId, SpvOpExecutionModeId, PLAIN("ili")},
    {SpvOpTypeVoid, SpvOpTypeSampler, NAMED("l")},
    {SpvOpTypeVector, SpvOpTypeImage, NAMED("il")},
    {SpvOpTypeSampledImage, SpvOpTypeStruct, NAMED("i")},
    {SpvOpTypePointer, SpvOpTypePointer, NAMED("li")},
    {SpvOpTypeFunction, SpvOpTypeFunction, NAMED("i")},
    {SpvOpTypeForwardPointer, SpvOpTypeForwardPointer, PLAIN("il")},
    {SpvOpConstantTrue, SpvOpConstant, VALUE(TW_COMPUTES, "l")},
    {SpvOpConstantComposite, SpvOpConstantComposite, VALUE(TW_COMPUTES, "i")},
    {SpvOpConstantNull, SpvOpConstantNull, VALUE(TW_COMPUTES, "l")},
    {SpvOpSpecConstantTrue, SpvOpSpecConstantOp, VALUE(TW_ACTS, "l")},
    {SpvOpSpecConstantComposite, SpvOpSpecConstantComposite, VALUE(TW_ACTS, "i")},
    {SpvOpFunction, SpvOpFunctionParameter, VALUE(TW_ACTS, "li")},
    {SpvOpFunctionEnd, SpvOpFunctionEnd, PLAIN("l")},
    {SpvOpFunctionCall, SpvOpFunctionCall, VALUE(TW_ACTS, "i")},
    {SpvOpVariable, SpvOpVariable, VALUE(TW_OBSERVES, "li")},
    {SpvOpImageTexelPointer, SpvOpImageTexelPointer, VALUE(TW_COMPUTES, "i")},
    {SpvOpLoad, SpvOpLoad, VALUE(TW_OBSERVES, "im")},
    {SpvOpStore, SpvOpStore, PLAIN("iim")},
    {SpvOpAccessChain, SpvOpInBoundsAccessChain, VALUE(TW_COMPUTES, "i")},
    {SpvOpArrayLength, SpvOpArrayLength, VALUE(TW_COMPUTES, "il")},
    {SpvOpDecorate, SpvOpMemberDecorate, PLAIN("il")},
    {SpvOpVectorExtractDynamic, SpvOpTranspose, VALUE(TW_COMPUTES, "i")},
    {SpvOpVectorShuffle, SpvOpVectorShuffle, VALUE(TW_COMPUTES, "iil")},
    {SpvOpCompositeExtract, SpvOpCompositeExtract, VALUE(TW_COMPUTES, "il")},
    {SpvOpCompositeInsert, SpvOpCompositeInsert, VALUE(TW_COMPUTES, "iil")},
    {SpvOpSampledImage, SpvOpSampledImage, VALUE(TW_OBSERVES, "i")},
    {SpvOpImageSampleImplicitLod, SpvOpImageFetch, VALUE(TW_COMPUTES, "iili")},
    {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod, VALUE(TW_COMPUTES, "iiili")},
    {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefExplicitLod,
     VALUE(TW_COMPUTES, "iiili")},
    {SpvOpImageGather, SpvOpImageDrefGather, VALUE(TW_COMPUTES, "iiili")},
    {SpvOpImageRead, SpvOpImageRead, VALUE(TW_OBSERVES, "iili")},
    {SpvOpImageWrite, SpvOpImageWrite, PLAIN("iiili")},
    {SpvOpImage, SpvOpImage, VALUE(TW_OBSERVES, "i")},
    {SpvOpImageQuerySizeLod, SpvOpImageQuerySamples, VALUE(TW_COMPUTES, "i")},
    {SpvOpConvertFToU, SpvOpQuantizeToF16, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpConvertPtrToU, SpvOpConvertPtrToU, VALUE(TW_COMPUTES, "i")},
    {SpvOpConvertUToPtr, SpvOpConvertUToPtr, VALUE(TW_COMPUTES, "i")},
    {SpvOpBitcast, SpvOpBitcast, VALUE(TW_COMPUTES, "i")},
    {SpvOpSNegate, SpvOpVectorTimesScalar, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpMatrixTimesScalar, SpvOpSMulExtended, VALUE(TW_COMPUTES, "i")},
    {SpvOpAny, SpvOpAll, VALUE(TW_COMPUTES, "i")},
    {SpvOpIsNan, SpvOpIsInf, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpLogicalEqual, SpvOpFUnordGreaterThanEqual, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpShiftRightLogical, SpvOpBitCount, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpDPdx, SpvOpFwidthCoarse, VALUE(TW_BY_COMPONENT, "i")},
    {SpvOpEmitVertex, SpvOpEndStreamPrimitive, PLAIN("i")},
    {SpvOpControlBarrier, SpvOpMemoryBarrier, PLAIN("i")},
    {SpvOpAtomicLoad, SpvOpAtomicXor, VALUE(TW_ACTS, "i")},
    {SpvOpAtomicStore, SpvOpAtomicStore, PLAIN("i")},
    {SpvOpPhi, SpvOpPhi, VALUE(TW_OBSERVES, "i")},
    {SpvOpLoopMerge, SpvOpLoopMerge, PLAIN("iil")},
    {SpvOpSelectionMerge, SpvOpSelectionMerge, PLAIN("il")},
    {SpvOpLabel, SpvOpLabel, NAMED("l")},
    {SpvOpBranch, SpvOpUnreachable, PLAIN("i")},
    {SpvOpBranchConditional, SpvOpBranchConditional, PLAIN("iiil")},
    {SpvOpSwitch, SpvOpSwitch, PLAIN("iip")},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleExplicitLod,
     VALUE(TW_COMPUTES, "iili")},
    {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefExplicitLod,
     VALUE(TW_COMPUTES, "iiili")},
    {SpvOpImageSparseFetch, SpvOpImageSparseFetch, VALUE(TW_COMPUTES, "iili")},
    {SpvOpImageSparseGather, SpvOpImageSparseDrefGather, VALUE(TW_COMPUTES, "iiili")},
    {SpvOpImageSparseTexelsResident, SpvOpImageSparseTexelsResident, VALUE(TW_COMPUTES, "i")},
    {SpvOpImageSparseRead, SpvOpImageSparseRead, VALUE(TW_OBSERVES, "iili")},
    {SpvOpNoLine, SpvOpNoLine, PLAIN("l")},
    {SpvOpModuleProcessed, SpvOpModuleProcessed, PLAIN("l")},
    {SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap, VALUE(TW_OBSERVES, "i")},
    {SpvOpGroupNonUniformBallotBitCount, SpvOpGroupNonUniformBallotBitCount,
     VALUE(TW_OBSERVES, "ili")},
    {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformLogicalXor, VALUE(TW_OBSERVES, "ili")},
    {SpvOpCopyLogical, SpvOpCopyLogical, VALUE(TW_COMPUTES, "i")},
    {SpvOpTerminateInvocation, SpvOpTerminateInvocation, PLAIN("l")},
    {SpvOpSubgroupBallotKHR, SpvOpSubgroupFirstInvocationKHR, VALUE(TW_OBSERVES, "i")},
    {SpvOpSubgroupAllKHR, SpvOpSubgroupAllEqualKHR, VALUE(TW_OBSERVES, "i")},
    {SpvOpSubgroupReadInvocationKHR, SpvOpSubgroupReadInvocationKHR, VALUE(TW_OBSERVES, "i")},
    {SpvOpTraceRayKHR, SpvOpExecuteCallableKHR, PLAIN("i")},
    {SpvOpConvertUToAccelerationStructureKHR, SpvOpConvertUToAccelerationStructureKHR,
     VALUE(TW_OBSERVES, "i")},
    {SpvOpIgnoreIntersectionKHR, SpvOpTerminateRayKHR, PLAIN("l")},
    {SpvOpTypeRayQueryKHR, SpvOpTypeRayQueryKHR, NAMED("l")},
    {SpvOpRayQueryInitializeKHR, SpvOpRayQueryConfirmIntersectionKHR, PLAIN("i")},
    {SpvOpRayQueryProceedKHR, SpvOpRayQueryProceedKHR, VALUE(TW_ACTS, "i")},
    {SpvOpRayQueryGetIntersectionTypeKHR, SpvOpRayQueryGetIntersectionTypeKHR,
     VALUE(TW_OBSERVES, "i")},
    {SpvOpReadClockKHR, SpvOpReadClockKHR, VALUE(TW_ACTS, "i")},
    {SpvOpEmitMeshTasksEXT, SpvOpSetMeshOutputsEXT, PLAIN("i")},
    {SpvOpReportIntersectionKHR, SpvOpReportIntersectionKHR, VALUE(TW_ACTS, "i")},
    {SpvOpTypeAccelerationStructureKHR, SpvOpTypeAccelerationStructureKHR, NAMED("l")},
    {SpvOpBeginInvocationInterlockEXT, SpvOpEndInvocationInterlockEXT, PLAIN("l")},
    {SpvOpDemoteToHelperInvocationEXT, SpvOpDemoteToHelperInvocationEXT, PLAIN("l")},
    {SpvOpIsHelperInvocationEXT, SpvOpIsHelperInvocationEXT, VALUE(TW_OBSERVES, "l")},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, VALUE(TW_ACTS, "i")},
    {SpvOpDecorateString, SpvOpMemberDecorateString, PLAIN("il")},
    {SpvOpRayQueryGetRayTMinKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR,
     VALUE(TW_OBSERVES, "i")},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, VALUE(TW_ACTS, "i")},
};

static uint8_t row_of[SpvOpAtomicFAddEXT + 1]; // one more than the index

static void index_rows(void) {
    static tw_lock lock = TW_LOCK_INIT;
    static bool is_done;
    tw_acquire(&lock);
    for (size_t i = 0; i < TW_COUNT(rows) && !is_done; i++)
        for (uint32_t opcode = rows[i].first; opcode <= rows[i].last; opcode++)
            row_of[opcode] = (uint8_t)(i + 1);
    is_done = true;
    tw_release(&lock);
}

const tw_op_grammar *tw_grammar_of(uint32_t opcode) {
    static const tw_op_grammar unknown = {TW_UNKNOWN_OP};
    static TW_THREAD_LOCAL bool is_ready;
    if (!is_ready) {
        index_rows();
        is_ready = true;
    }
    return opcode < TW_COUNT(row_of) && row_of[opcode] ? &rows[row_of[opcode] - 1].grammar
                                                       : &unknown;
}

bool tw_find_ids(const uint32_t *words, bool *is_id) {
    const uint32_t count = words[0] >> 16, opcode = words[0] & SpvOpCodeMask;
    const tw_op_grammar *grammar = tw_grammar_of(opcode);
    uint32_t i = 1 + (uint32_t)grammar->has_type + grammar->has_result;
    if (i > count || !grammar->effect)
        return false;
    for (uint32_t k = 1; k < i; k++)
        is_id[k] = true;
    const char *kind = grammar->operands;
    if (opcode == SpvOpSpecConstantOp &&
        (i == count || !(kind = tw_grammar_of(words[i++])->operands)))
        return false;
    for (uint32_t first = i; i < count; i++) {
        if (*kind == 'm') // a mask, an alignment if that has one, and scopes
            is_id[i] = i > first + !!(words[first] & SpvMemoryAccessAlignedMask);
        else
            is_id[i] = *kind == 'p' ? (i - first) % 2 : *kind == 'i';
        if (kind[1] && (*kind != 's' || memchr(&words[i], 0, sizeof *words))) {
            kind++;
            first = i + 1;
        }
    }
    return true;
}
