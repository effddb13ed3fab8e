/* A plain KOS program. Usage: formats PIXEL_MODE PALETTE_FORMAT point|bilinear screen|texture */
#include "formats.h"

#include <kos.h>

static pvr_ptr_t textures[SHAPE_COUNT][FORMAT_COUNT];

static int is_linear(int shape, int format)
{
    return shapes[shape].linear && format < PAL4;
}

static pvr_ptr_t load(int shape, int format)
{
    int width = shapes[shape].width, height = shapes[shape].height;
    int bits = format == PAL4 ? 4 : format == PAL8 ? 8 : 16;
    uint32_t words[CELL * CELL / 2] = { 0 };
    for (int i = 0; i < width * height; i++)
        words[i * bits / 32] |= sheet_texel(format, i % width, i / width) << i * bits % 32;

    pvr_ptr_t texture = pvr_mem_malloc(width * height * bits / 8);
    if (is_linear(shape, format))
        pvr_txr_load(words, texture, width * height * 2);
    else
        pvr_txr_load_ex(words, texture, width, height,
                        bits == 4   ? PVR_TXRLOAD_4BPP
                        : bits == 8 ? PVR_TXRLOAD_8BPP
                                    : PVR_TXRLOAD_16BPP);
    return texture;
}

static void draw(pvr_poly_cxt_t *context, int left, int top)
{
    context->txr.env = PVR_TXRENV_REPLACE;
    context->txr.uv_clamp = PVR_UVCLAMP_UV;
    context->txr.alpha = context->list_type == PVR_LIST_OP_POLY;
    pvr_poly_hdr_t header;
    pvr_poly_compile(&header, context);
    pvr_prim(&header, sizeof header);

    /* Half of one weight step keeps a filtered sample from rounding into the texel before. */
    float nudge = context->txr.filter == PVR_FILTER_BILINEAR ? 1.0F / 64 : 0;
    for (int i = 0; i < 4; i++) {
        int u = i & 1, v = i >> 1;
        pvr_vertex_t vertex = {
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = (float)(left + u * context->txr.width),
            .y = (float)(top + v * context->txr.height),
            .z = 1,
            .u = (float)u + nudge / (float)context->txr.width,
            .v = (float)v + nudge / (float)context->txr.height,
            .argb = 0xFFFFFFFF,
        };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static void draw_sheet(pvr_list_t list, int left, pvr_filter_mode_t filter)
{
    static const int formats[] = {
        PVR_TXRFMT_ARGB1555,
        PVR_TXRFMT_RGB565,
        PVR_TXRFMT_ARGB4444,
        PVR_TXRFMT_PAL4BPP | PVR_TXRFMT_4BPP_PAL(PAL4_BANK),
        PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(PAL8_BANK),
    };
    pvr_list_begin(list);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        for (int format = 0; format < FORMAT_COUNT; format++) {
            int order = is_linear(shape, format) ? PVR_TXRFMT_NONTWIDDLED : PVR_TXRFMT_TWIDDLED;
            pvr_poly_cxt_t context;
            pvr_poly_cxt_txr(&context, list, formats[format] | order, shapes[shape].width,
                             shapes[shape].height, textures[shape][format], filter);
            draw(&context, left + format * CELL, shape * CELL);
        }
    }
    pvr_list_finish();
}

static void show_target(pvr_ptr_t target)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED, 1024,
                     256, target, PVR_FILTER_NONE);
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    draw(&context, 0, 0);
    pvr_scene_finish();
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return 1;
    int palette_format = argv[2][0] - '0';
    pvr_filter_mode_t filter = argv[3][0] == 'b' ? PVR_FILTER_BILINEAR : PVR_FILTER_NONE;
    vid_set_mode(DM_640x480, argv[1][0] - '0');
    vid_set_dithering(false);
    pvr_init_defaults();
    pvr_set_bg_color(1, 0, 1);
    pvr_set_pal_format(palette_format);
    for (uint32_t i = 0; i < 1024; i++)
        pvr_set_pal_entry(i, sheet_palette_entry(palette_format, i));
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        for (int format = 0; format < FORMAT_COUNT; format++)
            textures[shape][format] = load(shape, format);

    pvr_ptr_t target = argv[4][0] == 't' ? pvr_mem_malloc(1024 * 256 * 2) : NULL;
    if (target)
        pvr_scene_begin_rtt(target, 640, 256, 1024);
    else
        pvr_scene_begin();
    draw_sheet(PVR_LIST_OP_POLY, 0, filter);
    draw_sheet(PVR_LIST_TR_POLY, BLENDED_LEFT, filter);
    pvr_scene_finish();
    if (target)
        show_target(target);
    return pvr_shutdown();
}
