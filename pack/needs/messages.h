// The messages of pack/needs/. Ids are stable.
#ifndef TW_PACK_NEEDS_MESSAGES_H
#define TW_PACK_NEEDS_MESSAGES_H

#define TW_MESSAGE_UNSUPPORTED_SPIRV \
    TW_ERROR, "unsupported-spirv", "shader '%s' uses %s, which Tilewright cannot ask of a device"
#define TW_MESSAGE_OVER_DEVICE_LIMIT \
    TW_ERROR, "device-limit", "%s '%s' needs %u %s, and platform '%s' allows %u"
// A shader that no pass names may only be there to be extracted, or be meant for better devices.
#define TW_MESSAGE_LONE_SHADER_LIMIT \
    TW_WARNING, "lone-shader-limit", "%s '%s' needs %u %s, and platform '%s' allows %u"
#define TW_MESSAGE_MANY_STORAGE_BUFFERS                                                    \
    TW_WARNING, "storage-buffer-limit",                                                    \
        "shader '%s' uses %u storage buffers in one stage, so it won't run on devices of " \
        "platform '%s' that allow only %u"

#endif
