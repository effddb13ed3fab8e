/*
 * Choosing a palette, and its nearest entry to a colour. Visible and transparent colours are kept
 * apart, so that what is transparent stays exactly so.
 */
#ifndef TXFILE_ENCODE_PALETTE_H
#define TXFILE_ENCODE_PALETTE_H

#include "txfile/encode/codebook.h"
#include "txfile/encode/color.h"
#include "txfile/encode/points.h"
#include "txfile/encode/progress.h"

enum {
    VISIBLE,
    HIDDEN,
    VISIBILITIES
};

/* Zeroed, it is empty. */
struct palette {
    enum texel_palette_format format;
    uint32_t count;
    uint32_t colors[256]; /* ARGB8888, each one that the format holds */

    struct palette_search {
        struct codebook *book;
        uint8_t entries[256]; /* for each code */
        uint32_t latest;      /* neighbouring texels tend to be alike */
    } searches[VISIBILITIES];
};

/* The colours that a palette should serve. */
struct histogram {
    struct points points[VISIBILITIES];
    uint32_t most[VISIBILITIES]; /* any more are left out */
};

/* Functions that return false have run out of memory. Free the object either way. */
bool histogram_create(struct histogram *histogram, uint32_t most_visible, uint32_t most_hidden);
void histogram_free(struct histogram *histogram);
void histogram_add(struct histogram *histogram, uint32_t argb, uint32_t weight);

/* Sets the colours, in the palette's format, and indexes them. */
bool palette_choose(struct palette *palette, struct histogram *histogram, uint32_t limit,
                    const struct progress *progress);

/* Call once the colours are set, before palette_nearest(). */
bool palette_index(struct palette *palette);
uint32_t palette_nearest(struct palette *palette, uint32_t argb);

/* Writes the entries as palette RAM takes them, and returns their size. */
size_t palette_store(const struct palette *palette, uint8_t *entries);
void palette_free(struct palette *palette);

#endif
