// Tests on the fake driver: each starts with a new one, and must leave nothing behind.
#ifndef TW_TESTS_RUNTIME_DRY_RUN_H
#define TW_TESTS_RUNTIME_DRY_RUN_H

#include "tests/runtime/fake.h"
#include "tests/runtime/packs.h"

typedef struct dry_run {
    tw_pack *pack;
    tw_graph *graph;
    tw_graph_desc desc;
    VkCommandBuffer commands;
    VkImage screen;
    const tw_frame_info *frame;
} dry_run;
extern dry_run dry;

int dry_before_test(void **state);
int dry_after_test(void **state);
#define DRY_TEST(test) cmocka_unit_test_setup_teardown(test, dry_before_test, dry_after_test)

// Closes what was open, opens data/FRAME.yaml and fills in `desc`.
void dry_open(const char *frame, const char *platform);
// Replaces the graph with one made from `desc`.
tw_result dry_create(void);
// Binds new images and buffers to all of the current plan's imports.
tw_result dry_import(void);
tw_result dry_frame(void);

#endif
