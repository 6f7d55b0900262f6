// Vulkan's structs of features that a pack may name, or that the runtime must find in a chain. They
// are told by number, so neither the writer nor the runtime needs recent Vulkan headers. The test
// device/registry holds them to vk.xml.
#ifndef TW_PACK_FEATURE_STRUCTS_H
#define TW_PACK_FEATURE_STRUCTS_H

// X(structure, count, minor, first, extension, members): after `pNext` come `count` VkBool32s,
// which are `members`. Unless `minor` is 0, VkPhysicalDeviceVulkan1<minor>Features repeats them
// from its member number `first`. The extension is "" where Vulkan 1.1 has them. A struct that two
// extensions share has a row for each. VkPhysicalDeviceVulkan12Features comes last, for the
// features that have no struct of their own.
// clang-format off
#define TW_FEATURE_STRUCTS(X) \
    X(1000059000, 55, 0, 0, "", \
      "robustBufferAccess fullDrawIndexUint32 imageCubeArray independentBlend geometryShader " \
      "tessellationShader sampleRateShading dualSrcBlend logicOp multiDrawIndirect " \
      "drawIndirectFirstInstance depthClamp depthBiasClamp fillModeNonSolid depthBounds " \
      "wideLines largePoints alphaToOne multiViewport samplerAnisotropy " \
      "textureCompressionETC2 textureCompressionASTC_LDR textureCompressionBC " \
      "occlusionQueryPrecise pipelineStatisticsQuery vertexPipelineStoresAndAtomics " \
      "fragmentStoresAndAtomics shaderTessellationAndGeometryPointSize " \
      "shaderImageGatherExtended shaderStorageImageExtendedFormats " \
      "shaderStorageImageMultisample shaderStorageImageReadWithoutFormat " \
      "shaderStorageImageWriteWithoutFormat shaderUniformBufferArrayDynamicIndexing " \
      "shaderSampledImageArrayDynamicIndexing shaderStorageBufferArrayDynamicIndexing " \
      "shaderStorageImageArrayDynamicIndexing shaderClipDistance shaderCullDistance " \
      "shaderFloat64 shaderInt64 shaderInt16 shaderResourceResidency shaderResourceMinLod " \
      "sparseBinding sparseResidencyBuffer sparseResidencyImage2D sparseResidencyImage3D " \
      "sparseResidency2Samples sparseResidency4Samples sparseResidency8Samples " \
      "sparseResidency16Samples sparseResidencyAliased variableMultisampleRate " \
      "inheritedQueries") \
    X(1000083000, 4, 1, 0, "", \
      "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 " \
      "storageInputOutput16") \
    X(1000053001, 3, 1, 4, "", "multiview multiviewGeometryShader multiviewTessellationShader") \
    X(1000120000, 2, 1, 7, "", "variablePointersStorageBuffer variablePointers") \
    X(1000063000, 1, 1, 11, "", "shaderDrawParameters") \
    X(1000177000, 3, 2, 2, "VK_KHR_8bit_storage", \
      "storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess storagePushConstant8") \
    X(1000180000, 2, 2, 5, "VK_KHR_shader_atomic_int64", \
      "shaderBufferInt64Atomics shaderSharedInt64Atomics") \
    X(1000082000, 2, 2, 7, "VK_KHR_shader_float16_int8", "shaderFloat16 shaderInt8") \
    X(1000161001, 20, 2, 10, "VK_EXT_descriptor_indexing", \
      "shaderInputAttachmentArrayDynamicIndexing shaderUniformTexelBufferArrayDynamicIndexing " \
      "shaderStorageTexelBufferArrayDynamicIndexing " \
      "shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing " \
      "shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing " \
      "shaderInputAttachmentArrayNonUniformIndexing " \
      "shaderUniformTexelBufferArrayNonUniformIndexing " \
      "shaderStorageTexelBufferArrayNonUniformIndexing " \
      "descriptorBindingUniformBufferUpdateAfterBind " \
      "descriptorBindingSampledImageUpdateAfterBind " \
      "descriptorBindingStorageImageUpdateAfterBind " \
      "descriptorBindingStorageBufferUpdateAfterBind " \
      "descriptorBindingUniformTexelBufferUpdateAfterBind " \
      "descriptorBindingStorageTexelBufferUpdateAfterBind " \
      "descriptorBindingUpdateUnusedWhilePending descriptorBindingPartiallyBound " \
      "descriptorBindingVariableDescriptorCount runtimeDescriptorArray") \
    X(1000221000, 1, 2, 31, "VK_EXT_scalar_block_layout", "scalarBlockLayout") \
    X(1000108000, 1, 2, 32, "VK_KHR_imageless_framebuffer", "imagelessFramebuffer") \
    X(1000253000, 1, 2, 33, "VK_KHR_uniform_buffer_standard_layout", \
      "uniformBufferStandardLayout") \
    X(1000175000, 1, 2, 34, "VK_KHR_shader_subgroup_extended_types", \
      "shaderSubgroupExtendedTypes") \
    X(1000241000, 1, 2, 35, "VK_KHR_separate_depth_stencil_layouts", \
      "separateDepthStencilLayouts") \
    X(1000261000, 1, 2, 36, "VK_EXT_host_query_reset", "hostQueryReset") \
    X(1000207000, 1, 2, 37, "VK_KHR_timeline_semaphore", "timelineSemaphore") \
    X(1000257000, 3, 2, 38, "VK_KHR_buffer_device_address", \
      "bufferDeviceAddress bufferDeviceAddressCaptureReplay bufferDeviceAddressMultiDevice") \
    X(1000211000, 3, 2, 41, "VK_KHR_vulkan_memory_model", \
      "vulkanMemoryModel vulkanMemoryModelDeviceScope " \
      "vulkanMemoryModelAvailabilityVisibilityChains") \
    X(1000276000, 1, 3, 5, "VK_EXT_shader_demote_to_helper_invocation", \
      "shaderDemoteToHelperInvocation") \
    X(1000215000, 1, 3, 6, "VK_KHR_shader_terminate_invocation", "shaderTerminateInvocation") \
    X(1000314007, 1, 3, 9, "VK_KHR_synchronization2", "synchronization2") \
    X(1000325000, 1, 3, 11, "VK_KHR_zero_initialize_workgroup_memory", \
      "shaderZeroInitializeWorkgroupMemory") \
    X(1000044003, 1, 3, 12, "VK_KHR_dynamic_rendering", "dynamicRendering") \
    X(1000280000, 1, 3, 13, "VK_KHR_shader_integer_dot_product", "shaderIntegerDotProduct") \
    X(1000416000, 2, 4, 1, "VK_KHR_shader_subgroup_rotate", \
      "shaderSubgroupRotate shaderSubgroupRotateClustered") \
    X(1000528000, 1, 4, 3, "VK_KHR_shader_float_controls2", "shaderFloatControls2") \
    X(1000544000, 1, 4, 4, "VK_KHR_shader_expect_assume", "shaderExpectAssume") \
    X(1000028000, 2, 0, 0, "VK_EXT_transform_feedback", "transformFeedback geometryStreams") \
    X(1000141000, 3, 0, 0, "VK_KHR_shader_bfloat16", \
      "shaderBFloat16Type shaderBFloat16DotProduct shaderBFloat16CooperativeMatrix") \
    X(1000150013, 5, 0, 0, "VK_KHR_acceleration_structure", \
      "accelerationStructure accelerationStructureCaptureReplay " \
      "accelerationStructureIndirectBuild accelerationStructureHostCommands " \
      "descriptorBindingAccelerationStructureUpdateAfterBind") \
    X(1000154000, 1, 0, 0, "VK_NV_shader_sm_builtins", "shaderSMBuiltins") \
    X(1000163000, 15, 0, 0, "VK_KHR_portability_subset", \
      "constantAlphaColorBlendFactors events imageViewFormatReinterpretation " \
      "imageViewFormatSwizzle imageView2DOn3DImage multisampleArrayImage " \
      "mutableComparisonSamplers pointPolygons samplerMipLodBias separateStencilMaskRef " \
      "shaderSampleRateInterpolationFunctions tessellationIsolines tessellationPointMode " \
      "triangleFans vertexAttributeAccessBeyondStride") \
    X(1000164001, 2, 0, 0, "VK_NV_shading_rate_image", \
      "shadingRateImage shadingRateCoarseSampleOrder") \
    X(1000181000, 2, 0, 0, "VK_KHR_shader_clock", "shaderSubgroupClock shaderDeviceClock") \
    X(1000201000, 2, 0, 0, "VK_NV_compute_shader_derivatives", \
      "computeDerivativeGroupQuads computeDerivativeGroupLinear") \
    X(1000201000, 2, 0, 0, "VK_KHR_compute_shader_derivatives", \
      "computeDerivativeGroupQuads computeDerivativeGroupLinear") \
    X(1000203000, 1, 0, 0, "VK_KHR_fragment_shader_barycentric", "fragmentShaderBarycentric") \
    X(1000203000, 1, 0, 0, "VK_NV_fragment_shader_barycentric", "fragmentShaderBarycentric") \
    X(1000204000, 1, 0, 0, "VK_NV_shader_image_footprint", "imageFootprint") \
    X(1000209000, 1, 0, 0, "VK_INTEL_shader_integer_functions2", "shaderIntegerFunctions2") \
    X(1000218000, 3, 0, 0, "VK_EXT_fragment_density_map", \
      "fragmentDensityMap fragmentDensityMapDynamic fragmentDensityMapNonSubsampledImages") \
    X(1000226003, 3, 0, 0, "VK_KHR_fragment_shading_rate", \
      "pipelineFragmentShadingRate primitiveFragmentShadingRate attachmentFragmentShadingRate") \
    X(1000234000, 2, 0, 0, "VK_EXT_shader_image_atomic_int64", \
      "shaderImageInt64Atomics sparseImageInt64Atomics") \
    X(1000235000, 1, 0, 0, "VK_KHR_shader_quad_control", "shaderQuadControl") \
    X(1000249000, 2, 0, 0, "VK_NV_cooperative_matrix", \
      "cooperativeMatrix cooperativeMatrixRobustBufferAccess") \
    X(1000251000, 3, 0, 0, "VK_EXT_fragment_shader_interlock", \
      "fragmentShaderSampleInterlock fragmentShaderPixelInterlock " \
      "fragmentShaderShadingRateInterlock") \
    X(1000260000, 12, 0, 0, "VK_EXT_shader_atomic_float", \
      "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd shaderBufferFloat64Atomics " \
      "shaderBufferFloat64AtomicAdd shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd " \
      "shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd shaderImageFloat32Atomics " \
      "shaderImageFloat32AtomicAdd sparseImageFloat32Atomics sparseImageFloat32AtomicAdd") \
    X(1000273000, 12, 0, 0, "VK_EXT_shader_atomic_float2", \
      "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd " \
      "shaderBufferFloat16AtomicMinMax shaderBufferFloat32AtomicMinMax " \
      "shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics " \
      "shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax " \
      "shaderSharedFloat32AtomicMinMax shaderSharedFloat64AtomicMinMax " \
      "shaderImageFloat32AtomicMinMax sparseImageFloat32AtomicMinMax") \
    X(1000321000, 1, 0, 0, "VK_AMD_shader_early_and_late_fragment_tests", \
      "shaderEarlyAndLateFragmentTests") \
    X(1000323000, 1, 0, 0, "VK_KHR_shader_subgroup_uniform_control_flow", \
      "shaderSubgroupUniformControlFlow") \
    X(1000328000, 5, 0, 0, "VK_EXT_mesh_shader", \
      "taskShader meshShader multiviewMeshShader primitiveFragmentShadingRateMeshShader " \
      "meshShaderQueries") \
    X(1000336000, 4, 0, 0, "VK_KHR_workgroup_memory_explicit_layout", \
      "workgroupMemoryExplicitLayout workgroupMemoryExplicitLayoutScalarBlockLayout " \
      "workgroupMemoryExplicitLayout8BitAccess workgroupMemoryExplicitLayout16BitAccess") \
    X(1000347000, 5, 0, 0, "VK_KHR_ray_tracing_pipeline", \
      "rayTracingPipeline rayTracingPipelineShaderGroupHandleCaptureReplay " \
      "rayTracingPipelineShaderGroupHandleCaptureReplayMixed " \
      "rayTracingPipelineTraceRaysIndirect rayTraversalPrimitiveCulling") \
    X(1000348013, 1, 0, 0, "VK_KHR_ray_query", "rayQuery") \
    X(1000387000, 1, 0, 0, "VK_KHR_shader_untyped_pointers", "shaderUntypedPointers") \
    X(1000434000, 1, 0, 0, "VK_KHR_shader_maximal_reconvergence", "shaderMaximalReconvergence") \
    X(1000440000, 3, 0, 0, "VK_QCOM_image_processing", \
      "textureSampleWeighted textureBoxFilter textureBlockMatch") \
    X(1000481000, 1, 0, 0, "VK_KHR_ray_tracing_position_fetch", "rayTracingPositionFetch") \
    X(1000491000, 2, 0, 0, "VK_NV_cooperative_vector", \
      "cooperativeVector cooperativeVectorTraining") \
    X(1000497000, 1, 0, 0, "VK_ARM_shader_core_builtins", "shaderCoreBuiltins") \
    X(1000506000, 2, 0, 0, "VK_KHR_cooperative_matrix", \
      "cooperativeMatrix cooperativeMatrixRobustBufferAccess") \
    X(1000518000, 1, 0, 0, "VK_QCOM_image_processing2", "textureBlockMatch2") \
    X(1000555000, 1, 0, 0, "VK_NV_raw_access_chains", "shaderRawAccessChains") \
    X(1000558000, 1, 0, 0, "VK_KHR_shader_relaxed_extended_instruction", \
      "shaderRelaxedExtendedInstruction") \
    X(1000563000, 1, 0, 0, "VK_NV_shader_atomic_float16_vector", "shaderFloat16VectorAtomics") \
    X(1000564000, 1, 0, 0, "VK_EXT_shader_replicated_composites", "shaderReplicatedComposites") \
    X(1000567000, 2, 0, 0, "VK_EXT_shader_float8", "shaderFloat8 shaderFloat8CooperativeMatrix") \
    X(1000593000, 7, 0, 0, "VK_NV_cooperative_matrix2", \
      "cooperativeMatrixWorkgroupScope cooperativeMatrixFlexibleDimensions " \
      "cooperativeMatrixReductions cooperativeMatrixConversions " \
      "cooperativeMatrixPerElementOperations cooperativeMatrixTensorAddressing " \
      "cooperativeMatrixBlockLoads") \
    X(51, 47, 0, 0, "", \
      "samplerMirrorClampToEdge drawIndirectCount storageBuffer8BitAccess " \
      "uniformAndStorageBuffer8BitAccess storagePushConstant8 shaderBufferInt64Atomics " \
      "shaderSharedInt64Atomics shaderFloat16 shaderInt8 descriptorIndexing " \
      "shaderInputAttachmentArrayDynamicIndexing shaderUniformTexelBufferArrayDynamicIndexing " \
      "shaderStorageTexelBufferArrayDynamicIndexing " \
      "shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing " \
      "shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing " \
      "shaderInputAttachmentArrayNonUniformIndexing " \
      "shaderUniformTexelBufferArrayNonUniformIndexing " \
      "shaderStorageTexelBufferArrayNonUniformIndexing " \
      "descriptorBindingUniformBufferUpdateAfterBind " \
      "descriptorBindingSampledImageUpdateAfterBind " \
      "descriptorBindingStorageImageUpdateAfterBind " \
      "descriptorBindingStorageBufferUpdateAfterBind " \
      "descriptorBindingUniformTexelBufferUpdateAfterBind " \
      "descriptorBindingStorageTexelBufferUpdateAfterBind " \
      "descriptorBindingUpdateUnusedWhilePending descriptorBindingPartiallyBound " \
      "descriptorBindingVariableDescriptorCount runtimeDescriptorArray samplerFilterMinmax " \
      "scalarBlockLayout imagelessFramebuffer uniformBufferStandardLayout " \
      "shaderSubgroupExtendedTypes separateDepthStencilLayouts hostQueryReset " \
      "timelineSemaphore bufferDeviceAddress bufferDeviceAddressCaptureReplay " \
      "bufferDeviceAddressMultiDevice vulkanMemoryModel vulkanMemoryModelDeviceScope " \
      "vulkanMemoryModelAvailabilityVisibilityChains shaderOutputViewportIndex " \
      "shaderOutputLayer subgroupBroadcastDynamicId")
// clang-format on

#endif
