// Our own rewrites of a module. Each reads a parsed module and gives new words.
#ifndef TW_VARIANTS_SPIRV_REWRITE_H
#define TW_VARIANTS_SPIRV_REWRITE_H

#include "graph/interface.h"
#include "variants/spirv/module.h"

// What linking decides for one global variable.
typedef struct tw_edit {
    uint32_t ordinal; // among the module's global variables
    uint32_t slot;    // its binding or location; TW_NONE takes an output out of the interface
    uint32_t rows;    // for tw_narrow_output, or 0
    // For tw_apply_texel_rules. An array of outputs has an edit for each element with a rule.
    tw_texel_rules rules;
    uint32_t element, component;
} tw_edit;
typedef TW_LIST(tw_edit) tw_edits;

// Makes the bakes, and all that follows from them alone, ordinary constants of `module`. Gives
// NULL, or what is wrong with the result.
const char *tw_bake_module(tw_arena *arena, tw_bakes bakes, tw_spirv *module);

// An output that is taken out becomes a private variable, so that the optimiser removes the work
// behind it.
tw_words tw_apply_edits(tw_arena *arena, const tw_spirv *module, const tw_edit *edits,
                        uint32_t edit_count);

// Leaves a vector output only its first `rows` components; with TW_ALPHA_ONLY, its fourth in all
// four. No other variable's id changes.
#define TW_ALPHA_ONLY 4
tw_words tw_narrow_output(tw_arena *arena, const tw_spirv *module, uint32_t id, uint32_t rows);

// Makes a module follow its edits' texel rules. `globals` has the ids that their ordinals stand
// for. An image is followed into a function only if every call passes one with the same rules, so
// this comes after inlining.
tw_words tw_apply_texel_rules(tw_arena *arena, const tw_spirv *module, tw_indices globals,
                              const tw_edit *edits, uint32_t edit_count);

static inline bool tw_has_texel_rules(tw_texel_rules rules) {
    return rules.written || rules.read || rules.channels || rules.interpolates ||
           rules.resolved_samples > 1;
}

// Gives each member of a block or struct of inputs, or of outputs, a variable of its own, named
// Block.member. It replaces `module`; false if the result can't be parsed.
bool tw_split_varyings(tw_arena *arena, SpvStorageClass storage, tw_spirv *module);

// Takes the shading rate out of a mesh stage that only declares it. Gives no words for any other.
tw_words tw_drop_unused_shading_rate(tw_arena *arena, const tw_spirv *module);

// Makes the position and gl_FragDepth invariant.
tw_words tw_make_depth_invariant(tw_arena *arena, const tw_spirv *module);

// Removes the declarations that no function uses, but for outputs and specialization constants, and
// closes the gaps in the ids. With `strip`, names, lines and source text go too; no id depends on
// it. `ordinals`, unless NULL, gets each global variable's new one, or TW_NONE.
tw_words tw_prune(tw_arena *arena, const tw_spirv *module, bool strip, uint32_t *ordinals);

// Orders the declarations of a stripped module, and numbers its ids, by content. Modules that do
// the same become equal, and similar ones share long runs of bytes, which is what compresses.
tw_words tw_canonicalise(tw_arena *arena, const tw_spirv *module);

#endif
