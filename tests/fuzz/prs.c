/* Sega's PRS compression. The input follows a start that makes it look like a texture file. */
#include "txfile/wrapper.h"

#include "fuzz.h"

#define LIMIT (64U << 10)

static const char start[] = "\xFFPVRT\x88\0\0\0";
#define START_BYTES (sizeof start - 1)

void fuzz_make_seeds(void)
{
    /* Two literals, a short copy, a long one, one with a length byte, and the end. */
    static const char copies[] = "\xB3xy\xFE\xC1\xFF\x0A\xF8\xFF\x75\0";
    fuzz_seed(copies, sizeof copies);
}

/* From a block of exactly that size, so that a read past its end is caught. */
static bool expand(struct txfile_unwrapped *expanded, const uint8_t *data, size_t size,
                   size_t limit)
{
    uint8_t *packed = malloc(START_BYTES + size);
    EXPECT(packed);
    memcpy(mempcpy(packed, start, START_BYTES), data, size);
    struct txfile_error error = { 0 };
    bool whole = txfile_unwrap(expanded, packed, START_BYTES + size, limit, &error);
    EXPECT(whole ? expanded->wrapper == TXFILE_PRS && expanded->size <= limit
                 : !expanded->bytes && error.problem && *error.message);
    free(packed);
    return whole;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct txfile_unwrapped all, part;
    if (!expand(&all, data, size, LIMIT))
        return 0;
    EXPECT(!expand(&part, data, size, all.size - 1));

    /* A file that is cut short gives the start of the same bytes. */
    EXPECT(expand(&part, data, size / 2, all.size));
    EXPECT(!memcmp(part.bytes, all.bytes, part.size));
    free(part.bytes);
    free(all.bytes);
    return 0;
}
