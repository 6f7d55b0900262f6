// SPIRV-Tools' C interface, made fit for more than one C file.
#ifndef TW_VARIANTS_SPIRV_TOOLS_H
#define TW_VARIANTS_SPIRV_TOOLS_H

// In 2023.1 its header defines this constant with external linkage, in every file that includes
// it. With later ones the pragma does nothing, and clang must not warn of that.
#if defined(__GNUC__) && !defined(__cplusplus)
#pragma GCC system_header
#pragma weak kDefaultMaxIdBound
#endif
#include <spirv-tools/libspirv.h>

#endif
