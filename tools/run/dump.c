#include "tools/run/dump.h"

#include "support/messages.h"
#include "tools/run/messages.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

// Such as "02-lighting-hdr.png", so that a listing is in the order of the steps.
static const char *file_name(tw_arena *arena, uint32_t step, const char *pass, const char *image) {
    char *name = tw_format(arena, "%02u-%s-%s.png", step, pass ? pass : "step", image);
    for (char *slash = name; (slash = strpbrk(slash, "/\\:"));)
        *slash = '_';
    return name;
}

bool tw_dump_step(tw_dump *dump, const tw_step_context *context) {
    for (uint32_t i = 0; i < context->output_count; i++) {
        tw_resource_info output = {sizeof output};
        tw_pass_id pass = TW_NO_ID;
        if (tw_step_output(context, i, &output, &pass) != TW_RESULT_OK)
            return false;
        if (output.buffer_bytes)
            continue;
        if (output.origin == TW_ORIGIN_PRESENT || output.origin == TW_ORIGIN_IMPORTED)
            output.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT; // as we made them
        const char *obstacle = tw_picture_obstacle(&output);
        if (obstacle) {
            tw_report(dump->gpu->diagnostics, (tw_location){0}, TW_MESSAGE_NOT_DUMPED, output.name,
                      obstacle);
            continue;
        }
        tw_dumped_image *image = TW_PUSH(&dump->arena, &dump->images);
        const char *writer = tw_pack_name(tw_graph_pack(context->graph), TW_ID_PASS, pass);
        image->file = file_name(&dump->arena, context->step, writer, output.name);
        if (!tw_picture_copy(dump->gpu, context->commands, &output, &image->picture))
            return false;
    }
    return true;
}

bool tw_dump_write(tw_dump *dump, const char *folder) {
    tw_diagnostics *diagnostics = dump->gpu->diagnostics;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, folder, strerror(errno));
        return false;
    }
    for (uint32_t i = 0; i < dump->images.count; i++) {
        const tw_dumped_image *image = &dump->images.items[i];
        tw_output png = {tw_format(&dump->arena, "%s/%s", folder, image->file)};
        if (!tw_picture_encode(&dump->arena, diagnostics, &image->picture, TW_PICTURE_LEGIBLE,
                               &png) ||
            !tw_write_files(diagnostics, &png, 1))
            return false;
    }
    return true;
}

void tw_dump_free(tw_dump *dump) {
    for (uint32_t i = 0; i < dump->images.count; i++)
        tw_gpu_destroy_buffer(dump->gpu, &dump->images.items[i].picture.texels);
    tw_arena_free(&dump->arena);
    *dump = (tw_dump){dump->gpu};
}
