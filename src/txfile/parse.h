/* What the container parsers share. */
#ifndef TXFILE_PARSE_H
#define TXFILE_PARSE_H

#include "txfile/formats.h"

#include <inttypes.h>
#include <string.h>

void txfile_error_format(struct txfile_error *error, enum txfile_problem problem,
                         const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Sets the error and is false. */
#define TXFILE_FAIL(error, problem, ...) (txfile_error_format(error, problem, __VA_ARGS__), false)

static inline bool has_magic(const uint8_t *bytes, size_t size, size_t offset, const char *magic)
{
    return offset <= size && size - offset >= 4 && !memcmp(bytes + offset, magic, 4);
}

static inline void note_oddity(struct txfile_texture *texture, enum txfile_oddity oddity)
{
    texture->oddities |= 1U << oddity;
}

bool txfile_need_bytes(size_t available, uint32_t needed, const char *what,
                       struct txfile_error *error);

/* Points the texture, whose shape is set, at its data; or says how much of that is missing. */
bool txfile_set_data(struct txfile_texture *texture, const uint8_t *bytes, size_t size,
                     size_t offset, struct txfile_error *error);

/* Compares a header's idea of the data's size with the truth, allowing for padding. */
void txfile_check_length(struct txfile_texture *texture, int64_t declared, size_t available);

/* Takes the picture's size from SIZE_MARK_BYTES, if they are a mark that suits the texture. */
bool txfile_read_size_mark(struct txfile_texture *texture, const uint8_t *mark);

/* Each parses the texture at reader->offset, and on success moves that past it. */
bool txfile_read_pvrt(struct txfile_reader *reader, struct txfile_texture *texture,
                      struct txfile_error *error);
bool txfile_read_dt(struct txfile_reader *reader, struct txfile_texture *texture,
                    struct txfile_error *error);
bool txfile_read_dtex(struct txfile_reader *reader, struct txfile_texture *texture,
                      struct txfile_error *error);
bool txfile_read_kmg(struct txfile_reader *reader, struct txfile_texture *texture,
                     struct txfile_error *error);

/* Sega's chunked files: .pvr and .pvm. */
bool txfile_open_chunks(struct txfile_reader *reader, struct txfile_error *error);
bool txfile_next_chunk(struct txfile_reader *reader, struct txfile_texture *texture,
                       struct txfile_error *error);

/* Says what a file that is no Dreamcast texture is instead. */
void txfile_refuse_foreign(const uint8_t *bytes, size_t size, struct txfile_error *error);

#endif
