/* Tells the containers apart, and walks the textures of one. */
#include "txfile/parse.h"

/* A run-length .pvr puts its unpacked size before the first chunk. */
#define RUN_LENGTH_PREFIX_BYTES 4U

/* Fewer bytes than this after the last texture are padding. */
#define TRAILING_BYTES_THRESHOLD 32U

static bool identify(struct txfile_reader *reader)
{
    static const struct {
        char magic[5];
        enum txfile_container container;
        uint32_t offset;
    } signatures[] = {
        { "PVRT", TXFILE_PVR, 0 },
        { "GBIX", TXFILE_PVR, 0 },
        { "PVMH", TXFILE_PVM, 0 },
        { "DcTx", TXFILE_DT, 0 },
        { "DTEX", TXFILE_DTEX, 0 },
        { "KMG", TXFILE_KMG, 0 },
        { "PVPL", TXFILE_PVP, 0 },
        { "DPAL", TXFILE_DPAL, 0 },
        { "PVRT", TXFILE_PVR, RUN_LENGTH_PREFIX_BYTES },
        { "GBIX", TXFILE_PVR, RUN_LENGTH_PREFIX_BYTES },
    };
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        if (has_magic(reader->bytes, reader->size, signatures[i].offset, signatures[i].magic)) {
            reader->container = signatures[i].container;
            reader->offset = signatures[i].offset;
            reader->run_length = signatures[i].offset != 0;
            return true;
        }
    }
    return false;
}

bool txfile_has_magic(const void *bytes, size_t size)
{
    return identify(&(struct txfile_reader){ .bytes = bytes, .size = size });
}

static uint32_t count_dt(struct txfile_reader scout)
{
    uint32_t count = 0;
    while (count <= TXFILE_MAX_ENTRIES &&
           has_magic(scout.bytes, scout.size, scout.offset, "DcTx")) {
        struct txfile_texture texture = { 0 };
        count++;
        if (!txfile_read_dt(&scout, &texture, NULL))
            break;
    }
    return count;
}

bool txfile_open(struct txfile_reader *reader, const void *bytes, size_t size,
                 struct txfile_error *error)
{
    *reader = (struct txfile_reader){ .bytes = bytes, .size = size };
    if (!identify(reader)) {
        txfile_refuse_foreign(bytes, size, error);
        return false;
    }
    switch (reader->container) {
    case TXFILE_PVR:
    case TXFILE_PVM:
        if (!txfile_open_chunks(reader, error)) {
            /* Other consoles' textures start with GBIX too. */
            struct txfile_error foreign;
            txfile_refuse_foreign(bytes, size, &foreign);
            if (error && reader->container == TXFILE_PVR && foreign.problem == TXFILE_FOREIGN)
                *error = foreign;
            return false;
        }
        break;
    case TXFILE_DT:
        reader->count = count_dt(*reader);
        break;
    case TXFILE_DTEX:
    case TXFILE_KMG:
        reader->count = 1;
        break;
    default:
        break;
    }
    return reader->count <= TXFILE_MAX_ENTRIES ||
           TXFILE_FAIL(error, TXFILE_DAMAGED, "more than the limit of %u textures in one file",
                       TXFILE_MAX_ENTRIES);
}

static bool refuse_entry(const struct txfile_reader *reader, uint32_t entry,
                         struct txfile_error *error)
{
    if (reader->count == 0)
        return TXFILE_FAIL(error, TXFILE_NO_SUCH_ENTRY, "a palette, not a texture");
    return TXFILE_FAIL(error, TXFILE_NO_SUCH_ENTRY,
                       "there is no entry %" PRIu32
                       "; entries count from 0, and the last is %" PRIu32,
                       entry, reader->count - 1);
}

bool txfile_next(struct txfile_reader *reader, struct txfile_texture *texture,
                 struct txfile_error *error)
{
    *texture = (struct txfile_texture){ .container = reader->container };
    if (reader->entry >= reader->count)
        return refuse_entry(reader, reader->entry, error);

    bool readable;
    switch (reader->container) {
    case TXFILE_DT:
        readable = txfile_read_dt(reader, texture, error);
        break;
    case TXFILE_DTEX:
        readable = txfile_read_dtex(reader, texture, error);
        break;
    case TXFILE_KMG:
        readable = txfile_read_kmg(reader, texture, error);
        break;
    default:
        readable = txfile_next_chunk(reader, texture, error);
        break;
    }
    reader->entry++;
    if (readable && reader->entry == reader->count &&
        reader->size - reader->offset >= TRAILING_BYTES_THRESHOLD)
        note_oddity(texture, TXFILE_ODD_TRAILING_BYTES);
    return readable;
}

bool txfile_parse(struct txfile_texture *texture, const void *bytes, size_t size, uint32_t entry,
                  struct txfile_error *error)
{
    struct txfile_reader reader;
    if (!txfile_open(&reader, bytes, size, error))
        return false;
    if (entry >= reader.count)
        return refuse_entry(&reader, entry, error);
    while (reader.entry < entry)
        txfile_next(&reader, texture, NULL);
    return txfile_next(&reader, texture, error);
}
