/*
 * The classic texture bugs, for docs/troubleshooting.md. It draws house.png properly on the left,
 * and with the named bug on the right.
 *
 *     pvrsim cc symptoms.c -o symptoms && pvrsim run --pc . ./symptoms slant
 */
#include <kos.h>
#include <png/png.h>

#include <stdio.h>
#include <string.h>

#define SIDE 128
#define BYTES (SIDE * SIDE * 2)

static uint16_t house[SIDE * SIDE] __attribute__((aligned(32))); /* rows of RGB565 */
static uint16_t work[SIDE * SIDE] __attribute__((aligned(32)));

struct quad {
    pvr_poly_cxt_t context;
    float repeats; /* of the texture across it */
};

static struct quad quad_of(pvr_ptr_t texture, int format)
{
    struct quad quad = { .repeats = 1 };
    pvr_poly_cxt_txr(&quad.context, PVR_LIST_OP_POLY, format, SIDE, SIDE, texture, PVR_FILTER_NONE);
    return quad;
}

static pvr_ptr_t as_rows(const void *texels)
{
    pvr_ptr_t texture = pvr_mem_malloc(BYTES);
    pvr_txr_load(texels, texture, BYTES);
    return texture;
}

static pvr_ptr_t twiddled(const void *texels, uint32_t depth)
{
    pvr_ptr_t texture = pvr_mem_malloc(BYTES);
    pvr_txr_load_ex(texels, texture, SIDE, SIDE, depth);
    return texture;
}

static struct quad correct(void)
{
    return quad_of(twiddled(house, PVR_TXRLOAD_16BPP), PVR_TXRFMT_RGB565);
}

static struct quad rows_as_twiddled(void)
{
    return quad_of(as_rows(house), PVR_TXRFMT_RGB565);
}

static struct quad twiddled_as_rows(void)
{
    return quad_of(twiddled(house, PVR_TXRLOAD_16BPP), PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED);
}

static struct quad pixel_format(void)
{
    return quad_of(twiddled(house, PVR_TXRLOAD_16BPP), PVR_TXRFMT_ARGB4444);
}

/* The rows are 120 texels long. */
static struct quad stride(void)
{
    for (int y = 0; y < SIDE; y++)
        memcpy(work + y * 120, house + y * SIDE, 120 * 2);
    return quad_of(as_rows(work), PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED);
}

/* Twiddled texels, behind 32 bytes that should have been skipped. */
static struct quad offset(void)
{
    memcpy(work + 16, twiddled(house, PVR_TXRLOAD_16BPP), BYTES - 32);
    return quad_of(as_rows(work), PVR_TXRFMT_RGB565);
}

/* Three bits of red and green and two of blue, in bank 0. The quad asks for bank 1. */
static struct quad palette(void)
{
    uint8_t *indices = (uint8_t *)work;
    pvr_set_pal_format(PVR_PAL_RGB565);
    for (uint32_t i = 0; i < 256; i++)
        pvr_set_pal_entry(i, (i & 0xE0) << 8 | (i & 0x1C) << 6 | (i & 3) << 3);
    for (int i = 0; i < SIDE * SIDE; i++)
        indices[i] =
            (uint8_t)((house[i] >> 8 & 0xE0) | (house[i] >> 6 & 0x1C) | (house[i] >> 3 & 3));
    return quad_of(twiddled(indices, PVR_TXRLOAD_8BPP),
                   PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(1));
}

/* A round cut-out, in the opaque list. */
static struct quad alpha(void)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - SIDE / 2, y = i / SIDE - SIDE / 2;
        if (x * x + y * y < SIDE * SIDE / 4)
            work[i] = 0x8000 | (house[i] >> 1 & 0x7FE0) | (house[i] & 0x1F);
    }
    return quad_of(twiddled(work, PVR_TXRLOAD_16BPP), PVR_TXRFMT_ARGB1555);
}

/* Magnified, filtered, and free to wrap. */
static struct quad edge(void)
{
    for (int i = 0; i < 16 * 16; i++)
        work[i] = house[i / 16 * 8 * SIDE + i % 16 * 8];
    pvr_ptr_t texture = pvr_mem_malloc(16 * 16 * 2);
    pvr_txr_load_ex(work, texture, 16, 16, PVR_TXRLOAD_16BPP);
    struct quad quad = quad_of(texture, PVR_TXRFMT_RGB565);
    quad.context.txr.width = quad.context.txr.height = 16;
    quad.context.txr.filter = PVR_FILTER_BILINEAR;
    return quad;
}

static struct quad mipmaps(void)
{
    struct quad quad = correct();
    quad.context.txr.mipmap = true;
    quad.repeats = 2;
    return quad;
}

static struct quad freed(void)
{
    struct quad quad = correct();
    pvr_mem_free(quad.context.txr.base);
    pvr_ptr_t other = pvr_mem_malloc(BYTES / 4);
    for (int i = 0; i < SIDE * SIDE / 4; i++)
        work[i] = i & 64 ? 0xF81F : 0x0000;
    pvr_txr_load(work, other, BYTES / 4);
    return quad;
}

static struct quad culled(void)
{
    struct quad quad = correct();
    quad.context.gen.culling = PVR_CULLING_CW;
    return quad;
}

static void send_corners(float left, float repeats)
{
    for (int corner = 0; corner < 4; corner++) {
        float across = (float)(corner % 2), down = (float)(corner / 2 % 2);
        pvr_vertex_t vertex = { .flags = corner < 3 ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL,
                                .x = left + across * SIDE,
                                .y = 16 + down * SIDE,
                                .z = 1,
                                .u = across * repeats,
                                .v = down * repeats,
                                .argb = 0xFFFFFFFF };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static void draw(const struct quad *quad, float left)
{
    pvr_poly_hdr_t header;
    pvr_poly_compile(&header, &quad->context);
    pvr_prim(&header, sizeof header);
    send_corners(left, quad->repeats);
}

static const struct symptom {
    const char *name;
    struct quad (*make)(void);
} symptoms[] = {
    { "blocks", rows_as_twiddled },
    { "stripes", twiddled_as_rows },
    { "colours", pixel_format },
    { "slant", stride },
    { "jitter", offset },
    { "black", palette },
    { "box", alpha },
    { "edge", edge },
    { "distance", mipmaps },
    { "patch", freed },
    { "nothing", culled },
};
#define SYMPTOMS (sizeof symptoms / sizeof *symptoms)

static bool load_house(void)
{
    kos_img_t image;
    if (png_to_img("/pc/house.png", PNG_NO_ALPHA, &image) != 0)
        return false;
    bool fits = image.w == SIDE && image.h == SIDE;
    if (fits)
        memcpy(house, image.data, BYTES);
    kos_img_free(&image, 0);
    return fits;
}

int main(int argc, char **argv)
{
    size_t chosen = 0;
    while (chosen < SYMPTOMS && (argc != 2 || strcmp(argv[1], symptoms[chosen].name) != 0))
        chosen++;
    if (chosen == SYMPTOMS || !load_house()) {
        fprintf(stderr, "Mount this folder with --pc, and name one of:\n");
        for (size_t i = 0; i < SYMPTOMS; i++)
            fprintf(stderr, "  %s\n", symptoms[i].name);
        return 1;
    }

    vid_mode_t mode = vid_builtin[DM_320x240_VGA];
    mode.height = SIDE + 32;
    mode.pm = PM_RGB565;
    vid_set_mode_ex(&mode);
    pvr_init_defaults();
    pvr_set_bg_color(0.4F, 0.4F, 0.4F);
    struct quad right = correct(), wrong = symptoms[chosen].make();
    for (;;) {
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        draw(&right, 16);
        draw(&wrong, 176);
        pvr_scene_finish();
    }
}
