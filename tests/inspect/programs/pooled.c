/*
 * Keeps its textures in a library's pool. The last is the 64x64 .dt file that its argument names.
 * Frame 2 stores to ten words, stalls and uses the VMU and rumble pack. Frame 3 begins a new level.
 */
#include "pool_library.h"

#include <pvrsim/annotate.h>

static uint16_t texels[64 * 64] __attribute__((aligned(32)));

static const void *noise(uint32_t seed)
{
    for (int i = 0; i < 64 * 64; i++) {
        seed = seed * 1664525 + 1013904223;
        texels[i] = seed >> 16;
    }
    return texels;
}

static const void *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 32, SEEK_SET) != 0 || fread(texels, sizeof texels, 1, file) != 1)
        abort();
    fclose(file);
    return texels;
}

static void draw(int list, pvr_ptr_t texture, int side, float x, float z)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, list, PVR_TXRFMT_RGB565, side, side, texture, PVR_FILTER_NONE);
    pvr_poly_compile(&header, &context);
    pvr_prim(&header, sizeof header);
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        pvr_vertex_t vertex = { .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                                .x = x + u * 64,
                                .y = v * 64,
                                .z = z,
                                .u = u,
                                .v = v,
                                .argb = ~0U };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static pvr_ptr_t begin_level(const char *name, size_t bytes)
{
    pvr_ptr_t block = pvr_mem_malloc(bytes);
    pvrsim_label(block, name);
    return block;
}

static void use_devices(void)
{
    static const uint8_t screen[48 * 32 / 8] = { 0x80 };
    vmu_draw_lcd(maple_enum_type(0, MAPLE_FUNC_LCD), screen);
    purupuru_rumble(maple_enum_type(0, MAPLE_FUNC_PURUPURU),
                    &(purupuru_effect_t){ .motor = 1, .fpow = 7 });
}

int main(int argc, char **argv)
{
    pvr_init_defaults();
    library_start();
    pvr_ptr_t level = begin_level("level one", 65536);
    pvr_ptr_t ground = library_load(0x1000, noise(1), 2048);
    pvr_ptr_t wall = library_load(0x2000, noise(2), 2048);
    pvr_ptr_t twin = library_load(0x3000, noise(1), 2048);
    uint16_t *spare = library_store(0x4000, noise(3), 4096);
    pvr_ptr_t sign = library_load(0x6000, read_file(argv[argc - 1]), 8192);

    for (int frame = 1;; frame++) {
        pvr_wait_ready();
        if (frame == 2) {
            for (int i = 0; i < 10; i++)
                ((volatile uint16_t *)spare)[i] = i;
            use_devices();
        } else if (frame == 3) {
            begin_level("level two", 32768);
            pvr_mem_free(level);
            wall = library_load(0x1E00, noise(4), 2048);
        }
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        draw(PVR_LIST_OP_POLY, ground, 32, 0, 1);
        draw(PVR_LIST_OP_POLY, wall, 32, 100, 1);
        draw(PVR_LIST_OP_POLY, twin, 32, 200, 1);
        pvr_list_begin(PVR_LIST_TR_POLY);
        draw(PVR_LIST_TR_POLY, sign, 64, 100, 2);
        pvr_scene_finish();
        if (frame == 2) {
            pvr_wait_ready();
            pvr_wait_render_done();
        }
    }
}
