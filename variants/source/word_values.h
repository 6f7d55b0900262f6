// Macros whose value is a word, such as an option's `high`, in the preprocessor's conditions.
#ifndef TW_VARIANTS_SOURCE_WORD_VALUES_H
#define TW_VARIANTS_SOURCE_WORD_VALUES_H

#include "variants/model/options.h"
#include "variants/source/input.h"

// The preprocessor takes every word for 0, so `#if QUALITY == high` would always hold. This gives
// the input a tree in whose conditions such words are numbers. In code they stay words, to name a
// function or a variable. `pass` may be NULL. False after an error.
bool tw_number_words(const tw_build_context *context, tw_stage_input *input, const tw_pass *pass);

#endif
