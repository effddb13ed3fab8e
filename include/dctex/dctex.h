/*
 * dctex: textures, palettes, render targets and readback for KallistiOS. The same source builds for
 * a console and for pvrsim.
 *
 *     pvr_init_defaults();
 *     dctex_context *ctx = dctex_context_create(NULL);
 *     dctex_texture *logo;
 *     dctex_texture_load(ctx, "/rd/logo.dt", &logo);
 *
 *     dctex_scene_begin(ctx, NULL);
 *     pvr_list_begin(PVR_LIST_TR_POLY);
 *     dctex_draw_quad(ctx, &(dctex_quad){ .texture = logo, .x = 32, .y = 32 });
 *     pvr_list_finish();
 *     dctex_scene_finish(ctx);
 *
 * A slice is one picture of a texture; a 2D texture has one. A store is a copy of a slice's texels,
 * in main memory or in video memory. A bake is a 16-bit copy of indices with a palette's colours
 * applied. A stall is a wait for the PVR to finish drawing a scene.
 *
 * These rules hold for every call:
 *  - Use dctex from the one thread that drives the PVR.
 *  - A call that fails leaves its object as it was, though it may have evicted stores. A getter
 *    that is given NULL returns zero.
 *  - pvrsim reports a failure whose result is dropped, unless the context's errors are checked.
 *  - What you pass in is copied, and stays yours.
 *  - A zeroed field of a description means its default. Leave `reserved` zeroed.
 *  - Video memory and palette banks that an unfinished render needs are never overwritten or freed.
 *    A call marked "May stall" waits for the render when it has no other way.
 */
#ifndef DCTEX_DCTEX_H
#define DCTEX_DCTEX_H

#include <dctex/context.h>
#include <dctex/draw.h>
#include <dctex/residency.h>
#include <dctex/texture.h>
#include <dctex/ticket.h>
#include <dctex/watch.h>

#endif
