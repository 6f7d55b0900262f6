#include "compiler/plan/compression.h"

#include "compiler/model/work.h"

static tw_ubwc_obstacle obstacle_on(const tw_platform *platform, tw_attached_image image) {
    if (tw_adreno_model_of(platform))
        return tw_find_ubwc_obstacle(tw_adreno_model_of(platform), image);
    // Every obstacle is met by one of these.
    tw_ubwc_obstacle obstacle = tw_find_ubwc_obstacle(640, image);
    return obstacle ? obstacle : tw_find_ubwc_obstacle(630, image);
}

tw_ubwc_obstacle *tw_foresee_ubwc(tw_arena *arena, const tw_platform *platform,
                                  const tw_plan *plan) {
    tw_ubwc_obstacle *obstacles = TW_NEW(arena, tw_ubwc_obstacle, plan->resources.count);
    for (uint32_t s = 0; s < plan->steps.count && platform->lrz; s++) {
        TW_EACH (const tw_attachment, attachment, plan->steps.items[s].attachments) {
            const tw_plan_resource *image = &plan->resources.items[attachment->part.resource];
            if (attachment->load != TW_LOAD_LOAD && attachment->store != TW_STORE_STORE)
                continue;
            tw_ubwc_obstacle obstacle = obstacle_on(
                platform, (tw_attached_image){image->format, image->usage, image->samples,
                                              image->extent[0], attachment->part.mip});
            if (obstacle > TW_UBWC_NARROW)
                obstacles[attachment->part.resource] = obstacle;
        }
    }
    return obstacles;
}
