// The messages of tools/drivers/. Ids are stable.
#ifndef TW_TOOLS_DRIVERS_MESSAGES_H
#define TW_TOOLS_DRIVERS_MESSAGES_H

#define TW_MESSAGE_NO_DRIVERS \
    TW_ERROR, "no-drivers", "%s needs Mesa's driver %s, which is not in '%s'"
#define TW_MESSAGE_NEEDS_LINUX \
    TW_ERROR, "needs-linux", "%s needs one of Mesa's drivers, which run only on Linux"
#define TW_MESSAGE_STALE_DRIVERS \
    TW_ERROR, "stale-drivers", "the drivers in '%s' were set up for another version of Tilewright"
#define TW_MESSAGE_DRIVER_FAILED TW_ERROR, "driver-failed", "Mesa's driver for %s %s"

#endif
