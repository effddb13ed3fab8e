/*
 * Palette swaps: one sprite of indices, drawn in six liveries.
 *
 * The PVR has four banks of 256 colours, so dctex draws the fifth and sixth from bakes, which it
 * makes once. A flashes the first sprite; START ends the program.
 *
 *     pvrsim cc palettes.c -o palettes && pvrsim run ./palettes
 */
#include <dctex/dctex.h>
#include <kos.h>

#define LIVERIES 6
#define FLASH LIVERIES /* one more palette, all white */
#define COLORS 8
#define SIDE 16
#define ZOOM 8

/* The left half. Each digit is an index. */
static const char *const half_ship[SIDE] = {
    "00000001", "00000014", "00000014", "00000135", "00000156", "01000155", "17100134", "13101234",
    "13112334", "13223342", "12334432", "12333232", "11221221", "01101771", "00000170", "00000010",
};

static const uint32_t paints[LIVERIES] = { 0xE84040, 0xF0A020, 0x48C058,
                                           0x3898F0, 0xA860E8, 0xB0B8C8 };

static void put_color(uint8_t *entry, uint32_t rgb, uint32_t eighths)
{
    for (int channel = 0; channel < 3; channel++) {
        uint32_t value = (rgb >> (16 - 8 * channel) & 255) * eighths / 8;
        entry[channel] = value > 255 ? 255 : value;
    }
    entry[3] = 255;
}

static dctex_result upload_palettes(dctex_texture *texture)
{
    uint8_t colors[LIVERIES + 1][COLORS][4] = { 0 }; /* index 0 stays transparent */
    for (int i = 0; i < LIVERIES; i++) {
        put_color(colors[i][1], paints[i], 2);
        put_color(colors[i][2], paints[i], 5);
        put_color(colors[i][3], paints[i], 8);
        put_color(colors[i][4], paints[i] | 0x404040, 11);
        put_color(colors[i][5], 0x204868, 8);
        put_color(colors[i][6], 0xC0F0FF, 8);
        put_color(colors[i][7], 0xFFE080, 8);
    }
    memset(colors[FLASH][1], 255, 4 * (COLORS - 1));
    dctex_texture_set_label(texture, "Palettes");
    return dctex_texture_image(texture, 0, DCTEX_FORMAT_RGBA8, false, COLORS, LIVERIES + 1, colors);
}

static dctex_result upload_ship(dctex_texture *texture)
{
    uint8_t indices[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE / 2; x++)
            indices[y][x] = indices[y][SIDE - 1 - x] = half_ship[y][x] - '0';
    dctex_texture_set_label(texture, "ship");
    return dctex_texture_image(texture, 0, DCTEX_FORMAT_R8, false, SIDE, SIDE, indices);
}

static uint32_t buttons(void)
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    const cont_state_t *state = pad ? maple_dev_status(pad) : NULL;
    return state ? state->buttons : 0;
}

int main(void)
{
    pvr_init_defaults();
    dctex_context *ctx = dctex_context_create(NULL);
    if (!ctx)
        return 1;
    dctex_context_set_background(ctx, 0x101828);
    dctex_texture *ship = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    upload_ship(ship);
    upload_palettes(dctex_texture_create(ctx, DCTEX_TARGET_2D));

    for (int frame = 0; !dctex_check_errors(ctx) && !(buttons() & CONT_START); frame++) {
        dctex_scene_begin(ctx, NULL);
        pvr_list_begin(PVR_LIST_TR_POLY);
        for (int i = 0; i < LIVERIES; i++) {
            int livery = i == 0 && buttons() & CONT_A ? FLASH : i;
            int column = i % 3, row = i / 3;
            float bob = roundf(10 * fsin((float)frame / 20 + (float)i));
            dctex_draw_quad(ctx, &(dctex_quad){ .texture = ship,
                                                .x = (float)(72 + 184 * column),
                                                .y = (float)(80 + 192 * row) + bob,
                                                .width = SIDE * ZOOM,
                                                .height = SIDE * ZOOM,
                                                .palette_offset = COLORS * livery });
        }
        pvr_list_finish();
        dctex_scene_finish(ctx);
    }

    bool failed = dctex_check_errors(ctx) != DCTEX_OK;
    if (failed)
        fprintf(stderr, "%s\n", dctex_error_detail(ctx));
    printf("%u bank loads, %u bakes\n",
           (unsigned)dctex_context_counter(ctx, DCTEX_COUNTER_BANK_LOADS),
           (unsigned)dctex_context_counter(ctx, DCTEX_COUNTER_BAKES));
    dctex_context_destroy(ctx);
    return failed;
}
