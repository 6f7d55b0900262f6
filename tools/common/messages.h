// The messages that several subcommands share. Ids are stable.
#ifndef TW_TOOLS_COMMON_MESSAGES_H
#define TW_TOOLS_COMMON_MESSAGES_H

#define TW_MESSAGE_SETTING_BREAKS_RULE TW_ERROR, "broken-rule", "the setting breaks the rule '%s'"

#endif
