/* Bringing slices into video memory, at once or through the queue. */
#ifndef TEXTURE_RESIDENCY_H
#define TEXTURE_RESIDENCY_H

#include "texture/objects.h"

/* A store that no render needs: the slice's own, or else a new one. Give it to dct_install. */
dctex_result dct_writable_store(struct slice *slice, bool rather_wait, struct store **store);

dctex_result dct_make_resident(struct slice *slice);
void dct_work_queue(dctex_context *ctx);

#endif
