/* Draws 1,000 labelled textures in every frame, and changes the palette that half of them use. */
#include <kos.h>
#include <pvrsim/annotate.h>

#define COUNT 1000

static pvr_poly_hdr_t create(int index)
{
    static uint16_t texels[32 * 32] __attribute__((aligned(32)));
    bool paletted = index & 1;
    for (int i = 0; i < 32 * 32; i++)
        if (paletted)
            ((uint8_t *)texels)[i] = index + i % 32 * (i / 32) / 4;
        else
            texels[i] = i % 32 << 11 | i / 32 << 6 | index / 32;
    char label[32];
    snprintf(label, sizeof label, "tile %d", index);
    pvr_ptr_t memory = pvr_mem_malloc(paletted ? 1024 : 2048);
    pvrsim_label(memory, label);
    pvr_txr_load_ex(texels, memory, 32, 32, paletted ? PVR_TXRLOAD_8BPP : PVR_TXRLOAD_16BPP);

    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, paletted ? PVR_TXRFMT_PAL8BPP : PVR_TXRFMT_RGB565,
                     32, 32, memory, PVR_FILTER_NONE);
    pvr_poly_compile(&header, &context);
    return header;
}

static void draw(const pvr_poly_hdr_t *header, int column, int row)
{
    pvr_prim(header, sizeof *header);
    for (int i = 0; i < 4; i++) {
        pvr_vertex_t vertex = {
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = (float)(16 * (column + (i & 1))),
            .y = (float)(19 * (row + (i >> 1))),
            .z = 1,
            .u = (float)(i & 1),
            .v = (float)(i >> 1),
            .argb = 0xFFFFFFFF,
        };
        pvr_prim(&vertex, sizeof vertex);
    }
}

int main(void)
{
    static pvr_poly_hdr_t headers[COUNT];
    pvr_init_defaults();
    pvr_set_pal_format(PVR_PAL_ARGB8888);
    for (int i = 0; i < COUNT; i++)
        headers[i] = create(i);
    for (uint32_t frame = 0;; frame++) {
        pvr_wait_ready();
        pvr_wait_render_done();
        for (uint32_t i = 0; i < 256; i++)
            pvr_set_pal_entry(i, 0xFF000080 | ((i + frame) & 255) << 16 | i << 8);
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        for (int i = 0; i < COUNT; i++)
            draw(&headers[i], i % 40, i / 40);
        pvr_scene_finish();
    }
}
