// The messages of variants/link/. Ids are stable.
#ifndef TW_VARIANTS_LINK_MESSAGES_H
#define TW_VARIANTS_LINK_MESSAGES_H

#define TW_MESSAGE_BINDING_IN_PASS_SET \
    TW_ERROR, "binding-in-pass-set", "'%s' is in descriptor set %u, which is the pass's own"
#define TW_MESSAGE_ATOMIC_READS \
    TW_ERROR, "atomic-reads", "an atomic operation reads '%s', which pass '%s' only writes"
#define TW_MESSAGE_BUFFER_TOO_SMALL \
    TW_ERROR, "buffer-too-small", "pass '%s' uses %llu bytes of buffer '%s', which has %llu"
#define TW_MESSAGE_INPUT_NOT_ATTACHED \
    TW_ERROR, "input-not-attached", "'%s' loads input attachment %u of pass '%s', but %s"
#define TW_MESSAGE_NO_ATTACHMENT \
    TW_ERROR, "no-attachment",   \
        "output '%s' is at location %u, and pass '%s' has %u colour attachment%s"
#define TW_MESSAGE_OUTPUT_TYPE \
    TW_ERROR, "output-type", "output '%s' is %s, and attachment '%s' of pass '%s' (%s) takes %s"
#define TW_MESSAGE_NO_VARYING \
    TW_ERROR, "no-varying", "input '%s' is at location %u, where the %s stage has no output"
#define TW_MESSAGE_VARYING_TYPE \
    TW_ERROR, "varying-type", "input '%s' is %s, and the %s stage's '%s' at location %u is %s"
#define TW_MESSAGE_VARYING_RATE \
    TW_ERROR, "varying-rate",   \
        "input '%s' is one for each %s, and the %s stage's '%s' is one for each %s"
#define TW_MESSAGE_WRONG_PRIMITIVE \
    TW_ERROR, "wrong-primitive", "the geometry stage takes %s, and %s %s"
#define TW_MESSAGE_LAYER_IN_MULTIVIEW \
    TW_ERROR, "layer-in-multiview",   \
        "the geometry stage writes gl_Layer, and pass '%s' draws all of its layers with multiview"
#define TW_MESSAGE_LOCATION_LIMIT \
    TW_ERROR, "location-limit", "'%s' is past the limit of 32 locations"
#define TW_MESSAGE_BINDING_CONFLICT \
    TW_ERROR, "binding-conflict",   \
        "'%s' and '%s' are different kinds of descriptor at set %u, binding %u"

#endif
