// Running a check on every variant. One fault usually breaks many of them, so it is reported once,
// with the keywords that matter.
#ifndef TW_VARIANTS_BUILDER_FAILURES_H
#define TW_VARIANTS_BUILDER_FAILURES_H

#include "variants/builder/request.h"

typedef struct tw_checker {
    const tw_build_context *context;
    tw_table reported; // a set of failures
    tw_table located;  // of tw_location: the declarations that have been looked for
} tw_checker;

// What is wrong with one variant, or NULL.
typedef const tw_failure *tw_variant_check(tw_checker *checker, const tw_request *request,
                                           const tw_instance *instance);

// Reports each distinct failure once, with the smallest keyword setting that causes it.
bool tw_check_requests(tw_checker *checker, tw_requests requests, tw_variant_check *check);

// Whether every variant passes. It reports nothing.
bool tw_request_passes(tw_checker *checker, const tw_request *request, tw_variant_check *check);

// As tw_check_requests on a build's sets, but an alternative that fails leaves the list instead.
bool tw_check_sets(tw_checker *checker, tw_requests *sets, tw_variant_check *check);

#endif
