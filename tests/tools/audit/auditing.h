// Audits a frame, and holds the driver's side against what `explain` tells the user. That shares
// nothing with the comparison that the command makes itself.
#ifndef TW_TESTS_AUDIT_AUDITING_H
#define TW_TESTS_AUDIT_AUDITING_H

#include "tests/testing.h"

#include <jansson.h>

// The shaders that these tests' frames name. `depth_shaders` declares those for `draw` passes.
void write_shaders(void);
extern const char depth_shaders[];

typedef struct audited {
    json_t *plan, *audit; // the two commands' JSON, which the caller frees
    const char *fault;    // NULL if the driver bears out all that the plan says
} audited;

// Makes frame.pack. `flags` are for `compile` and `explain`, as "-p android".
void compile_frame(const char *description, const char *flags);

// Of the pack that compile_frame made. `options` is as "--set msaa=4".
audited audit_frame(const char *description, const char *flags, const char *options,
                    uint32_t model);
audited audit_backend(const char *description, const char *flags, const char *options,
                      uint32_t model, const char *backend);

// Whether the plan has a warning with this id and these words, for that Adreno.
const json_t *find_warning(const json_t *plan, const char *id, const char *words, uint32_t model);

// A member of a member, by a path such as "driver.early_depth.state".
const json_t *member(const json_t *object, const char *path);
const char *text_at(const json_t *object, const char *path);

void free_audited(audited *result);

#endif
