/*
 * Making pictures from pictures. Colours are weighted by their alpha, so that a transparent pixel's
 * colour gets nowhere. With `wrap` a picture repeats; otherwise its edges extend.
 */
#ifndef TXFILE_ENCODE_FILTER_H
#define TXFILE_ENCODE_FILTER_H

#include "support/picture.h"
#include "txfile/encode/progress.h"

enum filter_kernel {
    FILTER_CUBIC,        /* Catmull-Rom, for any change of size */
    FILTER_BOX,          /* for halving */
    FILTER_SHIFTED_TENT, /* for halving, centred on the first pixel of each pair */
};

struct filter {
    enum filter_kernel kernel;
    bool wrap;
    const struct progress *progress;
};

/* Fills `to`, which has been created, whatever its size. */
bool filter_resample(struct picture *to, const struct picture *from, const struct filter *filter,
                     struct failure *failure);

/*
 * The chip's bilinear filter mixes in the colour of transparent texels. This gives those beside a
 * visible one its colour, and all the others the mean of those.
 */
void filter_fill_hidden(struct picture *picture, bool wrap);

/* Takes brightness for height, with white `height` pixels above black, and gives a normal map. */
bool filter_heights_to_normals(struct picture *picture, float height, bool wrap,
                               struct failure *failure);

#endif
