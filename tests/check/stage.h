/* Small pieces of KOS programs, from which the checks' tests are put together. */
#ifndef TESTS_CHECK_STAGE_H
#define TESTS_CHECK_STAGE_H

#include "harness.h"

#include <kos.h>
#include <pvrsim/annotate.h>
#include <pvrsim/test.h>

#define RED 0xF800
#define GREEN 0x07E0
#define WHITE 0xFFFF

#define LINEAR_565 (PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED)
#define STRIDE_565 (LINEAR_565 | PVR_TXRFMT_X32_STRIDE)

#define OP PVR_LIST_OP_POLY
#define TR PVR_LIST_TR_POLY
#define PT PVR_LIST_PT_POLY

/* A fresh simulator, with the PVR not yet initialised. */
void stage_reset(bool render_late);

/* A small screen with all five lists enabled. */
pvr_init_params_t stage_params(void);
void stage_init(const pvr_init_params_t *params);

/* Lists the findings so far, for a failure's message. The text lasts until the next call. */
const char *stage_findings(void);

/* Aligned to 32, and the caller's to change until the next call. Up to 2 MiB. */
void *words_of(uint16_t value, size_t bytes);

/* A new block, filled by an upload. */
pvr_ptr_t block_of(uint16_t value, size_t bytes);

/* A new square texture of 16-bit texels, through the twiddler. */
pvr_ptr_t twiddled_of(uint16_t value, uint32_t side);

/* Sets the format to RGB565 too. */
void fill_palette(uint32_t first, uint32_t count, uint32_t color);

/* These last until the next call of either, and may be changed. */
pvr_poly_cxt_t *plain(pvr_list_t list);
pvr_poly_cxt_t *textured(pvr_list_t list, int format, int width, int height, pvr_ptr_t base);

/* Lasts until the next call, and may be changed. */
pvr_poly_hdr_t *compiled(const pvr_poly_cxt_t *source);

/* Zero members mean a white square of 32 pixels at depth 1, with the whole texture on it. */
struct quad {
    float x, y, z, width, height;
    float u0, v0, u1, v1;
    uint32_t argb;
};

/* Lasts until the next call, and may be changed. */
pvr_vertex_t *corners_of(struct quad quad);

void begin(pvr_list_t list);
void wait_for_render(void);

/* Macros, so that what they send has the line that uses them. */
#define SEND(context) pvr_prim(compiled(context), sizeof(pvr_poly_hdr_t))
#define QUAD(...) pvr_prim(corners_of((struct quad){ __VA_ARGS__ }), 4 * sizeof(pvr_vertex_t))
#define DRAW(context) (SEND(context), QUAD(0))

/* A whole scene of one quad. */
#define SCENE(list, context) (begin(list), DRAW(context), pvr_scene_finish())

#endif
