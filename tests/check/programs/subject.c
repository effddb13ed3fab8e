/* A user's program, in C or C++, that does what its argument names. Tests find its marked lines. */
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
        begin_with_quad(PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED); /* draw */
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

static void draw_from_a_pool(void)
{
    static uint32_t texels[32] = { 0xFFFF };
    texture = (char *)pvr_mem_malloc(65536) + 4096;
    pvr_txr_load(texels, texture, sizeof texels); /* pooled */
    begin_with_quad(PVR_TXRFMT_ARGB1555);
    pvr_scene_finish();
}

static void draw_where_a_smaller_block_is(void)
{
    pvr_mem_free(texture); /* larger */
    pvr_sq_set32(pvr_mem_malloc(32), 0, 32, PVR_DMA_VRAM64);
    begin_with_quad(PVR_TXRFMT_RGB565);
    pvr_scene_finish();
}

/* It realigns the stack, as any function with a header or a vertex in it does. */
__attribute__((noinline)) static void free_at(int offset)
{
    alignas(32) volatile int kept[8] = { offset };
    pvr_mem_free((char *)texture + kept[0]);
}

static void send_vertices(uint32_t flags, float z)
{
    static pvr_vertex_t vertex;
    vertex.flags = flags;
    vertex.z = z;
    for (int i = 0; i < 3; i++)
        pvr_prim(&vertex, sizeof vertex);
}

static void send_bad_vertices(const char *how)
{
    uint32_t flags = !strcmp(how, "short")       ? PVR_CMD_VERTEX_EOL
                     : !strcmp(how, "undefined") ? 0xC0000000
                                                 : PVR_CMD_VERTEX;
    fill(0);
    begin_with_quad(PVR_TXRFMT_RGB565);
    send_vertices(flags, strcmp(how, "behind") ? 1 : -1); /* vertices */
    pvr_scene_finish();
}

int main(int argc, char **argv)
{
    const char *what = argv[1], *how = argv[argc - 1];
    vid_set_mode(DM_320x240, PM_RGB565);
    pvr_init_defaults();
    texture = pvr_mem_malloc(128); /* allocate */
    if (!strcmp(what, "twiddle"))
        sample_twiddled_as_linear(how); /* twiddle */
    else if (!strcmp(what, "change"))
        draw_and_change(how);
    else if (!strcmp(what, "bytes"))
        store_bytes(64 * argc);
    else if (!strcmp(what, "global"))
        use_a_global();
    else if (!strcmp(what, "pool"))
        draw_from_a_pool();
    else if (!strcmp(what, "smaller"))
        draw_where_a_smaller_block_is();
    else if (!strcmp(what, "vertices"))
        send_bad_vertices(how);
    else if (!strcmp(what, "open"))
        fs_open(how, O_RDONLY);
    for (int i = 0; !strcmp(what, "free") && i < 3; i++) {
        free_at(8);  /* first caller */
        free_at(16); /* second caller */
    }
    return 0;
}
