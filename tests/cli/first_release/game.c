/*
 * A small game as the manual of release 0.1.0 has it written, half in plain KOS and half in dctex.
 * It stands for users' programs: never change it to suit a later release.
 */
#include <dctex/dctex.h>
#include <kos.h>
#include <pvrsim/annotate.h>

#define FLOOR_SIDE 32
#define HERO_WIDTH 20
#define HERO_HEIGHT 12

static pvr_ptr_t load_floor(void)
{
    static uint16_t texels[FLOOR_SIDE * FLOOR_SIDE] __attribute__((aligned(32)));
    for (int i = 0; i < FLOOR_SIDE * FLOOR_SIDE; i++)
        texels[i] = (uint16_t)(i % FLOOR_SIDE << 11 | i / FLOOR_SIDE << 6 | 8);
    pvr_ptr_t floor = pvr_mem_malloc(sizeof texels);
    pvrsim_label(floor, "floor");
    pvr_txr_load_ex(texels, floor, FLOOR_SIDE, FLOOR_SIDE, PVR_TXRLOAD_16BPP);
    return floor;
}

static void draw_floor(pvr_ptr_t floor, float side)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565, FLOOR_SIDE, FLOOR_SIDE, floor,
                     PVR_FILTER_BILINEAR);
    pvr_poly_compile(&header, &context);
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_prim(&header, sizeof header);
    for (int corner = 0; corner < 4; corner++) {
        float u = corner >= 2, v = corner % 2 == 0;
        pvr_vertex_t vertex = { .flags = corner == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                                .x = 4 + side * u,
                                .y = 4 + side * v,
                                .z = 0.5F,
                                .u = u,
                                .v = v,
                                .argb = 0xffffffff };
        pvr_prim(&vertex, sizeof vertex);
    }
    pvr_list_finish();
}

static dctex_texture *load_hero(dctex_context *context)
{
    static uint8_t colours[2 * 256][4], indices[HERO_HEIGHT * HERO_WIDTH];
    for (int i = 0; i < 2 * 256; i++) {
        colours[i][i / 256] = (uint8_t)(255 - i % 256 * 16);
        colours[i][3] = i % 256 ? 255 : 0;
    }
    for (int i = 0; i < HERO_HEIGHT * HERO_WIDTH; i++)
        indices[i] = (uint8_t)(i % HERO_WIDTH / 4 + i / HERO_WIDTH / 4);
    dctex_texture *palettes = dctex_texture_create(context, DCTEX_TARGET_2D);
    dctex_texture_set_label(palettes, "Palettes");
    dctex_texture_image(palettes, 0, DCTEX_FORMAT_RGBA8, false, 256, 2, colours);
    dctex_texture *hero = dctex_texture_create(context, DCTEX_TARGET_2D);
    dctex_texture_set_label(hero, "hero");
    dctex_texture_image(hero, 0, DCTEX_FORMAT_R8, false, HERO_WIDTH, HERO_HEIGHT, indices);
    return hero;
}

static const cont_state_t *read_pad(int number)
{
    static const cont_state_t idle;
    maple_device_t *pad = maple_enum_type(number, MAPLE_FUNC_CONTROLLER);
    return pad ? maple_dev_status(pad) : &idle;
}

int main(void)
{
    pvr_init_defaults();
    vid_set_dithering(false);
    dctex_context *context = dctex_context_create(NULL);
    pvr_ptr_t floor = load_floor();
    dctex_texture *hero = load_hero(context);
    dctex_texture *map = dctex_texture_create(context, DCTEX_TARGET_2D);
    dctex_texture_image(map, 0, DCTEX_FORMAT_RGB565, false, 32, 32, NULL);
    dctex_texture_set_render_target(map, true);

    dctex_quad player = { .texture = hero, .x = 40, .y = 40 };
    while (!(read_pad(0)->buttons & CONT_START)) {
        player.x += read_pad(0)->buttons & CONT_DPAD_RIGHT ? 3 : 0;
        player.y += (float)read_pad(0)->joyy / 32;
        player.palette_offset = read_pad(1)->buttons & CONT_A ? 256 : 0;

        dctex_scene_begin(context, map);
        draw_floor(floor, 16 + (float)read_pad(0)->rtrig / 32);
        dctex_scene_finish(context);

        dctex_scene_begin(context, NULL);
        draw_floor(floor, 96);
        pvr_list_begin(PVR_LIST_TR_POLY);
        dctex_draw_quad(context, &player);
        dctex_draw_quad(context, &(dctex_quad){ .texture = map, .x = 120, .y = 8 });
        pvr_list_finish();
        dctex_scene_finish(context);
    }
    pvr_mem_malloc(16 << 20); /* a warning, for the reports */
    bool failed = dctex_check_errors(context) != DCTEX_OK;
    dctex_context_destroy(context);
    return failed;
}
