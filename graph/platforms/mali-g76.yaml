summary: Arm Mali-G76, and others from the G72 on
extends: mali-g71

tile_bits: 256 # Source: Khronos Vulkan-Samples, samples/performance/subpasses.

# Assumed, since they depend on the driver's age.
store_op_none: true # the runtime stores instead where a driver lacks it
float16: true
subgroups: true
