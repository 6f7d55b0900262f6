#include "tools/scene_file/model_trial.h"

#include "support/process.h"

#include <stdlib.h>
#include <string.h>

#ifdef TW_HAS_ASSIMP
#include <assimp/cimport.h>
#endif

#define TRIAL_FLAG "--try-model" // followed by the steps and the path
#define GREETING "trying"
#define TRIAL_CPU_SECONDS 120
#ifdef TW_SANITIZE // whose shadow memory is past any limit
#define TRIAL_BYTES 0
#else
#define TRIAL_BYTES ((uint64_t)6 << 30)
#endif

static bool serves_trials;

void tw_serve_model_trials(int count, char **arguments) {
    serves_trials = true;
    if (count != 4 || strcmp(arguments[1], TRIAL_FLAG) != 0)
        return;
    tw_limit_process(TRIAL_BYTES, TRIAL_CPU_SECONDS);
    fputs(GREETING, stdout);
    fflush(stdout);
#ifdef TW_HAS_ASSIMP
    // A file that assimp merely refuses survives, so that its reason is reported.
    if (!aiImportFile(arguments[3], (unsigned)strtoul(arguments[2], NULL, 10)) &&
        strstr(aiGetErrorString(), "bad_alloc"))
        _Exit(EXIT_FAILURE);
#endif
    _Exit(EXIT_SUCCESS);
}

bool tw_survives_import(const char *path, unsigned steps) {
    if (!serves_trials)
        return true;
    tw_arena scratch = {0};
    const char *line[] = {tw_own_program(&scratch), TRIAL_FLAG, tw_format(&scratch, "%u", steps),
                          path};
    const tw_process_result trial = tw_run_process(&scratch, (tw_strings){line, TW_COUNT(line)});
    // One that never began, as when this program has been deleted, says nothing of the model.
    const bool has_failed = trial.failure && strstr(trial.output, GREETING);
    tw_arena_free(&scratch);
    return !has_failed;
}
