// The size of a pack, and the cost of getting one module out of it, against plain uses of zstd.
#include "bench/bench.h"
#include "graph/read/read.h"
#include "pack/reader.h"
#include "support/text.h"
#include "tools/compile/driver.h"

#include <zstd.h>

#define ROUNDS 5
#define BASELINE_LEVEL 9

typedef struct figures {
    size_t bytes;
    double seconds; // to get one module, with nothing decoded yet
} figures;

// Plain zstd over each run of `run` neighbouring modules.
static figures measure_zstd(const tw_build *build, uint32_t run) {
    figures result = {0};
    ZSTD_DCtx *context = ZSTD_createDCtx();
    uint32_t blocks = 0;
    for (uint32_t first = 0; first < build->modules.count; first += run, blocks++) {
        tw_arena arena = {0};
        tw_text raw = {&arena};
        for (uint32_t i = first; i < first + run && i < build->modules.count; i++)
            tw_append_bytes(&raw, build->modules.items[i].words,
                            build->modules.items[i].word_count * sizeof(uint32_t));
        size_t capacity = ZSTD_compressBound(raw.size);
        void *frame = tw_allocate(&arena, capacity, 1);
        size_t size = ZSTD_compress(frame, capacity, raw.data, raw.size, BASELINE_LEVEL);
        double start = bench_cpu_seconds();
        for (int round = 0; round < ROUNDS; round++)
            ZSTD_decompressDCtx(context, raw.data, raw.size, frame, size);
        result.seconds += bench_cpu_seconds() - start;
        result.bytes += size;
        tw_arena_free(&arena);
    }
    ZSTD_freeDCtx(context);
    result.seconds /= ROUNDS * blocks;
    return result;
}

static bool measure_pack(const tw_compiled_pack *written, figures *result) {
    tw_packed pack;
    char message[TW_PACKED_MESSAGE_SIZE];
    bool whole = !tw_packed_open(&pack, written->bytes, written->size, NULL, message);
    tw_packed_decoder decoder = {&pack};
    double start = bench_cpu_seconds();
    for (uint32_t i = 0; i < ROUNDS * pack.modules.count; i++) {
        const uint32_t *words;
        whole &= !tw_packed_decode(&decoder, i % pack.modules.count, &words);
        tw_packed_decoder_free(&decoder);
    }
    *result =
        (figures){written->size, (bench_cpu_seconds() - start) / (ROUNDS * pack.modules.count)};
    tw_packed_close(&pack);
    return whole;
}

static void print_row(const char *name, figures row, size_t raw) {
    printf("%-34s %9zu B %6.2f%% %6.0f us a module\n", name, row.bytes,
           100.0 * (double)row.bytes / (double)raw, row.seconds * 1e6);
}

static void print_figures(const tw_build *build, figures pack) {
    size_t raw = 0;
    for (uint32_t i = 0; i < build->modules.count; i++)
        raw += build->modules.items[i].word_count * sizeof(uint32_t);
    printf("%u distinct modules, %zu B of SPIR-V\n", build->modules.count, raw);
    print_row("zstd, each module alone", measure_zstd(build, 1), raw);
    print_row("zstd, blocks of 32 modules", measure_zstd(build, 32), raw);
    print_row("zstd, everything in one block", measure_zstd(build, build->modules.count), raw);
    print_row("the pack, with all of its tables", pack, raw);
}

int main(void) {
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_platform *platform = tw_platform_load(&arena, &diagnostics, "desktop");
    const tw_description *description = tw_description_load(
        &arena, &diagnostics, TW_SOURCE_DIR "/bench/pack/shaders.yaml", platform);
    tw_compiled_pack written = {0};
    figures pack;
    bool done =
        description &&
        tw_compile_pack(&arena, &diagnostics, description, &(tw_driver_options){0}, &written) &&
        measure_pack(&written, &pack);
    if (done)
        print_figures(written.build, pack);
    tw_diagnostics_print(&diagnostics, stderr);
    tw_compiled_pack_free(&written);
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return !done;
}
