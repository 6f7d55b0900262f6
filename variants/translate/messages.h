// The messages of variants/translate/. Ids are stable.
#ifndef TW_VARIANTS_TRANSLATE_MESSAGES_H
#define TW_VARIANTS_TRANSLATE_MESSAGES_H

#define TW_MESSAGE_CANNOT_TRANSLATE TW_ERROR, "cannot-translate", "cannot translate %s to %s: %s"
#define TW_MESSAGE_PUSH_CONSTANTS_IN_BUFFER                                               \
    TW_WARNING, "push-constants-in-buffer",                                               \
        "no cbuffer has the layout of the push constants, so the HLSL reads them from a " \
        "ByteAddressBuffer"
#define TW_MESSAGE_TRANSLATION_NEEDS TW_WARNING, "translation-needs", "in %s, %s needs %s"

#endif
