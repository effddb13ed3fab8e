/*
 * Pictures other than PNG and JPEG are ImageMagick's to decode. Loading it would slow the start of
 * every command several times over, so it is in a module that is opened only for those.
 */
#ifndef FILES_MAGICK_H
#define FILES_MAGICK_H

#include "support/picture.h"

#define MAGICK_MODULE_FILE "pvrsim-magick.so"

/* Gives the first frame. `format` is ImageMagick's name, so that the library never guesses. */
typedef bool magick_decoder(struct picture *picture, const char *format, const void *bytes,
                            size_t size, struct failure *failure);

__attribute__((visibility("default"))) magick_decoder magick_decode;

#endif
