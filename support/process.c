#include "support/process.h"

#include "support/raw_files.h"

#include <errno.h>
#include <string.h>

#define MOST_OUTPUT_BYTES 65536

tw_process_result tw_run_process(tw_arena *arena, tw_strings arguments) {
    FILE *stream = tw_open_temporary_file(); // which can't fill up and stall it, as a pipe would
    if (!stream)
        return (tw_process_result){tw_format(arena, "could not start (%s)", strerror(errno)), ""};
    const char **line = TW_NEW(arena, const char *, arguments.count + 1);
    memcpy(line, arguments.items, arguments.count * sizeof *line);
    const tw_ending ending = tw_launch_program(arena, &(tw_launch){line, NULL, stream, stream});
    tw_process_result result = {ending.failure,
                                tw_read_back(arena, stream, MOST_OUTPUT_BYTES, NULL)};
    fclose(stream);
    if (!ending.failure && ending.status)
        result.failure = tw_format(arena, "exited with %d", ending.status);
    return result;
}
