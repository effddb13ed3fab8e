/* Data that is already as the PVR reads it. */
#ifndef TEXTURE_READY_MADE_H
#define TEXTURE_READY_MADE_H

#include "texture/objects.h"
#include "txfile/txfile.h"

dctex_result dct_replace_with_data(dctex_texture *texture, const struct txfile_texture *file);

#endif
