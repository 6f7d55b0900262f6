#include "scene/content/volumes.h"

#include "scene/content/lighting.h"
#include "scene/content/parameters.h"
#include "scene/state/scene.h"

#include <string.h>

// How far from square, and from even, rounding may leave a transform.
#define TOLERANCE 1e-3f

// Splits a transform into the place's centre and unit axes, and the axes' lengths.
static bool split_transform(const tw_transform *transform, tw_volume_place *place,
                            float scales[3]) {
    const float(*rows)[4] = transform->rows;
    bool given = !tw_all_zero(rows[0], 4) || !tw_all_zero(rows[1], 4) || !tw_all_zero(rows[2], 4);
    place->center = (tw_vec3){rows[0][3], rows[1][3], rows[2][3]};
    bool square = isfinite(tw_length(place->center));
    for (int i = 0; i < 3; i++) {
        tw_vec3 axis = given ? (tw_vec3){rows[0][i], rows[1][i], rows[2][i]}
                             : (tw_vec3){i == 0 ? 1 : 0, i == 1 ? 1 : 0, i == 2 ? 1 : 0};
        scales[i] = tw_length(axis);
        if (!(scales[i] > 0 && isfinite(scales[i])))
            return false;
        place->axes[i] = tw_times(axis, 1 / scales[i]);
        for (int j = 0; j < i; j++)
            square &= fabsf(tw_dot(place->axes[i], place->axes[j])) <= TOLERANCE;
    }
    return square;
}

// Gives what the volume needs and lacks, or NULL.
static const char *read_place(const tw_volume_desc *desc, tw_volume_place *place) {
    float scales[3];
    *place = (tw_volume_place){
        .fade = desc->fade, .weight = tw_or(desc->weight, 1), .priority = desc->priority};
    if (!(place->fade >= 0 && isfinite(place->fade)))
        return "a finite fade that is not negative";
    if (!(place->weight > 0 && place->weight <= 1))
        return "a weight from 0 to 1";
    if (!split_transform(&desc->transform, place, scales))
        return "a finite transform that neither shears nor flattens";
    switch (desc->shape) {
    case TW_VOLUME_EVERYWHERE:
        place->radius = INFINITY;
        return NULL;
    case TW_VOLUME_BOX:
        for (int i = 0; i < 3; i++) {
            place->half_size[i] = desc->size[i] * scales[i] / 2;
            if (!(place->half_size[i] > 0))
                return "a size above 0, as it is a box";
        }
        return NULL;
    case TW_VOLUME_SPHERE:
        place->radius = desc->radius * scales[0];
        if (fabsf(scales[1] - scales[0]) + fabsf(scales[2] - scales[0]) > TOLERANCE * scales[0])
            return "an even scale, as it is a sphere";
        return place->radius > 0 ? NULL : "a radius above 0, as it is a sphere";
    default:
        return "a shape that is a tw_volume_shape";
    }
}

static tw_result read_volume(const tw_scene *scene, const tw_volume_desc *given,
                             tw_volume_place *place, tw_volume_values *values) {
    tw_volume_desc desc;
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, &desc, given));
    const char *need = read_place(&desc, place);
    *values = (tw_volume_values){.used = true};
    if (need || (desc.adjustment_count && !desc.adjustments))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a volume needs %s",
                          need ? need : "the adjustments that it counts");
    for (uint32_t i = 0; i < desc.adjustment_count; i++) {
        const tw_adjustment *adjustment = &desc.adjustments[i];
        uint32_t index = 0;
        TW_RT_TRY(tw_scene_find_parameter(scene, adjustment->name, adjustment->value, &index));
        if (memchr(values->parameters, (int)index, values->count))
            return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "a volume sets '%s' twice",
                              adjustment->name);
        values->parameters[values->count] = (uint8_t)index;
        memcpy(values->values[values->count++], adjustment->value,
               tw_scene_parameter(index)->components * sizeof(float));
    }
    return TW_RESULT_OK;
}

static bool blends_before(const tw_volume_place *a, const tw_volume_place *b) {
    return a->priority != b->priority ? a->priority < b->priority : a->serial < b->serial;
}

// Puts `place` in order, given a gap in the list.
static void settle(tw_scene_volumes *volumes, uint32_t gap, const tw_volume_place *place) {
    tw_volume_place *places = volumes->places.items;
    for (; gap > 0 && blends_before(place, &places[gap - 1]); gap--)
        places[gap] = places[gap - 1];
    for (; gap + 1 < volumes->places.count && blends_before(&places[gap + 1], place); gap++)
        places[gap] = places[gap + 1];
    places[gap] = *place;
}

tw_result tw_scene_add_volume(tw_scene *scene, const tw_volume_desc *desc, tw_volume_id *id) {
    TW_RT_NEED(scene);
    tw_scene_volumes *volumes = &scene->volumes;
    tw_volume_place place;
    tw_volume_values values;
    TW_RT_TRY(read_volume(scene, desc, &place, &values));
    TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &volumes->places, 1));
    if (volumes->places.count == volumes->values.count) {
        TW_RT_TRY(TW_RESERVE_MORE(&scene->host, &volumes->values, 1));
        place.index = volumes->values.count++;
    }
    while (volumes->values.items[place.index].used)
        place.index++;
    place.serial = volumes->serial++;
    volumes->values.items[place.index] = values;
    settle(volumes, volumes->places.count++, &place);
    if (id)
        *id = place.index + 1;
    return TW_RESULT_OK;
}

static tw_result find_place(const tw_scene *scene, tw_volume_id id, uint32_t *at) {
    TW_RT_NEED(scene);
    for (*at = 0; *at < scene->volumes.places.count; ++*at)
        if (scene->volumes.places.items[*at].index == id - 1)
            return TW_RESULT_OK;
    return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT, "there is no volume %u", id);
}

tw_result tw_scene_set_volume(tw_scene *scene, tw_volume_id id, const tw_volume_desc *desc) {
    uint32_t at = 0;
    tw_volume_place place;
    tw_volume_values values;
    TW_RT_TRY(find_place(scene, id, &at));
    TW_RT_TRY(read_volume(scene, desc, &place, &values));
    place.index = id - 1;
    place.serial = scene->volumes.places.items[at].serial;
    scene->volumes.values.items[place.index] = values;
    settle(&scene->volumes, at, &place);
    return TW_RESULT_OK;
}

tw_result tw_scene_remove_volume(tw_scene *scene, tw_volume_id id) {
    uint32_t at = 0;
    TW_RT_TRY(find_place(scene, id, &at));
    tw_volume_place *place = &scene->volumes.places.items[at];
    memmove(place, place + 1, (--scene->volumes.places.count - at) * sizeof *place);
    scene->volumes.values.items[id - 1].used = false;
    return TW_RESULT_OK;
}

tw_result tw_scene_set_volume_point(tw_scene *scene, const float position[3]) {
    TW_RT_NEED(scene);
    if (position && !isfinite(tw_length(tw_vec3_at(position))))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "the point at which volumes blend is not finite");
    scene->volumes.has_point = position != NULL;
    if (position)
        scene->volumes.point = tw_vec3_at(position);
    return TW_RESULT_OK;
}

static float share_at(const tw_volume_place *place, tw_vec3 point) {
    tw_vec3 offset = tw_subtract(point, place->center);
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        float outside = fabsf(tw_dot(offset, place->axes[i])) - place->half_size[i];
        squared += outside > 0 ? outside * outside : 0;
    }
    float distance = sqrtf(squared) - place->radius;
    if (distance <= 0)
        return place->weight;
    return distance < place->fade ? place->weight * (1 - distance / place->fade) : 0;
}

static void blend_toward(tw_blend *blends, const tw_volume_values *values, float share) {
    for (uint32_t i = 0; i < values->count; i++) {
        tw_blend *blend = &blends[values->parameters[i]];
        for (int c = 0; c < 4; c++)
            blend->added[c] = blend->added[c] * (1 - share) + values->values[i][c] * share;
        blend->share = blend->share * (1 - share) + share;
    }
}

void tw_scene_blend_volumes(tw_scene *scene) {
    tw_scene_volumes *volumes = &scene->volumes;
    tw_vec3 point = volumes->has_point ? volumes->point
                                       : tw_vec3_at(scene->views[TW_CAMERA_MAIN].desc.position);
    memcpy(volumes->blended, volumes->direct, sizeof volumes->blended);
    for (uint32_t i = 0; i < volumes->places.count; i++) {
        const tw_volume_place *place = &volumes->places.items[i];
        float share = share_at(place, point);
        if (share > 0)
            blend_toward(volumes->blended, &volumes->values.items[place->index], share);
    }
    tw_scene_adjust_frame(scene);
    tw_scene_update_lighting(scene);
}
