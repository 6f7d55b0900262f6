// The messages of the plan checker. Ids are stable.
#ifndef TW_COMPILER_CHECK_MESSAGES_H
#define TW_COMPILER_CHECK_MESSAGES_H

#define TW_MESSAGE_PLAN_MALFORMED TW_ERROR, "plan-malformed", "the plan is malformed at %s: %s"
#define TW_MESSAGE_PLAN_MERGING TW_ERROR, "plan-merging", "the plan merges wrongly at %s: %s"
#define TW_MESSAGE_PLAN_CONTENTS TW_ERROR, "plan-contents", "the plan changes results at %s: %s"
#define TW_MESSAGE_PLAN_LAYOUT TW_ERROR, "plan-layout", "the plan has a wrong layout at %s: %s"
#define TW_MESSAGE_PLAN_HAZARD TW_ERROR, "plan-hazard", "the plan has a hazard at %s: %s"
#define TW_MESSAGE_PLAN_MEMORY TW_ERROR, "plan-memory", "the plan misuses memory at %s: %s"

#define TW_HINT_PLAN_FAULT "this is a bug in Tilewright; --schedule naive may avoid it"

#endif
