/* From a picture to a texture file. The same input gives the same bytes on every machine. */
#ifndef TXFILE_ENCODE_ENCODE_H
#define TXFILE_ENCODE_ENCODE_H

#include "support/picture.h"
#include "txfile/encode/progress.h"
#include "txfile/txfile.h"

/* As a codebook's length: what Sega's small VQ layout has at the texture's size. */
#define ENCODE_SMALL_CODEBOOK UINT32_MAX

#define ENCODE_USUAL_BUMP_HEIGHT 2 /* as steep as pvrtex and dcbumpgen make it */

/* What to do with a picture whose size the console cannot use. */
enum encode_fit {
    ENCODE_FIT_REFUSE,
    ENCODE_FIT_NEAREST,
    ENCODE_FIT_UP,
    ENCODE_FIT_DOWN,
    ENCODE_FIT_EXACT, /* resize to the shape's width and height */
    ENCODE_FIT_PAD,
};

struct encode_options {
    enum txfile_container container; /* TXFILE_DT, TXFILE_PVR, TXFILE_DTEX or TXFILE_KMG */
    struct txfile_shape shape;       /* the size counts only with ENCODE_FIT_EXACT */
    enum encode_fit fit;
    bool flip;         /* upside down */
    bool wrap;         /* filters take the picture to repeat */
    bool mip_shift;    /* centre smaller levels where the chip's bilinear filter expects them */
    bool keep_hidden;  /* leave the colour of transparent texels alone */
    float dither;      /* 0 to 1 */
    float bump_height; /* the picture is heights, and white is this many texels up; 0: normals */

    enum texel_palette_format palette_format;
    uint32_t colors;                      /* 0 for as many as the format holds */
    const struct txfile_palette *palette; /* use this one, in its own format */
    bool keep_indices;                    /* of the picture, which refer to that palette */
    bool shares_palette;                  /* mark a .dt as using TXFILE_SHARED_PALETTE */

    bool omit_global_index; /* of a .pvr */
    uint32_t global_index;

    struct progress progress;
};

struct encoded_file {
    uint8_t *bytes;
    size_t size;
};

/* Zeroed, it is empty. */
struct encoded {
    struct encoded_file file;
    struct encoded_file palette; /* a .pvp for a .pvr, otherwise a .pal; empty if none is needed */
    struct txfile_texture texture; /* `file`, parsed */
    uint32_t color_count;
    bool kept_indices, dropped_alpha;

    /*
     * Of the largest level against the picture at that size, in dB; infinite if they are equal.
     * Where there is transparency, it is over alpha and the colours multiplied by alpha.
     */
    double psnr;
};

/* RGB565 if it is opaque, ARGB1555 if its alpha is all or nothing, and otherwise ARGB4444. */
enum texel_format encode_suggest_format(const struct picture *picture);

/* The encoder's choice for several pictures. It must stay in place while `options` is used. */
struct shared_palette {
    struct txfile_palette palette;
    uint8_t entries[4 * 256];
};

/*
 * Fits one palette to all the pictures, as `options` will make them, and sets those to use it.
 * Indexed pictures that have the same palette keep it. On failure, `at_fault` says which picture.
 */
bool encode_share_palette(struct shared_palette *shared, const struct indexed_picture *sources,
                          size_t count, struct encode_options *options, size_t *at_fault,
                          struct failure *failure);

bool encode_texture(struct encoded *encoded, const struct indexed_picture *source,
                    const struct encode_options *options, struct failure *failure);
void encoded_free(struct encoded *encoded);

#endif
