// Reading descriptions in tests. Each text is saved as frame.yaml, after a line "tilewright: 1".
#ifndef TW_TESTS_GRAPH_READING_H
#define TW_TESTS_GRAPH_READING_H

#include "graph/description.h"
#include "tests/testing.h"

// Saves a file for others to use, likewise.
const char *write_description(const char *name, const char *text);

// These fail the test on any error. `setting` is as in "msaa=4 ssao=true".
const tw_platform *load_platform(const char *name);
const tw_description *load_description(const char *platform, const char *path);
const tw_description *read_description(const char *platform, const char *text);
const tw_frame *frame_for(const tw_description *description, const char *setting);
const tw_frame *read_frame(const char *text); // the default, on mali-g76

// These fail the test if there is none.
const tw_resource *resource_named(const tw_frame *frame, const char *name);
const tw_pass *pass_named(const tw_frame *frame, const char *name);
const tw_shader *shader_named(const tw_frame *frame, const char *name);

// As in "shadow gbuffer", "color:hdr sample:bloom.mip0", "A=1 B=2" and "1/2 of scene".
const char *spell_passes(const tw_frame *frame);
const char *spell_uses(const tw_pass *pass);
const char *spell_defines(tw_defines defines);
const char *spell_size(const tw_frame *frame, const char *resource);

// Each '@' in `text` marks the place of an error, and there are no others. `ids` has their ids in
// order, between spaces. The first one's text or hint holds `words`.
typedef struct fault_case {
    const char *ids, *words, *text;
} fault_case;
void assert_fault_cases(const fault_case *cases, size_t count, bool are_profiles);
#define assert_faults(cases) assert_fault_cases(cases, TW_COUNT(cases), false)

// Saves the YAML blocks of a page of the manual into a scratch folder: as NAME.yaml where the first
// line is "# NAME.yaml", and else under a number where it is "tilewright: 1".
void save_examples(const char *page, const char *folder);

#endif
