/* The colours that indices select, and the banks that hold them. */
#ifndef TEXTURE_PALETTE_H
#define TEXTURE_PALETTE_H

#include "texture/objects.h"

/* `palette` NULL means the texture's own, or else the context's. */
dctex_result dct_find_row(struct slice *slice, const dctex_texture *palette, uint32_t offset,
                          struct palette_row *row);

/* ARGB8888. Entries past the palette's end are zero. */
void dct_row_colors(const struct palette_row *row, uint32_t colors[BANK_ENTRIES]);

/* The first slot of a bank with the row's colours, or SLOT_COUNT if the scene has taken all. */
dctex_result dct_load_bank(dctex_context *ctx, const struct palette_row *row, uint32_t *slot);
void dct_use_bank(dctex_context *ctx, const struct palette_row *row, uint32_t slot);

#endif
