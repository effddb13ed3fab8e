/* Sega's files are a series of chunks: four letters, a length that may be wrong, and a body. */
#include "txfile/parse.h"

#define PVM_HEADER_BYTES 12U
#define PVM_NAME_BYTES 28U

enum pvm_flag {
    PVM_HAS_GLOBAL_INDEX = 0x01,
    PVM_HAS_SIZE = 0x02,
    PVM_HAS_CODES = 0x04,
    PVM_HAS_NAME = 0x08,
};

static bool is_chunk(const struct txfile_reader *reader, size_t offset, const char *magic)
{
    return has_magic(reader->bytes, reader->size, offset, magic);
}

/* Where its length field says that a chunk ends, or 0 if that is outside the file. */
static size_t declared_end(const struct txfile_reader *reader, size_t offset)
{
    if (reader->size - offset < SEGA_CHUNK_HEADER_BYTES)
        return 0;
    uint32_t length = load32(reader->bytes + offset + 4);
    size_t body = offset + SEGA_CHUNK_HEADER_BYTES;
    return length <= reader->size - body ? body + length : 0;
}

static bool looks_like_chunk(const struct txfile_reader *reader, size_t offset)
{
    if (!declared_end(reader, offset))
        return false;
    for (size_t i = offset; i < offset + 4; i++)
        if (reader->bytes[i] < 'A' || reader->bytes[i] > 'Z')
            return false;
    return true;
}

/* Moves past a GBIX chunk. Its length is trusted only if a texture is where it points. */
static void read_gbix(struct txfile_reader *reader, struct txfile_texture *texture)
{
    size_t start = reader->offset;
    size_t end = declared_end(reader, start);
    texture->has_global_index = true;
    texture->global_index = load32(reader->bytes + start + SEGA_CHUNK_HEADER_BYTES);
    if (end != start + GBIX_BYTES)
        note_oddity(texture, TXFILE_ODD_GBIX_LENGTH);
    if (end < start + 12 || !is_chunk(reader, end, "PVRT")) {
        if (is_chunk(reader, start + 16, "PVRT"))
            end = start + 16;
        else if (is_chunk(reader, start + 12, "PVRT") || end < start + 12)
            end = start + 12;
    }
    reader->offset = end;
}

/*
 * Moves to the next PVRT chunk, noting what lies on the way. An archive promises more, so there
 * anything is stepped over; elsewhere only zeros and whole chunks are.
 */
static bool find_texture(struct txfile_reader *reader, struct txfile_texture *texture)
{
    while (reader->offset < reader->size) {
        size_t offset = reader->offset;
        if (is_chunk(reader, offset, "PVRT"))
            return true;
        if (is_chunk(reader, offset, "GBIX") && reader->size - offset >= 12) {
            read_gbix(reader, texture);
        } else if (looks_like_chunk(reader, offset)) {
            if (is_chunk(reader, offset, "PVPL"))
                reader->palette_offset = offset;
            reader->offset = declared_end(reader, offset);
        } else if (reader->bytes[offset] == 0 || reader->container == TXFILE_PVM) {
            reader->offset++;
        } else {
            break;
        }
    }
    return false;
}

/* Reads the PVRT chunk at the offset, and moves on even if that fails. */
static bool read_texture(struct txfile_reader *reader, struct txfile_texture *texture,
                         struct txfile_error *error)
{
    size_t start = reader->offset;
    size_t end = declared_end(reader, start);
    if (!txfile_read_pvrt(reader, texture, error)) {
        reader->offset = end ? end : start + 4;
        return false;
    }
    /* Padding that the length counts need not be zeros. A wrong length must not hide a chunk. */
    if (end > reader->offset && end - reader->offset < 32 && !texture->run_length &&
        !is_chunk(reader, end - 8, "PVRT") && !is_chunk(reader, end - 8, "GBIX"))
        reader->offset = end;
    return true;
}

static uint32_t pvm_record_bytes(uint32_t flags)
{
    return 2 + (flags & PVM_HAS_NAME ? PVM_NAME_BYTES : 0) + (flags & PVM_HAS_CODES ? 2 : 0) +
           (flags & PVM_HAS_SIZE ? 2 : 0) + (flags & PVM_HAS_GLOBAL_INDEX ? 4 : 0);
}

static uint32_t pvm_listed_count(const struct txfile_reader *reader)
{
    return load16(reader->bytes + 10);
}

/* The record's codes and size are wrong in real archives; the texture's own header has them. */
static void read_pvm_record(const struct txfile_reader *reader, struct txfile_texture *texture)
{
    uint32_t flags = load16(reader->bytes + 8);
    uint32_t record_bytes = pvm_record_bytes(flags);
    const uint8_t *record = reader->bytes + PVM_HEADER_BYTES + reader->entry * record_bytes;
    if (flags & PVM_HAS_NAME)
        memcpy(texture->name, record + 2, PVM_NAME_BYTES);
    if (flags & PVM_HAS_GLOBAL_INDEX) {
        texture->has_global_index = true;
        texture->global_index = load32(record + record_bytes - 4);
    }
}

static bool open_archive(struct txfile_reader *reader, struct txfile_error *error)
{
    if (!txfile_need_bytes(reader->size, PVM_HEADER_BYTES, "PVMH header", error))
        return false;
    uint32_t listed = pvm_listed_count(reader);
    uint32_t table_end = PVM_HEADER_BYTES + listed * pvm_record_bytes(load16(reader->bytes + 8));
    if (listed == 0)
        return TXFILE_FAIL(error, TXFILE_DAMAGED, "the archive lists no textures");
    if (!txfile_need_bytes(reader->size, table_end, "archive's table", error))
        return false;
    reader->offset = table_end;

    /* One unreadable member stands for all that are listed but absent. */
    struct txfile_reader scout = *reader;
    while (reader->count < listed) {
        struct txfile_texture texture = { 0 };
        reader->count++;
        if (!find_texture(&scout, &texture))
            break;
        read_texture(&scout, &texture, NULL);
    }
    return true;
}

bool txfile_open_chunks(struct txfile_reader *reader, struct txfile_error *error)
{
    if (reader->container == TXFILE_PVM)
        return open_archive(reader, error);

    struct txfile_reader scout = *reader;
    struct txfile_texture texture = { 0 };
    if (!find_texture(&scout, &texture))
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "the PVRT chunk that should follow GBIX is missing");

    /* What follows the first texture counts only if it is whole: discs leave stale bytes there. */
    reader->count = 1;
    if (!read_texture(&scout, &texture, NULL) || reader->run_length)
        return true;
    while (reader->count <= TXFILE_MAX_ENTRIES && find_texture(&scout, &texture) &&
           read_texture(&scout, &texture, NULL))
        reader->count++;
    return true;
}

/* A palette chunk right after a texture is its own; otherwise the latest one before it is. */
static void attach_palette(struct txfile_reader *reader, struct txfile_texture *texture)
{
    size_t next = reader->offset;
    while (next < reader->size && reader->bytes[next] == 0)
        next++;
    if (is_chunk(reader, next, "PVPL") && declared_end(reader, next)) {
        reader->palette_offset = next;
        reader->offset = declared_end(reader, next);
    }
    if (reader->palette_offset && texel_is_paletted(texture->layout.format)) {
        texture->palette_chunk = reader->bytes + reader->palette_offset;
        texture->palette_chunk_size = reader->size - reader->palette_offset;
    }
}

bool txfile_next_chunk(struct txfile_reader *reader, struct txfile_texture *texture,
                       struct txfile_error *error)
{
    if (reader->container == TXFILE_PVM)
        read_pvm_record(reader, texture);
    if (!find_texture(reader, texture))
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "cut short: the archive lists %" PRIu32
                           " textures, and the last %" PRIu32 " are missing",
                           pvm_listed_count(reader), pvm_listed_count(reader) - reader->entry);
    size_t start = reader->offset;
    if (!read_texture(reader, texture, error))
        return false;
    if (start >= GBIX_BYTES && is_chunk(reader, start - GBIX_BYTES, "GBIX"))
        txfile_read_size_mark(texture, reader->bytes + start - GBIX_BYTES + GBIX_SIZE_MARK);
    attach_palette(reader, texture);
    return true;
}
