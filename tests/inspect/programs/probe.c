/*
 * A scene whose every texel, depth and address the tests can work out. It prints the pad when that
 * changes. Given an argument, it crashes while building frame 4.
 */
#include <kos.h>
#include <pvrsim/annotate.h>

struct texture {
    pvr_ptr_t memory;
    int format, side;
};

static struct texture create(const char *label, int format, int side, size_t bytes)
{
    pvr_ptr_t memory = pvr_mem_malloc(bytes);
    pvrsim_label(memory, label);
    return (struct texture){ memory, format, side };
}

/* Texel (x, y) holds y * 256 + x. */
static struct texture create_ramp(const char *label, int side)
{
    static uint16_t texels[64 * 64] __attribute__((aligned(32)));
    struct texture texture = create(label, PVR_TXRFMT_RGB565, side, 2 * side * side);
    for (int i = 0; i < side * side; i++)
        texels[i] = i / side * 256 + i % side;
    pvr_txr_load_ex(texels, texture.memory, side, side, PVR_TXRLOAD_16BPP);
    return texture;
}

/* Texel (x, y) holds x, and entry 256 + x is half transparent with a blue of 8x. */
static struct texture create_sprite(void)
{
    static uint8_t indices[32 * 32] __attribute__((aligned(32)));
    struct texture texture =
        create("sprite", PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(1), 32, sizeof indices);
    for (size_t i = 0; i < sizeof indices; i++)
        indices[i] = i % 32;
    pvr_txr_load_ex(indices, texture.memory, 32, 32, PVR_TXRLOAD_8BPP);
    pvr_set_pal_format(PVR_PAL_ARGB8888);
    for (uint32_t i = 0; i < 32; i++)
        pvr_set_pal_entry(256 + i, 0x80000000 | 8 * i);
    return texture;
}

struct quad {
    int list;
    const struct texture *texture;
    float x, y, z, side;
    uint32_t argb;
    bool culled, left_half;
};

static void draw(struct quad quad)
{
    const struct texture *texture = quad.texture;
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    if (texture)
        pvr_poly_cxt_txr(&context, quad.list, texture->format, texture->side, texture->side,
                         texture->memory, PVR_FILTER_NONE);
    else
        pvr_poly_cxt_col(&context, quad.list);
    context.gen.culling = quad.culled ? PVR_CULLING_CW : PVR_CULLING_NONE;
    pvr_poly_compile(&header, &context);
    pvr_prim(&header, sizeof header);
    float side = texture ? (float)texture->side : quad.side;
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1) * (quad.left_half ? 0.5F : 1), v = (float)(i >> 1);
        pvr_vertex_t vertex = {
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = quad.x + u * side,
            .y = quad.y + v * side,
            .z = quad.z,
            .u = u,
            .v = v,
            .argb = texture ? 0xFFFFFFFF : quad.argb,
        };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static void print_pad(void)
{
    static char before[80];
    char now[80];
    const cont_state_t *pad = maple_dev_status(maple_enum_type(0, MAPLE_FUNC_CONTROLLER));
    snprintf(now, sizeof now, "pad %03X stick %d,%d triggers %d,%d", (unsigned)pad->buttons,
             pad->joyx, pad->joyy, pad->ltrig, pad->rtrig);
    if (strcmp(now, before) != 0)
        puts(now);
    fflush(stdout);
    strcpy(before, now);
}

int main(int argc, char **argv)
{
    (void)argv;
    pvr_init_defaults();
    struct texture ramp = create_ramp("ramp", 64), sprite = create_sprite();
    struct texture atlas = create_ramp("atlas", 32), brief = create_ramp("brief", 16);
    struct texture mirror = create("mirror", PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED, 64, 8192);
    struct texture passing = { 0 }, spare = create("spare/../half", PVR_TXRFMT_RGB565, 32, 2048);
    static const uint32_t half[256] __attribute__((aligned(32))) = { 1 };
    pvr_txr_load(half, spare.memory, sizeof half);

    for (int frame = 1;; frame++) {
        print_pad();
        if (frame == 4)
            passing = create("passing", PVR_TXRFMT_RGB565, 256, 131072);
        if (frame == 4 && argc > 1)
            abort();
        if (frame == 7)
            pvr_mem_free(passing.memory);

        pvr_wait_ready();
        pvr_scene_begin_rtt(mirror.memory, 64, 64, 64);
        pvr_list_begin(PVR_LIST_OP_POLY);
        draw((struct quad){ .z = 1, .side = 64, .argb = 0xFF00FFFF });
        pvr_scene_finish();

        pvr_wait_ready();
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        draw((struct quad){ .x = 90, .y = 90, .z = 1, .side = 100, .argb = 0xFFFF0000 });
        draw((struct quad){ .texture = &ramp, .x = 100, .y = 100, .z = 2 });
        draw((struct quad){ .x = 80, .y = 80, .z = 0.5F, .side = 100, .argb = 0xFF00FF00 });
        draw((struct quad){ .x = 80, .y = 80, .z = 9, .side = 100, .argb = ~0U, .culled = true });
        draw((struct quad){ .texture = &atlas, .x = 300, .y = 100, .z = 1, .left_half = true });
        draw((struct quad){ .texture = &mirror, .x = 400, .y = 100, .z = 1 });
        draw((struct quad){ .x = (float)(frame % 600), .y = 400, .z = 1, .side = 1, .argb = ~0U });
        if (frame == 2 || frame == 3)
            draw((struct quad){ .texture = &brief, .x = 500, .y = 100, .z = 1 });
        pvr_list_begin(PVR_LIST_TR_POLY);
        draw((struct quad){
            .list = PVR_LIST_TR_POLY, .texture = &sprite, .x = 110, .y = 110, .z = 3 });
        pvr_scene_finish();
    }
}
