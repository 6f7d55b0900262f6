// The keys and fixed words of profiles. NULL ends each table. A test keeps the schemas in schema/
// and the manual in step with them.
#ifndef TW_GRAPH_PLATFORM_KEYS_H
#define TW_GRAPH_PLATFORM_KEYS_H

extern const char *const tw_profile_keys[], *const tw_bin_keys[], *const tw_limit_keys[];

// A word's index is the number of its bit in tw_format_feature.
extern const char *const tw_feature_words[];

#endif
