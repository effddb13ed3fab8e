/* The program of docs/inspector.md. The shield is garbled and the gem is missing; why? */
#include <kos.h>
#include <math.h>
#include <pvrsim/annotate.h>

static pvr_ptr_t allocate(const char *label, size_t bytes)
{
    pvr_ptr_t memory = pvr_mem_malloc(bytes);
    pvrsim_label(memory, label);
    return memory;
}

static uint16_t pack(float alpha, float red, float green, float blue)
{
    return (alpha > 0) << 15 | (int)(31 * red) << 10 | (int)(31 * green) << 5 | (int)(31 * blue);
}

static pvr_ptr_t load_wall(void)
{
    static uint16_t texels[128][128] __attribute__((aligned(32)));
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++) {
            int along = (x + (y & 16)) % 128, brick = along / 32 * 7 + y / 16 * 13;
            float light =
                along % 32 == 0 || y % 16 == 0 ? 0.12F : 0.3F + 0.03F * (float)(brick % 5);
            light += y % 16 == 1 ? 0.1F : 0;
            texels[y][x] = pack(1, 0.75F * light, 0.8F * light, light);
        }
    pvr_ptr_t wall = allocate("wall", sizeof texels);
    pvr_txr_load_ex(texels, wall, 128, 128, PVR_TXRLOAD_16BPP);
    return wall;
}

static pvr_ptr_t load_shield(void)
{
    static uint16_t texels[128][128] __attribute__((aligned(32)));
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++) {
            float dx = (float)x - 63.5F, dy = (float)y - 63.5F, radius = hypotf(dx, dy);
            float light = 0.78F - (dx + dy) / 420, rays = 30 + 14 * cosf(8 * atan2f(dy, dx));
            if (radius > 62)
                texels[y][x] = 0;
            else if (radius > 54 || radius < 13)
                texels[y][x] = pack(1, 0.9F * light, 0.92F * light, light);
            else
                texels[y][x] = radius < rays ? pack(1, light, 0.78F * light, 0.2F)
                                             : pack(1, 0.8F * light, 0.12F, 0.16F);
        }
    pvr_ptr_t shield = allocate("shield", sizeof texels);
    pvr_txr_load(texels, shield, sizeof texels);
    return shield;
}

static pvr_ptr_t load_gem(void)
{
    static uint8_t indices[64][64] __attribute__((aligned(32)));
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            int distance = abs(2 * x - 63) + abs(2 * y - 63), facet = (x < 32) + 2 * (y < 32);
            indices[y][x] = distance > 62   ? 0
                            : distance < 30 ? 250 - x - y / 2
                                            : 20 + 44 * facet + distance;
        }
    pvr_ptr_t gem = allocate("gem", sizeof indices);
    pvr_txr_load_ex(indices, gem, 64, 64, PVR_TXRLOAD_8BPP);
    pvr_set_pal_format(PVR_PAL_ARGB8888);
    for (uint32_t i = 0; i < 256; i++)
        pvr_set_pal_entry(i, i ? 0xFF000000 | i * i / 340 << 16 | i << 8 | (60 + i * 5 / 8) : 0);
    return gem;
}

static void draw_quad(float x, float y, float z, float size, float repeats)
{
    for (int i = 0; i < 4; i++) {
        pvr_vertex_t vertex = {
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = x + size * (float)(i & 1),
            .y = y + size * (float)(i >> 1),
            .z = z,
            .u = repeats * (float)(i & 1),
            .v = repeats * (float)(i >> 1),
            .argb = 0xFFFFFFFF,
        };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static pvr_poly_hdr_t compile(int list, int format, int side, pvr_ptr_t texture)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, list, format, side, side, texture, PVR_FILTER_NONE);
    pvr_poly_compile(&header, &context);
    return header;
}

int main(void)
{
    pvr_init_defaults();
    int gem_format = PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(1);
    pvr_poly_hdr_t wall = compile(PVR_LIST_OP_POLY, PVR_TXRFMT_ARGB1555, 128, load_wall());
    pvr_poly_hdr_t shield = compile(PVR_LIST_TR_POLY, PVR_TXRFMT_ARGB1555, 128, load_shield());
    pvr_poly_hdr_t gem = compile(PVR_LIST_TR_POLY, gem_format, 64, load_gem());
    for (;;) {
        pvr_wait_ready();
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        pvr_prim(&wall, sizeof wall);
        draw_quad(0, 0, 1, 640, 2.5F);
        pvr_list_begin(PVR_LIST_TR_POLY);
        pvr_prim(&shield, sizeof shield);
        draw_quad(56, 112, 2, 256, 1);
        pvr_prim(&gem, sizeof gem);
        draw_quad(376, 144, 2, 192, 1);
        pvr_scene_finish();
    }
}
