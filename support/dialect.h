// What C compilers spell differently. scripts/layers refuses their own words anywhere else in the
// command.
#ifndef TW_SUPPORT_DIALECT_H
#define TW_SUPPORT_DIALECT_H

#include <stdint.h>

#if defined(__GNUC__) && defined(__MINGW32__) && !defined(__clang__)
// `printf` would mean Microsoft's old one, which MinGW replaces.
#define TW_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define TW_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define TW_PRINTF(format_index, first)
#endif

#ifdef __GNUC__

#define TW_NEVER_NULL __attribute__((returns_nonnull))
#define TW_THREAD_LOCAL _Thread_local

// Of the first two, `bits` is not 0.
static inline uint32_t tw_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t tw_highest_bit(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}

static inline uint32_t tw_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

#else

#define TW_NEVER_NULL
#define TW_THREAD_LOCAL __declspec(thread)

static inline uint32_t tw_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

static inline uint32_t tw_lowest_bit(uint64_t bits) {
    return tw_count_bits(~bits & (bits - 1));
}

static inline uint32_t tw_highest_bit(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return tw_count_bits(bits) - 1;
}

#endif

#endif
