/* Proving scenes over, and the settings that a target borrows from the screen until then. */
#ifndef TEXTURE_TIMELINE_H
#define TEXTURE_TIMELINE_H

#include "texture/objects.h"

/* Waits for the last finished scene to start, which is not a stall. */
dctex_result dct_wait_until_ready(dctex_context *ctx);

/* Stalls, if it has to, until a finished scene is over. */
dctex_result dct_wait_for(dctex_context *ctx, uint32_t scene);

/* Learns what it can without waiting. */
void dct_poll(dctex_context *ctx);

/* Stalls if a download still waits for a render into the texture. */
dctex_result dct_finish_downloads(dctex_texture *texture);

/* For the next scene. `target` is NULL for the screen. The first may stall. */
dctex_result dct_choose_output(dctex_context *ctx, const dctex_texture *target);
void dct_borrow_background(dctex_context *ctx, uint32_t rgb);

#endif
