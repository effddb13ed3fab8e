#include "txfile/wrapper.h"

#include "txfile/gzip.h"
#include "txfile/parse.h"

#include <stdlib.h>

#define CHUNK_ALIGNMENT 16U

static bool allocate(struct txfile_unwrapped *unwrapped, enum txfile_wrapper wrapper, size_t size,
                     struct txfile_error *error)
{
    *unwrapped = (struct txfile_unwrapped){ wrapper, malloc(size + 1), size };
    return unwrapped->bytes || TXFILE_FAIL(error, 0, "out of memory");
}

/* ---- PRS: literals and copies, told apart by flag bits that are read lowest first ---- */

struct prs_input {
    const uint8_t *bytes;
    size_t size, position; /* the position passes the size once a byte was missing */
    uint32_t bits;         /* those left, below a 1 */
};

/* It has no magic, but the first four bytes of a file can only be literals. */
static bool is_prs(const uint8_t *bytes, size_t size)
{
    return size >= 5 && (bytes[0] & 15) == 15 && txfile_has_magic(bytes + 1, 4);
}

static uint32_t prs_byte(struct prs_input *input)
{
    return input->position++ < input->size ? input->bytes[input->position - 1] : 0;
}

static uint32_t prs_bit(struct prs_input *input)
{
    if (input->bits <= 1)
        input->bits = 256 | prs_byte(input);
    uint32_t bit = input->bits & 1;
    input->bits >>= 1;
    return bit;
}

/* Returns the length, or 0 at the end mark. */
static uint32_t prs_copy(struct prs_input *input, uint32_t *distance)
{
    if (!prs_bit(input)) {
        uint32_t length = 2 + 2 * prs_bit(input);
        length += prs_bit(input);
        *distance = 256 - prs_byte(input);
        return length;
    }
    uint32_t word = prs_byte(input);
    word |= prs_byte(input) << 8;
    *distance = 8192 - (word >> 3);
    return word == 0 ? 0 : word & 7 ? (word & 7) + 2 : prs_byte(input) + 1;
}

/* Without `out` it only counts. Data that is cut short gives what it has, for a parser to judge. */
static bool expand_prs(struct prs_input input, uint8_t *out, size_t *size, size_t limit,
                       struct txfile_error *error)
{
    for (*size = 0; *size <= limit;) {
        uint32_t distance = 0, length = 1, literal = 0;
        if (prs_bit(&input))
            literal = prs_byte(&input);
        else
            length = prs_copy(&input, &distance);
        if (length == 0 || input.position > input.size)
            return true;
        if (distance > *size)
            return TXFILE_FAIL(error, TXFILE_DAMAGED,
                               "the PRS data is damaged: it copies from before its start");
        for (size_t at = *size; out && at < *size + length; at++)
            out[at] = distance ? out[at - distance] : (uint8_t)literal;
        *size += length;
    }
    return TXFILE_FAIL(error, TXFILE_COMPRESSED, "it unpacks to more than the limit of %lu bytes",
                       (unsigned long)limit);
}

/* ---- Text mode ---- */

/* How many line feeds there are, if each follows a carriage return; otherwise 0. */
static size_t count_line_ends(const uint8_t *bytes, size_t size)
{
    size_t count = 0;
    for (size_t i = 1; i < size; i++) {
        if (bytes[i] == '\n' && bytes[i - 1] != '\r')
            return 0;
        count += bytes[i] == '\n';
    }
    return count;
}

/* The bytes that the headers do not account for; SIZE_MAX if the file cannot be read in full. */
static size_t surplus(const uint8_t *bytes, size_t size)
{
    struct txfile_reader reader;
    struct txfile_texture texture;
    struct txfile_palette palette;
    if (!txfile_open(&reader, bytes, size, NULL))
        return SIZE_MAX;
    while (reader.entry < reader.count)
        if (!txfile_next(&reader, &texture, NULL))
            return SIZE_MAX;
    size_t end = reader.offset;
    if (reader.count == 0) {
        if (!txfile_parse_palette(&palette, bytes, size, NULL))
            return SIZE_MAX;
        end = palette.container == TXFILE_PVP ? SEGA_CHUNK_HEADER_BYTES + (size_t)load32(bytes + 4)
                                              : DPAL_HEADER_BYTES + 4 * palette.count;
    }
    if (end > size)
        return SIZE_MAX;
    bool aligned = size % CHUNK_ALIGNMENT == 0 && size - end < CHUNK_ALIGNMENT &&
                   reader.container <= TXFILE_PVM;
    for (size_t i = end; aligned && i < size; i++)
        aligned = bytes[i] == 0;
    return aligned ? 0 : size - end;
}

/* Texels can look like line ends, so the proof is a size that is right without the returns. */
static bool undo_text_mode(struct txfile_unwrapped *unwrapped, const uint8_t *bytes, size_t size,
                           struct txfile_error *error)
{
    size_t line_ends = count_line_ends(bytes, size);
    if (line_ends == 0)
        return true;
    if (!allocate(unwrapped, TXFILE_TEXT_MODE, size - line_ends, error))
        return false;
    for (size_t from = 0, to = 0; from < size; from++)
        if (from + 1 == size || bytes[from + 1] != '\n')
            unwrapped->bytes[to++] = bytes[from];
    if (surplus(unwrapped->bytes, unwrapped->size) == 0)
        return true;
    free(unwrapped->bytes);
    *unwrapped = (struct txfile_unwrapped){ 0 };

    /* Some converters spare a pair that was there before, and nothing shows which those are. */
    size_t extra = surplus(bytes, size);
    return extra >= line_ends || 2 * extra <= line_ends ||
           TXFILE_FAIL(error, TXFILE_DAMAGED, TXFILE_TEXT_MODE_DAMAGE " that had none");
}

bool txfile_is_compressed(const void *bytes, size_t size)
{
    return txfile_is_gzip(bytes, size) || is_prs(bytes, size);
}

bool txfile_unwrap(struct txfile_unwrapped *unwrapped, const void *bytes, size_t size, size_t limit,
                   struct txfile_error *error)
{
    *unwrapped = (struct txfile_unwrapped){ 0 };
#ifdef DCTEX_HAVE_ZLIB
    if (txfile_is_gzip(bytes, size)) {
        struct failure failure;
        unwrapped->wrapper = TXFILE_GZIP;
        return txfile_gunzip(bytes, size, limit, &unwrapped->bytes, &unwrapped->size, &failure) ||
               TXFILE_FAIL(error, TXFILE_DAMAGED, "%.180s", failure.message);
    }
#endif
    if (!is_prs(bytes, size))
        return undo_text_mode(unwrapped, bytes, size, error);
    struct prs_input input = { .bytes = bytes, .size = size };
    return expand_prs(input, NULL, &size, limit, error) &&
           allocate(unwrapped, TXFILE_PRS, size, error) &&
           expand_prs(input, unwrapped->bytes, &size, limit, error);
}
