#include "scene/probes/format.h"

#include <stddef.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define DEGREES (TW_PI / 180)
#define SUNSET (-2 * DEGREES)
#define RING_COUNT 5

// The baked suns lie on rings around the zenith. Each starts at +x, and turns toward +z.
static const struct {
    float elevation;
    uint32_t first, count;
} rings[RING_COUNT] = {{5 * DEGREES, 0, 12},
                       {25 * DEGREES, 12, 12},
                       {45 * DEGREES, 24, 12},
                       {67 * DEGREES, 36, 8},
                       {90 * DEGREES, 44, 1}};

uint64_t tw_brick_count(const tw_bake_header *header) {
    return (uint64_t)tw_bricks_along(header, 0) * tw_bricks_along(header, 1) *
           tw_bricks_along(header, 2);
}

uint64_t tw_bake_header_checksum(const tw_bake_header *header) {
    return XXH3_64bits(header, offsetof(tw_bake_header, checksum));
}

uint64_t tw_brick_checksum(const tw_bake_header *header, uint64_t index, const void *brick) {
    return XXH3_64bits_withSeed(brick, offsetof(tw_bake_brick, checksum), header->checksum + index);
}

static bool has_sound_grid(const tw_bake_header *header) {
    bool sound = header->spacing >= 1e-3f && header->spacing <= 1e6f;
    for (int axis = 0; axis < 3; axis++)
        sound &= isfinite(header->origin[axis]) && header->counts[axis] - 1 < TW_BAKE_MAX_SIDE;
    return sound;
}

const char *tw_bake_header_fault(const tw_bake_header *header, uint64_t size) {
    if (memcmp(header->magic, TW_BAKE_MAGIC, sizeof header->magic) != 0)
        return "is not a bake of probes";
    if (size < sizeof *header)
        return "is cut short";
    if (header->version > TW_BAKE_VERSION)
        return "is from a later release";
    if (!header->version || header->checksum != tw_bake_header_checksum(header) ||
        !has_sound_grid(header))
        return "has a damaged header";
    uint64_t expected = tw_brick_offset(tw_brick_count(header));
    return size < expected ? "is cut short" : size > expected ? "has bytes past its end" : NULL;
}

uint32_t tw_pack_light(const float color[3]) {
    float channels[3], greatest = 0;
    for (int i = 0; i < 3; i++) {
        channels[i] = tw_clamp(color[i], 0, 1e18f);
        greatest = channels[i] > greatest ? channels[i] : greatest;
    }
    if (greatest < 1e-18f)
        return 0;
    uint32_t bits;
    memcpy(&bits, &greatest, sizeof bits);
    uint32_t exponent = (bits >> 23) + 1, packed = exponent << 24;
    float inverse;
    bits = (254 - exponent) << 23;
    memcpy(&inverse, &bits, sizeof inverse);
    for (int i = 0; i < 3; i++)
        packed |= (uint32_t)(channels[i] * inverse * 255 + 0.5f) << 8 * i;
    return packed;
}

tw_vec3 tw_baked_sun_direction(uint32_t index) {
    int ring = 0;
    while (index >= rings[ring].first + rings[ring].count)
        ring++;
    float turn = 2 * TW_PI * (float)(index - rings[ring].first) / (float)rings[ring].count;
    float level = cosf(rings[ring].elevation);
    return (tw_vec3){level * cosf(turn), sinf(rings[ring].elevation), level * sinf(turn)};
}

void tw_baked_suns_around(tw_vec3 direction, uint32_t indices[4], float shares[4]) {
    float elevation = asinf(tw_clamp(direction.y, -1, 1));
    float turns = tw_clamp(atan2f(direction.z, direction.x) / (2 * TW_PI) + 1, 0, 2);
    int low = 0;
    while (low + 2 < RING_COUNT && elevation > rings[low + 1].elevation)
        low++;
    float rise = tw_clamp((elevation - rings[low].elevation) /
                              (rings[low + 1].elevation - rings[low].elevation),
                          0, 1);
    float daylight = tw_clamp((elevation - SUNSET) / (rings[0].elevation - SUNSET), 0, 1);
    for (int i = 0; i < 4; i++) {
        int ring = low + i / 2;
        float place = turns * (float)rings[ring].count, past = place - floorf(place);
        indices[i] = rings[ring].first + ((uint32_t)place + (uint32_t)i % 2) % rings[ring].count;
        shares[i] = daylight * (i / 2 ? rise : 1 - rise) * (i % 2 ? past : 1 - past);
    }
}
