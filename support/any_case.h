// Comparing text whatever the case of its ASCII letters, which C11 has no function for.
#ifndef TW_SUPPORT_ANY_CASE_H
#define TW_SUPPORT_ANY_CASE_H

#include <stddef.h>

// As strcmp and strncmp.
int tw_compare_any_case(const char *left, const char *right);
int tw_compare_start_any_case(const char *left, const char *right, size_t length);

#endif
