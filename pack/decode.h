// Decompression, for the reader's own files.
#ifndef TW_PACK_DECODE_H
#define TW_PACK_DECODE_H

#include "pack/reader.h"

// One zstd frame, which must decode to exactly `size` bytes.
tw_packed_status tw_packed_decompress(tw_packed_decoder *decoder, void *target, size_t size,
                                      const void *frame, size_t frame_size);

#endif
