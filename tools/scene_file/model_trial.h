// Some damaged models make assimp crash, or ask for all the memory there is. So this program is
// started again to try each one first.
#ifndef TW_TOOLS_SCENE_FILE_MODEL_TRIAL_H
#define TW_TOOLS_SCENE_FILE_MODEL_TRIAL_H

#include <stdbool.h>

// For the start of main(). If this process is a trial, it does not return. A program that doesn't
// call it imports its models untried.
void tw_serve_model_trials(int count, char **arguments);

// `steps` are assimp's. Any thread may call it.
bool tw_survives_import(const char *path, unsigned steps);

#endif
