/*
 * Each texture is called after the one way in which it wastes memory. "tight", "stream" and
 * "target" waste none that advice could save. "shuffled" is in rows and drawn as twiddled, and
 * frame 2 stores to its first texel.
 */
#include <kos.h>
#include <pvrsim/annotate.h>

static uint16_t texels[256 * 256 * 4 / 3 + 32] __attribute__((aligned(32)));

struct texture {
    pvr_ptr_t memory;
    int format, side;
    bool mipmapped;
};

/* Noise, so that no two are alike and none has few colours by chance. */
static void fill(int side, int width, int height, uint16_t mask, uint16_t set)
{
    static uint32_t seed = 1;
    for (int i = 0; i < side * side; i++) {
        seed = seed * 1664525 + 1013904223;
        texels[i] = i % side < width && i / side < height ? (seed >> 16 & mask) | set : 0;
    }
}

static struct texture allocate(const char *label, int format, int side, size_t bytes)
{
    pvr_ptr_t memory = pvr_mem_malloc(bytes);
    pvrsim_label(memory, label);
    return (struct texture){ memory, format, side, false };
}

static struct texture load(const char *label, int format, int side, size_t spare)
{
    struct texture texture = allocate(label, format, side, 2 * side * side + spare);
    pvr_txr_load_ex(texels, texture.memory, side, side, PVR_TXRLOAD_16BPP);
    return texture;
}

static struct texture load_noise(const char *label, int side, size_t spare)
{
    fill(side, side, side, 0xFFFF, 0);
    return load(label, PVR_TXRFMT_RGB565, side, spare);
}

static struct texture load_chain(const char *label)
{
    struct texture texture = allocate(label, PVR_TXRFMT_RGB565, 64, 10944);
    fill(128, 128, 128, 0xFFFF, 0);
    pvr_txr_load(texels, texture.memory, 10944);
    texture.mipmapped = true;
    return texture;
}

static struct texture load_rows(const char *label)
{
    struct texture texture = allocate(label, PVR_TXRFMT_RGB565, 64, 8192);
    for (int i = 0; i < 64 * 64; i++)
        texels[i] = i % 64 / 2 << 11 | i / 64 << 5;
    pvr_txr_load(texels, texture.memory, 8192);
    return texture;
}

static void draw(const struct texture *texture, float x, float y, float size, float far)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, texture->format, texture->side, texture->side,
                     texture->memory, PVR_FILTER_NONE);
    context.txr.mipmap = texture->mipmapped;
    pvr_poly_compile(&header, &context);
    pvr_prim(&header, sizeof header);
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        pvr_vertex_t vertex = { .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                                .x = x + u * size,
                                .y = y + v * size,
                                .z = 1,
                                .u = u * far,
                                .v = v * far,
                                .argb = ~0U };
        pvr_prim(&vertex, sizeof vertex);
    }
}

int main(void)
{
    const int rows = PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED;
    pvr_init_defaults();
    allocate("unused $(name)", 0, 0, 100000);
    struct texture tight = load_noise("tight", 32, 0),
                   oversized = load_noise("oversized", 32, 3000);
    struct texture duplicate = load("duplicate", PVR_TXRFMT_RGB565, 32, 0);
    struct texture minified = load_noise("minified", 32, 0), vq = load_noise("vq", 64, 0);
    struct texture only_top = load_chain("only top"), never_top = load_chain("never top");
    fill(128, 60, 60, 0xFFFF, 0);
    struct texture padding = load("padding", PVR_TXRFMT_RGB565, 128, 0);
    fill(32, 32, 32, 0x8410, 0);
    struct texture palette = load("palette", PVR_TXRFMT_RGB565, 32, 0);
    fill(32, 32, 32, 0xFFFF, 0xF000);
    struct texture opaque = load("opaque", PVR_TXRFMT_ARGB4444, 32, 0);
    struct texture stream = allocate("stream", rows, 64, 8192);
    struct texture target = allocate("target", rows, 64, 8192), shuffled = load_rows("shuffled");

    for (int frame = 1;; frame++) {
        pvr_wait_ready();
        pvr_wait_render_done();
        fill(64, 64, 64, 1, 0);
        pvr_txr_load(texels, stream.memory, 8192);
        if (frame == 2)
            *(volatile uint16_t *)shuffled.memory = 1;
        pvr_scene_begin_rtt(target.memory, 64, 64, 64);
        pvr_scene_finish();

        pvr_wait_ready();
        pvr_scene_begin();
        pvr_list_begin(PVR_LIST_OP_POLY);
        const struct texture *plain[] = { &tight,   &oversized, &duplicate, &vq,     &only_top,
                                          &palette, &opaque,    &stream,    &target, &shuffled };
        for (int i = 0; i < 10; i++)
            draw(plain[i], (float)(64 * i), 0, 64, 1);
        draw(&minified, 0, 100, 7, 1);
        draw(&never_top, 100, 100, 24, 1);
        draw(&padding, 200, 100, 60, 60 / 128.0F);
        for (int i = 0; i < 5; i++)
            draw(&tight, (float)(64 * i), 200, 32, 1);
        pvr_scene_finish();
    }
}
