/* Drawing, between dctex_scene_begin() and dctex_scene_finish(). Both calls may stall. */
#ifndef DCTEX_DRAW_H
#define DCTEX_DRAW_H

#include <dctex/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Not KOS's numbers, so that zero can be the default. */
typedef enum dctex_list {
    DCTEX_LIST_TRANSLUCENT = 0,
    DCTEX_LIST_OPAQUE = 1,
    DCTEX_LIST_PUNCH_THROUGH = 2,
} dctex_list;

typedef struct dctex_rect {
    float x, y, width, height;
} dctex_rect;

typedef struct dctex_quad {
    dctex_texture *texture; /* default: the one bound to `unit` */
    float x, y;             /* the top left corner */
    float width, height;    /* default: the source's */

    /* In texels. A zero side reaches the edge. It may pass the edge only where the texture tiles.
     */
    dctex_rect source;
    bool flip_x, flip_y;

    float z; /* 1/w, so greater is nearer; default: in front of the scene's earlier quads, from 1 */

    uint32_t tint; /* 0xAARRGGBB, multiplied in unless it is zero */
    bool tinted;   /* multiplied in even then */

    dctex_list list; /* the one that is open */

    const dctex_texture *palette; /* default: the texture's own, or else the context's */
    uint32_t palette_offset;      /* the palette's texel for index 0, counted along its rows */

    uint32_t slice;
    uint32_t unit;
    uintptr_t reserved[4];
} dctex_quad;

/*
 * Sends one quad to the open list. At its own size, unfiltered and untinted, it shows the store's
 * texels exactly. It uses the min filter if it shrinks them, and otherwise the mag filter.
 */
DCTEX_API dctex_result dctex_draw_quad(dctex_context *ctx, const dctex_quad *quad);

/* The fields mean what a quad's do. */
typedef struct dctex_material {
    dctex_texture *texture;
    dctex_list list;
    const dctex_texture *palette;
    uint32_t palette_offset;
    uint32_t slice;
    uint32_t unit;
    uintptr_t reserved[4];
} dctex_material;

/*
 * For your own polygons: KOS's default context, with the texture, its bank or bake, its wrap mode,
 * and bilinear filtering if either filter asks for it. The result is good for the open scene only.
 */
DCTEX_API dctex_result dctex_poly_context(dctex_context *ctx, const dctex_material *material,
                                          pvr_poly_cxt_t *poly);

#ifdef __cplusplus
}
#endif

#endif
