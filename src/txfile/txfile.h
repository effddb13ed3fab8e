/*
 * Parsing Dreamcast texture files and palettes held in memory, recognised by content.
 *
 * Console-safe: it needs only libc and texel, allocates nothing and has no global state. Input may
 * have any alignment. Results point into the caller's bytes, which must outlive them. `error` may
 * be NULL everywhere. Compressed files are the business of txfile/wrapper.h, and the file
 * system that of txfile/document.h.
 *
 *     struct txfile_texture texture;
 *     if (!txfile_parse(&texture, bytes, size, 0, &error)) ...
 *     txfile_unpack(&texture, buffer);      // texture.vram_bytes of it, ready for pvr_txr_load
 */
#ifndef TXFILE_TXFILE_H
#define TXFILE_TXFILE_H

#include "texel/image.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The console stops at 1024. Larger files open, unless mipmapped, but are not drawable. */
#define TXFILE_MAX_SIDE 4096U
#define TXFILE_MAX_ENTRIES 65535U

#define TXFILE_SHARED_PALETTE "palette.pal"

enum txfile_container {
    TXFILE_PVR,  /* Sega, with or without GBIX */
    TXFILE_PVM,  /* Sega archive */
    TXFILE_DT,   /* pvrtex */
    TXFILE_DTEX, /* texconv: .tex, .dtex */
    TXFILE_KMG,  /* KallistiOS */
    TXFILE_RAW,  /* no header */
    TXFILE_PVP,  /* Sega palette */
    TXFILE_DPAL, /* pvrtex and texconv palette: .pal */
};

enum txfile_problem {
    TXFILE_UNRECOGNIZED = 1, /* no known magic; it may be headerless */
    TXFILE_FOREIGN,          /* a known format, but not a Dreamcast texture */
    TXFILE_COMPRESSED,       /* gzip or the like: unpack it first */
    TXFILE_DAMAGED,
    TXFILE_NO_SUCH_ENTRY, /* also a palette where a texture was wanted, and the reverse */
};

struct txfile_error {
    enum txfile_problem problem;
    char message[200]; /* names the cause, but not the file */
};

/* How the stored data differs from what video memory holds. txfile_unpack undoes each. */
enum txfile_storage {
    TXFILE_STORED_AS_IS,
    TXFILE_STORED_SHORT_PADDING,   /* the first four bytes of the mip chain are left out */
    TXFILE_STORED_CODES_FROM_ZERO, /* a short codebook that is the start of a full one */
    TXFILE_STORED_RGB555,          /* becomes opaque ARGB1555 */
    TXFILE_STORED_NARROW_ROWS,     /* rows that must be padded to a legal pitch */
    TXFILE_STORED_UNTWIDDLED,      /* mipmapped or paletted, yet in row order */
    TXFILE_STORED_RGBA8888,        /* becomes ARGB4444 */
    TXFILE_STORED_YUV420,          /* macroblocks; become YUV422 */
};

/* What is unusual about a texture that nevertheless opens. Each is a bit in `oddities`. */
enum txfile_oddity {
    TXFILE_ODD_LENGTH_TOO_LARGE,
    TXFILE_ODD_LENGTH_TOO_SMALL,
    TXFILE_ODD_GBIX_LENGTH,
    TXFILE_ODD_TRAILING_BYTES,
    TXFILE_ODD_LEVELS_LOST,
    TXFILE_ODD_LEVELS_SHIFTED,
    TXFILE_ODD_LAYOUT_CODE,
    TXFILE_ODD_TYPE_WORD,
    TXFILE_ODD_UNTWIDDLED_VQ,
    TXFILE_ODD_RUN_LENGTH,
    TXFILE_ODD_NOT_NATIVE,
    TXFILE_ODD_SIZE,
    TXFILE_ODD_CODE_RANGE, /* this and the next are found by txfile_check_indices */
    TXFILE_ODD_PALETTE_RANGE,
    TXFILE_ODDITY_COUNT,
};

struct txfile_texture {
    enum txfile_container container;
    uint32_t width, height;                 /* as stored; the layout's are powers of two */
    uint32_t picture_width, picture_height; /* less, after `encode --pad` */

    /* These describe the texture in video memory, that is, what txfile_unpack writes. */
    struct texel_layout layout;
    uint32_t vram_bytes;       /* not rounded up; only the true rows of a linear texture count */
    uint32_t codebook_entries; /* 0 without VQ; see txfile_codebook_gap */

    /* These describe the file. */
    const uint8_t *data;
    uint32_t data_size;
    size_t data_offset; /* of `data`, from the start of the file */
    enum txfile_storage storage;
    bool run_length;
    uint32_t oddities;

    char name[29]; /* an archive member's, or empty; any bytes, so clean it before showing it */
    bool has_global_index;
    uint32_t global_index;

    /* A palette inside the same file, for txfile_parse_palette, or NULL. */
    const uint8_t *palette_chunk;
    size_t palette_chunk_size;
    bool shares_palette; /* its colours are in TXFILE_SHARED_PALETTE, beside the file */
};

struct txfile_palette {
    enum txfile_container container;
    enum texel_palette_format format; /* as stored */
    uint32_t count;                   /* colours in the file, up to 1024 */
    uint32_t bank;                    /* where a .pvp asks to be loaded; usually 0 */
    const uint8_t *data;
};

/* Walks the textures of a file. Only `container` and `count` are for the caller to read. */
struct txfile_reader {
    enum txfile_container container;
    uint32_t count; /* textures: more than one in archives and concatenations, 0 in a palette */

    const uint8_t *bytes;
    size_t size, offset;
    uint32_t entry;
    size_t palette_offset;
    bool run_length;
};

/* Whether it starts as a texture file or palette does, however it goes on. */
bool txfile_has_magic(const void *bytes, size_t size);

/* Such as "a Khronos KTX texture", for a file that gets mistaken for a texture; otherwise NULL. */
const char *txfile_foreign_name(const void *bytes, size_t size);
bool txfile_has_foreign_magic(const void *bytes, size_t size); /* so that its name is no guess */

/* Identifies a file, texture or palette, and counts its textures. */
bool txfile_open(struct txfile_reader *reader, const void *bytes, size_t size,
                 struct txfile_error *error);

/* The next of `count` textures. After a member that fails, the following one may still be read. */
bool txfile_next(struct txfile_reader *reader, struct txfile_texture *texture,
                 struct txfile_error *error);

/* Both of the above, for the texture numbered `entry` from 0. */
bool txfile_parse(struct txfile_texture *texture, const void *bytes, size_t size, uint32_t entry,
                  struct txfile_error *error);

bool txfile_parse_palette(struct txfile_palette *palette, const void *bytes, size_t size,
                          struct txfile_error *error);

/* Nothing but entries, as palette RAM takes them. */
bool txfile_parse_raw_palette(struct txfile_palette *palette, const void *bytes, size_t size,
                              enum texel_palette_format format, struct txfile_error *error);

/*
 * The places where the palette of the texture file at `path` may be, best first: attempt 0 is where
 * the encoder puts it. False after the last, and for a name that does not fit.
 */
bool txfile_palette_path(const struct txfile_texture *texture, const char *path, uint32_t attempt,
                         char *place, size_t size);

/* The length of a path without a final .gz or .prs. */
size_t txfile_unwrapped_length(const char *path);

/* ARGB8888; transparent black past the end. */
uint32_t txfile_palette_color(const struct txfile_palette *palette, uint32_t index);

/* What the user must say about headerless data. Zero means: twiddled, no VQ, no mipmaps. */
struct txfile_shape {
    enum texel_format format;
    uint32_t width, height;
    bool linear, vq, mipmapped;
    uint32_t codebook_entries; /* 0 for 256 */
};

/* What a KMG file says of itself, unchecked against its data, as KOS's own loader takes it. */
bool txfile_parse_kmg_header(struct txfile_shape *shape, uint32_t *data_bytes, const void *bytes,
                             size_t size, struct txfile_error *error);

/* Checks a shape and fills in all that follows from it, leaving `data` unset. */
bool txfile_set_shape(struct txfile_texture *texture, const struct txfile_shape *shape,
                      struct txfile_error *error);

/* With a width of 0, it finds the square, mipmapped or not, that has exactly `size` bytes. */
bool txfile_parse_raw(struct txfile_texture *texture, const void *bytes, size_t size,
                      const struct txfile_shape *shape, struct txfile_error *error);

/* Writes `vram_bytes` bytes, with stores of any width: on a console, into main memory. */
void txfile_unpack(const struct txfile_texture *texture, void *unpacked);

static inline bool txfile_is_padded(const struct txfile_texture *texture)
{
    return texture->picture_width < texture->width || texture->picture_height < texture->height;
}

/* A short codebook is the end of a full one: the texture's address is this far before its data. */
static inline uint32_t txfile_codebook_gap(const struct txfile_texture *texture)
{
    return texture->layout.vq ? TEXEL_CODEBOOK_BYTES - 8 * texture->codebook_entries : 0;
}

/* True if drawing it needs the stride bit, and the stride register set to `layout.pitch`. */
static inline bool txfile_strided(const struct txfile_texture *texture)
{
    return texture->layout.linear && texture->layout.pitch != 1U << texture->layout.log2_width;
}

/* False if a side of the layout is outside the console's 8 to 1024. */
static inline bool txfile_drawable(const struct txfile_texture *texture)
{
    return !(texture->oddities & 1U << TXFILE_ODD_SIZE);
}

/* The unpacked bytes as an image for texel_read and texel_decode, without a palette. */
struct texel_image txfile_image(const struct txfile_texture *texture, const void *unpacked);

/* For TXFILE_STORED_RGBA8888: a texel as ARGB8888, before unpacking narrows it. */
uint32_t txfile_bitmap_color(const struct txfile_texture *texture, uint32_t x, uint32_t y);

/* Oddity bits for indices that point outside the codebook or past `palette_count` (0: unknown). */
uint32_t txfile_check_indices(const struct txfile_texture *texture, const void *unpacked,
                              uint32_t palette_count);

/* Such as "pvr" and "Sega PVR". */
const char *txfile_container_name(enum txfile_container container);
const char *txfile_container_title(enum txfile_container container);

/* Such as "length-too-large", and a sentence that says what it means for the user. */
const char *txfile_oddity_name(enum txfile_oddity oddity);
const char *txfile_oddity_text(enum txfile_oddity oddity);

#endif
