// Whether formats and sample counts allow a blit.
#include "runtime/resources/blit_support.h"

bool tw_rt_can_blit(const tw_rt_resource *from, const tw_rt_resource *to) {
    return from->features & VK_FORMAT_FEATURE_BLIT_SRC_BIT &&
           to->features & VK_FORMAT_FEATURE_BLIT_DST_BIT && from->packed->samples == 1 &&
           (from->format.aspects == VK_IMAGE_ASPECT_COLOR_BIT ||
            from->format.format == to->format.format);
}

bool tw_rt_can_shader_blit(const tw_rt_resource *from, const tw_rt_resource *to) {
    return from->features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT &&
           to->features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT &&
           from->format.aspects == VK_IMAGE_ASPECT_COLOR_BIT && !tw_rt_is_integer(&from->format) &&
           from->packed->samples == 1 && from->packed->type != TW_PACKED_IMAGE_3D;
}
