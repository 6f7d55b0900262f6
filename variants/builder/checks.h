// The checks of one variant, with their failures placed in its source. All but the last are
// tw_variant_check functions.
#ifndef TW_VARIANTS_BUILDER_CHECKS_H
#define TW_VARIANTS_BUILDER_CHECKS_H

#include "variants/builder/failures.h"

// A stage that did not compile.
const tw_failure *tw_find_compile_error(tw_checker *checker, const tw_request *request,
                                        const tw_instance *instance);

// A module that could not be finished.
const tw_failure *tw_find_job_failure(tw_checker *checker, const tw_request *request,
                                      const tw_instance *instance);

// As tw_check_against_pass.
const tw_failure *tw_find_pass_fault(tw_checker *checker, const tw_request *request,
                                     const tw_instance *instance);

// As tw_check_buffer_sizes.
const tw_failure *tw_find_small_buffer(tw_checker *checker, const tw_request *request,
                                       const tw_instance *instance);

// As tw_check_subpass_inputs.
const tw_failure *tw_find_subpass_input_fault(tw_checker *checker, const tw_request *request,
                                              const tw_instance *instance);

// As tw_check_varyings.
const tw_failure *tw_find_varying_fault(tw_checker *checker, const tw_request *request,
                                        const tw_instance *instance);

// The linker's failure, with its location. NULL gives NULL.
const tw_failure *tw_locate_failure(tw_checker *checker, const tw_instance *instance,
                                    const tw_link_failure *failure);

#endif
