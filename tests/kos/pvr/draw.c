#include "draw.h"

int draw_reset(void **state __attribute__((unused)))
{
    pvrsim_test_reset();
    dbglog_set_level(DBG_DISABLED);
    return pvrsim_test_set(PVRSIM_TEST_QUIET, 1) == PVRSIM_OK ? 0 : -1;
}

static struct square square_from(const pvr_poly_cxt_t *context, float x, uint32_t color)
{
    struct square square;
    pvr_poly_compile(&square.header, context);
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        square.corners[i] = (pvr_vertex_t){
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = x + 32 * u,
            .y = 32 * v,
            .z = 1,
            .u = u,
            .v = v,
            .argb = color,
        };
    }
    return square;
}

struct square square_colored(pvr_list_t list, float x, uint32_t color)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_col(&context, list);
    context.gen.shading = PVR_SHADE_FLAT;
    return square_from(&context, x, color);
}

struct square square_textured(pvr_ptr_t texture, int side, int format)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565 | format, side, side, texture,
                     PVR_FILTER_NONE);
    context.txr.env = PVR_TXRENV_REPLACE;
    return square_from(&context, 0, WHITE);
}

void square_send(struct square square)
{
    assert_int_equal(pvr_list_begin(square.header.m0.list_type), 0);
    assert_int_equal(pvr_prim(&square, sizeof square), 0);
    assert_int_equal(pvr_list_finish(), 0);
}

void square_scene(struct square square)
{
    pvr_scene_begin();
    square_send(square);
    assert_int_equal(pvr_scene_finish(), 0);
}

pvr_ptr_t plain_texture(uint16_t texel)
{
    pvr_ptr_t texture = pvr_mem_malloc(128);
    return sq_set16(texture, texel, 128);
}

uint32_t frames_shown(void)
{
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    return frame ? frame->number : 0;
}
