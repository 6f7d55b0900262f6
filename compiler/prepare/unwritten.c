// Reports reads of what nothing wrote, with the likeliest cause.
#include "compiler/model/messages.h"
#include "compiler/prepare/prepare.h"

static uint32_t first_writer(const tw_work *work, tw_part part, uint32_t from) {
    for (uint32_t n = from; n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            if (access->writes && tw_parts_overlap(access->use.part, part))
                return n;
    return TW_NONE;
}

// Whether `later` takes, directly or not, something that `earlier` writes.
static bool feeds(const tw_work *work, uint32_t earlier, uint32_t later) {
    bool *fed = TW_NEW(work->arena, bool, later + 1);
    fed[earlier] = true;
    for (uint32_t n = earlier + 1; n <= later; n++) {
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses) {
            for (uint32_t i = 0; access->reads && i < access->cells.count; i++) {
                uint32_t writer = work->versions.items[access->seen[i]].writer;
                fed[n] |= writer != TW_NONE && fed[writer];
            }
        }
    }
    return fed[later];
}

static bool sees_a_write(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    const tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
    const tw_resource *declared = &work->frame->resources.items[resource->declared];
    if (resource->role == TW_ROLE_PREVIOUS) {
        tw_part current = access->use.part;
        current.resource = resource->partner;
        return first_writer(work, current, 0) != TW_NONE;
    }
    if (declared->imported == TW_IMPORT_KEEP || declared->persistent || declared->has_fallback)
        return true;
    for (uint32_t i = 0; i < access->cells.count; i++)
        if (work->versions.items[access->seen[i]].writer != TW_NONE)
            return true;
    // A pass that reads what it writes, such as a counter, starts from the `clear` value.
    TW_EACH (const tw_access, other, node->accesses)
        if (other->writes && access->use.kind != TW_USE_SAMPLE &&
            tw_same_part(other->use.part, access->use.part))
            return true;
    return false;
}

static void report(const tw_work *work, uint32_t reader, const tw_access *access, bool culled) {
    const tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
    const tw_resource *declared = &work->frame->resources.items[resource->declared];
    const char *disabled = declared->disabled_writer;
    const char *pass = work->nodes.items[reader].pass->name, *verb = tw_use_verb(access->use.kind);
    const char *setting = work->frame->setting;
    if (disabled) {
        if (!culled)
            tw_report_hint(work->diagnostics, access->at,
                           "give it a `fallback`, or this pass the same `when`",
                           TW_MESSAGE_WRITER_OFF, pass, verb, access->name, disabled,
                           *setting ? tw_format(work->arena, " with %s", setting) : "");
        return;
    }
    uint32_t writer = first_writer(work, access->use.part, reader);
    const char *hint = "write it first, or make it imported or persistent";
    if (resource->role == TW_ROLE_PREVIOUS)
        hint = tw_format(work->arena, "that is last frame's '%s', so some pass must write '%s'",
                         declared->name, declared->name);
    if (writer == reader)
        writer = TW_NONE;
    if (writer != TW_NONE && feeds(work, reader, writer)) {
        hint = tw_format(work->arena, "'%s.previous' is last frame's", access->name);
        tw_report_hint(work->diagnostics, access->at, hint, TW_MESSAGE_CYCLE, pass, verb,
                       access->name, work->nodes.items[writer].pass->name, pass);
        return;
    }
    if (writer != TW_NONE)
        hint = tw_format(work->arena, "'%s' writes it later: put that first, or use '%s.previous'",
                         work->nodes.items[writer].pass->name, access->name);
    tw_report_hint(work->diagnostics, access->at, hint, TW_MESSAGE_READ_BEFORE_WRITE, pass, verb,
                   access->name);
}

void tw_report_unwritten(tw_work *work, const bool *culled) {
    for (uint32_t n = 0; n < work->nodes.count && work->diagnostics->errors < TW_MAX_DIAGNOSTICS;
         n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (const tw_access, access, node->accesses)
            if (!access->writes && !sees_a_write(work, node, access))
                report(work, n, access, culled[n]);
    }
}
