summary: Arm Mali-G76, and others from the G72 on
extends: mali-g71
gpu: mali-g76

# Arm's driver; Mesa's PanVK merges no subpasses.
tile_bits: 256 # Source: Khronos Vulkan-Samples, samples/performance/subpasses.

# Assumed of Arm's driver, since they depend on its age. PanVK lacks float16 on the G76.
store_op_none: true # the runtime stores instead where a driver lacks it
float16: true
subgroups: true
