// A selection against one pass interface, with the units and jobs of each of its variants.
#ifndef TW_VARIANTS_BUILDER_REQUEST_H
#define TW_VARIANTS_BUILDER_REQUEST_H

#include "variants/builder/jobs.h"
#include "variants/link/linkage.h"
#include "variants/select/select.h"
#include "variants/source/source.h"

// One variant of one request.
typedef struct tw_instance {
    const tw_unit *units[TW_STAGE_COUNT];
    tw_back_end_job *jobs[TW_STAGE_COUNT];
    bool is_elsewhere; // another shard finishes it
    bool keeps_alpha;  // for alpha-to-coverage, though the pass has no colour attachment
    struct tw_instance *other_alpha; // the same with the opposite `keeps_alpha`, or NULL
} tw_instance;

typedef struct tw_request {
    const tw_selection *selection;
    const tw_pass_interface *interface; // NULL without a pass
    uint32_t set;                       // TW_NONE while only scanned
    const tw_stage_input *inputs[TW_STAGE_COUNT];
    VkShaderStageFlags stages, built_in; // of all its inputs, and of the built-in ones
    tw_instance *instances;              // by variant; NULL until prepared
    bool baked;                          // their units are the baked ones, where any are needed
    bool is_alternative;                 // see alternatives.h
    tw_slots slots;
} tw_request;
typedef TW_LIST(tw_request *) tw_requests;

// All requests of a build, and what compiles them.
typedef struct tw_request_table {
    const tw_build_context *context;
    tw_front_ends *front_ends;
    tw_unit_queue *units;
    tw_table requests;
} tw_request_table;

// The request with this key, which is made if it is new.
tw_request *tw_find_request(tw_request_table *table, tw_hash key, const tw_selection *selection,
                            const tw_pass_interface *interface);

// `interface` may be NULL.
tw_hash tw_request_key(const tw_selection *selection, const tw_pass_interface *interface);

// Reads the request's files, and queues each unit that is new. False after an error.
bool tw_prepare_request(tw_request_table *table, tw_request *request);

// Assigns slots over requests that are all for one shader, and have all compiled.
void tw_assign_request_slots(tw_arena *arena, tw_requests requests);

// The requests for the shader of this name.
tw_requests tw_requests_of(tw_arena *arena, tw_requests requests, const char *shader);

// A request as a front end sees it, and a variant as the linker does.
tw_shader_use tw_use_of(const tw_request *request);
tw_linkage tw_linkage_of(const tw_request *request, const tw_instance *instance);

// What a stage of a variant declares; NULL if there is no such stage.
const tw_reflection *tw_instance_reflection(const tw_instance *instance, tw_stage stage);

#endif
