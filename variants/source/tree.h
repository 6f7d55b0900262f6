// Finding and reading a stage's files, each once for the whole build.
#ifndef TW_VARIANTS_SOURCE_TREE_H
#define TW_VARIANTS_SOURCE_TREE_H

#include "graph/shader.h"
#include "variants/model/code.h"
#include "variants/source/file.h"

#define TW_PASS_GLSL "tw/pass.glsl"
#define TW_PASS_HLSL "tw/pass.hlsl"

typedef struct tw_source_files {
    tw_arena *arena;
    tw_strings include_folders;
    tw_table files, trees; // by real path and folder; by root file
    tw_table programs;     // for external/, by extension
    tw_strings paths;      // of the files read, built-in ones left out
} tw_source_files;

typedef struct tw_tree_file {
    const tw_file *file;
    const char *name; // what glslang calls it: unique in the tree, and free of the checkout's path
    // From the folder of the stage's own file; as <name> if it is built in or in an include folder.
    const char *path;
    uint32_t original; // the index of the tree's first file with the same identity
} tw_tree_file;

// A stage's file and all that it could include, whatever its conditions say.
typedef struct tw_source_tree {
    TW_LIST(tw_tree_file) files; // the stage's own is first
    tw_table names, constants;   // sets, by name
    tw_table macros; // of tw_macro, whose `first_token` is NULL where definitions differ
    bool pastes, irregular, includes_pass_header, includes_pass_hlsl, has_condition_macros;
    tw_words ready; // of a file that is SPIR-V already
    tw_hash exact, meaning;
} tw_source_tree;

// NULL after reporting, at `named_at`, that the stage's own file can't be read.
const tw_source_tree *tw_load_tree(tw_source_files *sources, tw_diagnostics *diagnostics,
                                   tw_location named_at, const char *path);

// The whole of the stage's own file.
tw_location tw_tree_location(const tw_source_tree *tree);

// As tw_load_tree, for text that is in memory.
const tw_source_tree *tw_tree_of_source(tw_source_files *sources, const tw_source *source);

// A copy of the tree in which the macros are defined for conditions alone, and not for code.
const tw_source_tree *tw_tree_with_condition_macros(tw_arena *arena, const tw_source_tree *tree,
                                                    tw_defines macros);

// The file that glslang calls by the first `length` bytes of `name`, or NULL.
const tw_file *tw_tree_file_named(const tw_source_tree *tree, const char *name, size_t length);

// Of a file that is in the tree.
const tw_tree_file *tw_tree_entry(const tw_source_tree *tree, const tw_file *file);

// Its text, or none after #pragma once. `included` is by the tree's files, and is kept up to date.
const char *tw_text_to_include(const tw_source_tree *tree, const tw_file *file, bool *included);

// The path of a file that `include` would name but for letter case, or NULL.
const char *tw_include_in_other_case(tw_arena *arena, const tw_source_files *sources,
                                     const tw_file *from, const tw_include *include);

#endif
