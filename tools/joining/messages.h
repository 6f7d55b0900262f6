#ifndef TW_TOOLS_JOINING_MESSAGES_H
#define TW_TOOLS_JOINING_MESSAGES_H

#define TW_MESSAGE_NOT_JOINED \
    TW_ERROR, "plan-malformed", "this is a bug in Tilewright: a plan can't be joined, since %s"

#endif
