/* A user's program, in C or C++, that does what its argument names. Tests find lines by their
 * marks. */
#include <kos.h>
#include <pvrsim/annotate.h>

static pvr_ptr_t texture;

static void begin_with_quad(int format)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, format, 8, 8, texture, PVR_FILTER_NEAREST);
    pvr_poly_compile(&header, &context); /* compile */
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_prim(&header, sizeof header); /* header */
    for (int i = 0; i < 4; i++) {
        pvr_vertex_t *vertex = (pvr_vertex_t *)pvr_dr_target();
        vertex->flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX;
        vertex->u = (float)(i & 1);
        vertex->v = (float)(i >> 1);
        vertex->x = 64 * vertex->u;
        vertex->y = 64 * vertex->v;
        vertex->z = 1;
        vertex->argb = 0xFFFFFFFF;
        pvr_dr_commit(vertex);
    }
}

static void fill(uint16_t color)
{
    for (int i = 0; i < 64; i++)
        ((uint16_t *)texture)[i] = color; /* fill */
}

static void sample_twiddled_as_linear(const char *label)
{
    static uint16_t texels[64] = { 0xF800, 0x07E0, 0x001F };
    pvrsim_label(texture, label);
    pvr_txr_load_ex(texels, texture, 8, 8, PVR_TXRLOAD_16BPP); /* upload */
    for (int frame = 0; frame < 3; frame++) {
        begin_with_quad(PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED);
        pvr_scene_finish();
    }
}

/* Zeros go over zeros, and then a texel changes inside the scene, after it, or not at all. */
static void draw_and_change(const char *when)
{
    fill(0);
    ((uint16_t *)texture)[5] = strcmp(when, "never") != 0;
    begin_with_quad(PVR_TXRFMT_RGB565);
    if (!strcmp(when, "inside"))
        fill(0xF800);
    pvr_scene_finish();
    if (!strcmp(when, "after"))
        fill(0xF800);
    pvr_wait_ready();
    pvr_wait_render_done();
}

static void store_bytes(int count)
{
    uint8_t *bytes = (uint8_t *)texture;
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(3 * i);                   /* bytes */
    memcpy(texture, "ragged but long", count / 8 - 1); /* copy */
}

static void use_a_global(void)
{
    alignas(32) static uint16_t texels[64];
    pvr_txr_load(texture, texels, sizeof texels);
    texture = texels;
    begin_with_quad(PVR_TXRFMT_RGB565);
    pvr_scene_finish();
}

int main(int argc, char **argv)
{
    const char *what = argv[1], *how = argv[argc - 1];
    vid_set_mode(DM_320x240, PM_RGB565);
    pvr_init_defaults();
    texture = pvr_mem_malloc(128); /* allocate */
    if (!strcmp(what, "twiddle"))
        sample_twiddled_as_linear(how);
    else if (!strcmp(what, "change"))
        draw_and_change(how);
    else if (!strcmp(what, "bytes"))
        store_bytes(64 * argc);
    else if (!strcmp(what, "global"))
        use_a_global();
    return 0;
}
