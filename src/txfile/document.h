/* A texture file or palette as a desktop tool opens it: unwrapped, unpacked, with its palette. */
#ifndef TXFILE_DOCUMENT_H
#define TXFILE_DOCUMENT_H

#include "support/failure.h"
#include "support/picture.h"
#include "txfile/wrapper.h"

/* Of a file, and of what a compressed one unpacks to. */
#define TXFILE_MAX_FILE_BYTES (256U << 20)

/* Zeroed, or NULL, it means: go by the file's header, and look beside it for a palette. */
struct txfile_document_options {
    const char *palette_path;
    const struct txfile_shape *raw; /* the file has no header, and this is what it holds */
    const enum texel_palette_format *raw_palette; /* of a palette that has no header */
};

struct txfile_member {
    bool readable;
    struct txfile_error error; /* why not */
    struct txfile_texture texture;
};

struct txfile_document {
    char *path;
    enum txfile_container container;
    size_t file_size; /* on disk */
    enum txfile_wrapper wrapper, palette_wrapper;
    bool shape_guessed; /* a bare .vq: the size is certain, RGB565 and twiddled are assumed */

    uint32_t member_count; /* 0 for a palette file; otherwise at least one is readable */
    struct txfile_member *members;

    /* The file itself if it is a palette; otherwise the one named or found, if any is needed. */
    bool has_palette;
    bool palette_named; /* by the user, so it overrides one inside the file */
    char *palette_path;
    struct txfile_palette palette;

    uint8_t *bytes, *palette_bytes;
    size_t size;
};

/* One member, ready to look at. */
struct txfile_view {
    struct txfile_texture texture; /* with the oddities of its indices added */
    uint8_t *unpacked;             /* texture.vram_bytes */
    uint32_t color_count;          /* 0 if there is no palette; `colors` is then a grey ramp */
    uint32_t colors[256];          /* ARGB8888 */
    enum texel_palette_format palette_format; /* as the palette was stored */
    bool palette_embedded;                    /* it is in the texture's own file */

    /*
     * For the caller to set. The chip converts YUV with shifts that each round down, which is up to
     * 3 levels away from the formula that they stand for, and that other tools use.
     */
    bool yuv_by_formula;
};

/*
 * Messages name the path. `problem`, which may be NULL, is set on failure: to 0 unless the content
 * is at fault, and to TXFILE_UNRECOGNIZED if it may be some other kind of file.
 */
bool txfile_document_open(struct txfile_document *document, const char *path,
                          const struct txfile_document_options *options,
                          enum txfile_problem *problem, struct failure *failure);
void txfile_document_close(struct txfile_document *document);

/* The view must be closed before the document. */
bool txfile_view_open(struct txfile_view *view, const struct txfile_document *document,
                      uint32_t entry, struct failure *failure);
void txfile_view_close(struct txfile_view *view);

/* Level 0 is the largest. Bump texels come out as a normal map. The caller frees the picture. */
bool txfile_view_decode(const struct txfile_view *view, uint32_t level, struct picture *picture,
                        struct failure *failure);

/* The same for the top left width x height texels of any image, as the chip reads them. */
bool txfile_decode_image(const struct texel_image *image, uint32_t width, uint32_t height,
                         uint32_t level, struct picture *picture, struct failure *failure);

/* "twiddled", "linear" or "stride". */
const char *txfile_order_name(const struct txfile_texture *texture);

/* The flags that describe it to KOS, such as "PVR_TXRFMT_RGB565 | PVR_TXRFMT_TWIDDLED". */
void txfile_kos_flags(const struct txfile_texture *texture, char *text, size_t size);

#endif
