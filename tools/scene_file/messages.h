// The messages about scene files. Ids are stable.
#ifndef TW_TOOLS_SCENE_FILE_MESSAGES_H
#define TW_TOOLS_SCENE_FILE_MESSAGES_H

#define TW_MESSAGE_NOT_A_SCENE TW_ERROR, "not-a-scene", "a scene file starts with `scene: 1`"
#define TW_MESSAGE_SCENE_UNKNOWN_NAME TW_ERROR, "unknown-name", "no %s above is named '%s'"
#define TW_MESSAGE_SCENE_NEEDS TW_ERROR, "scene-needs", "%s needs %s"
#define TW_MESSAGE_SCENE_TOO_LARGE TW_ERROR, "scene-too-large", "%s can have at most %u %s"
#define TW_MESSAGE_NOT_ADJUSTABLE \
    TW_WARNING, "not-adjustable", \
        "'%s' changes nothing, as the pack's <tw/%s.yaml> lacks `adjustable: true`"
#define TW_MESSAGE_BAD_BAKE TW_ERROR, "bad-bake", "'%s' %s"
#define TW_MESSAGE_STALE_BAKE \
    TW_ERROR, "stale-bake", "'%s' was baked for other objects or lights, or for another grid"
#define TW_MESSAGE_BAD_IMAGE TW_ERROR, "bad-image", "cannot read the image '%s': %s"
#define TW_MESSAGE_BAD_MODEL TW_ERROR, "bad-model", "cannot load the model '%s': %s"
#define TW_MESSAGE_NO_SIMPLIFIER                                                             \
    TW_WARNING, "no-simplifier",                                                             \
        "stand-ins are merged but not simplified: this build has no meshoptimizer (Debian: " \
        "libmeshoptimizer-dev)"
#define TW_MESSAGE_MODEL_TEXTURE \
    TW_WARNING, "model-texture", "the model's texture '%s' is left out: %s"

#endif
