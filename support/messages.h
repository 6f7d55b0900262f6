// The messages of support/. Ids are stable.
#ifndef TW_SUPPORT_MESSAGES_H
#define TW_SUPPORT_MESSAGES_H

#define TW_MESSAGE_CANNOT_READ TW_ERROR, "cannot-read", "cannot read '%s': %s"
#define TW_MESSAGE_CANNOT_WRITE TW_ERROR, "cannot-write", "cannot write '%s': %s"
#define TW_MESSAGE_FILE_TOO_LARGE TW_ERROR, "file-too-large", "'%s' is over the limit of %s"

#endif
