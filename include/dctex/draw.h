/* Drawing, between dctex_scene_begin() and dctex_scene_finish(). A draw may stall. */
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

/*
 * KOS cannot be asked which list is open. So in a file that includes this header, its two calls go
 * through these, which take note and do nothing else.
 */
DCTEX_API int dctex_list_begin(pvr_list_t list);
DCTEX_API int dctex_list_finish(void);
#define pvr_list_begin(list) dctex_list_begin(list)
#define pvr_list_finish() dctex_list_finish()

typedef struct dctex_rect {
    float x, y, width, height;
} dctex_rect;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): compiled programs fix the offsets */
typedef struct dctex_quad {
    dctex_texture *texture; /* default: the one bound to `unit`, or else a tinted quad is solid */
    float x, y;             /* the top left corner */
    float width, height;    /* default: the source's */

    /* In texels. A zero side reaches the edge, and only a texture that tiles can be passed. */
    dctex_rect source;
    bool flip_x, flip_y;

    float z; /* 1/w, so greater is nearer; default: in front of the scene's earlier quads, from 1 */

    uint32_t tint; /* 0xAARRGGBB, multiplied in unless it is zero */
    bool tinted;   /* multiplied in even then */

    /* Needed only if a file without this header opened the list. It must be the open one. */
    dctex_list list;

    const dctex_texture *palette; /* default: the texture's own, or else the context's */
    uint32_t palette_offset;      /* the palette's texel for index 0, counted along its rows */

    uint32_t slice;
    uint32_t unit;

    /* Turns it clockwise, in radians, round a point that is this many pixels from its centre. */
    float angle __attribute__((aligned(sizeof(uintptr_t))));
    float pivot_x, pivot_y;

    bool solid;    /* the tint alone, whatever is bound; it needs a width and a height */
    bool additive; /* adds its colour times its alpha to the picture; in the translucent list */
    uintptr_t reserved[2];
} dctex_quad;

/*
 * Sends one quad to the open list. At its own size, unfiltered and untinted, it shows the store's
 * texels exactly. It uses the min filter if it shrinks them, and otherwise the mag filter.
 */
DCTEX_API dctex_result dctex_draw_quad(dctex_context *ctx, const dctex_quad *quad);

/*
 * Sends each in turn, and stops at one that fails. Like quads in a row share one header, which
 * separate calls cannot do, since a header of your own may have come between them.
 */
DCTEX_API dctex_result dctex_draw_quads(dctex_context *ctx, const dctex_quad *quads, size_t count);

/* The fields mean what a quad's do, but `list` is never taken from the open one. */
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
