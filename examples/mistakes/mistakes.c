/*
 * Four cards, each drawn with a planted mistake, above the same four drawn correctly. Emulators
 * show the first three wrong without saying why, and hide the last. pvrsim names each one's line.
 * START ends the program.
 *
 *     pvrsim cc mistakes.c -o mistakes && pvrsim run ./mistakes
 */
#include <kos.h>
#include <pvrsim/annotate.h>

#define SIDE 32
#define CARD 96

enum row {
    WRONG,
    RIGHT,
};

static pvr_ptr_t rings[2], badges[2], glyphs[2][2], sparks[2];

static pvr_ptr_t allocate(size_t bytes, const char *label)
{
    pvr_ptr_t block = pvr_mem_malloc(bytes);
    pvrsim_label(block, label);
    return block;
}

static int distance_squared(int x, int y)
{
    return ((2 * x + 1 - SIDE) * (2 * x + 1 - SIDE) + (2 * y + 1 - SIDE) * (2 * y + 1 - SIDE)) / 4;
}

/* A disc of ARGB1555 rings, row by row. */
static const uint16_t *disc(uint16_t color, uint16_t outside)
{
    static alignas(32) uint16_t texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int distance = distance_squared(i % SIDE, i / SIDE);
        texels[i] = distance > 230 ? outside : distance / 48 % 2 ? 0xFFFF : color;
    }
    return texels;
}

static void load_textures(void)
{
    for (enum row row = WRONG; row <= RIGHT; row++) {
        rings[row] = allocate(SIDE * SIDE * 2, "rings");
        pvr_txr_load_ex(disc(0xFC84, 0x9084), rings[row], SIDE, SIDE, PVR_TXRLOAD_16BPP);
        badges[row] = allocate(SIDE * SIDE * 2, "badge");
        pvr_txr_load_ex(disc(0x92E8, 0x0000), badges[row], SIDE, SIDE, PVR_TXRLOAD_16BPP);
        sparks[row] = allocate(SIDE * SIDE * 2, "spark");
        pvr_txr_load(disc(0xC11C, 0x9084), sparks[row], SIDE * SIDE * 2);
        for (int i = 0; i < 2; i++)
            glyphs[row][i] = allocate(SIDE * SIDE * 2, "glyph");
    }

    /* Video memory takes 16 or 32 bits at a time. */
    ((uint8_t *)sparks[WRONG])[2 * (16 * SIDE + 16) + 1] = 0xFF;
    ((volatile uint16_t *)sparks[RIGHT])[16 * SIDE + 16] = 0xFF1C;
}

static const pvr_poly_hdr_t *header(pvr_list_t list, int order, pvr_ptr_t texture)
{
    static pvr_poly_hdr_t compiled;
    pvr_poly_cxt_t context;
    pvr_poly_cxt_txr(&context, list, PVR_TXRFMT_ARGB1555 | order, SIDE, SIDE, texture,
                     PVR_FILTER_NEAREST);
    pvr_poly_compile(&compiled, &context);
    return &compiled;
}

static void card(float column, enum row row, float size)
{
    for (int corner = 0; corner < 4; corner++) {
        float u = (float)(corner & 1), v = (float)(corner >> 1);
        pvr_vertex_t vertex = { .flags = corner == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                                .x = 56 + 144 * column + size * u,
                                .y = 120 + 144 * (float)row + size * v,
                                .z = 1,
                                .u = u,
                                .v = v,
                                .argb = 0xFFFFFFFF };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static void draw_opaque_cards(void)
{
    const pvr_list_t list = PVR_LIST_OP_POLY;
    const int linear = PVR_TXRFMT_NONTWIDDLED, twiddled = PVR_TXRFMT_TWIDDLED;

    /* pvr_txr_load_ex() always twiddles. */
    pvr_prim(header(list, linear, rings[WRONG]), sizeof(pvr_poly_hdr_t));
    card(0, WRONG, CARD);
    pvr_prim(header(list, twiddled, rings[RIGHT]), sizeof(pvr_poly_hdr_t));
    card(0, RIGHT, CARD);

    /* The opaque list ignores alpha. The twin is in the translucent one. */
    pvr_prim(header(list, twiddled, badges[WRONG]), sizeof(pvr_poly_hdr_t));
    card(1, WRONG, CARD);

    /* Nothing is drawn until the scene is finished, so two images cannot share a block. */
    for (enum row row = WRONG; row <= RIGHT; row++) {
        for (int i = 0; i < 2; i++) {
            pvr_ptr_t glyph = glyphs[row][row == RIGHT ? i : 0];
            pvr_txr_load(disc(i ? 0x819F : 0xFE80, 0x9084), glyph, SIDE * SIDE * 2);
            pvr_prim(header(list, linear, glyph), sizeof(pvr_poly_hdr_t));
            card(2 + (float)i / 3, row, CARD / 2.0F);
        }
    }

    /* The upper one was patched with a byte store, which only a console would spoil. */
    pvr_prim(header(list, linear, sparks[WRONG]), sizeof(pvr_poly_hdr_t));
    card(3, WRONG, CARD);
    pvr_prim(header(list, linear, sparks[RIGHT]), sizeof(pvr_poly_hdr_t));
    card(3, RIGHT, CARD);
}

static bool start_pressed(void)
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    const cont_state_t *state = pad ? maple_dev_status(pad) : NULL;
    return state && state->buttons & CONT_START;
}

int main(void)
{
    pvr_init_defaults();
    pvr_set_bg_color(0.35F, 0.4F, 0.5F);
    load_textures();
    while (!start_pressed()) {
        /* The glyphs are uploaded again, so the last scene has to be over. */
        pvr_wait_ready();
        pvr_wait_render_done();

        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        draw_opaque_cards();
        pvr_list_begin(PVR_LIST_TR_POLY);
        pvr_prim(header(PVR_LIST_TR_POLY, PVR_TXRFMT_TWIDDLED, badges[RIGHT]),
                 sizeof(pvr_poly_hdr_t));
        card(1, RIGHT, CARD);
        pvr_scene_finish();
    }
    return 0;
}
