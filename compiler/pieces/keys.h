// Keys that are equal for equal forms.
#ifndef TW_COMPILER_PIECES_KEYS_H
#define TW_COMPILER_PIECES_KEYS_H

#include "compiler/pieces/pieces.h"

tw_hash tw_size_key(tw_size size);

// All that a use of this kind can tell of a declared resource, but for an image's size.
tw_hash tw_type_key(const tw_work *work, uint32_t resource, tw_use_kind kind);

// Of a form that has all but its key.
tw_hash tw_resource_key(const tw_form *form);
tw_hash tw_pass_key(const tw_form *form);

#endif
