/*
 * The KallistiOS program that the capture tests record: scenes KIND FRAMES.
 *
 *   quads     100 turning quads over 1 MB of noise textures, at 640x480
 *   feedback  two render targets that sample each other, with palette and heap changes
 *   trail     each frame samples the one before it from the frame buffer
 *   shrink    small quads, fewer in most frames than before, so that older lists show behind
 *   plain     no PVR: the program draws into the frame buffer
 */
#include <kos.h>
#include <pvrsim/annotate.h>

#define NOISE_TEXTURES 8
#define NOISE_SIDE 256
#define TARGET_SIDE 64
#define INDEX_SIDE 16
#define LINEAR_565 (PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED)

static uint32_t noise(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static void use_texture(int format, int width, int height, pvr_ptr_t texture)
{
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    if (texture)
        pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, format, width, height, texture,
                         PVR_FILTER_BILINEAR);
    else
        pvr_poly_cxt_col(&context, PVR_LIST_OP_POLY);
    context.gen.culling = PVR_CULLING_NONE;
    pvr_poly_compile(&header, &context);
    pvr_prim(&header, sizeof header);
}

static void draw_quad(float x, float y, float z, float radius, float angle, float uv, uint32_t argb)
{
    float c = radius * fcos(angle), s = radius * fsin(angle);
    for (int corner = 0; corner < 4; corner++) {
        float across = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1;
        pvr_vertex_t vertex = { .flags = corner == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
                                .x = x + across * c - down * s,
                                .y = y + across * s + down * c,
                                .z = z,
                                .u = corner & 1 ? uv : 0,
                                .v = corner & 2 ? uv : 0,
                                .argb = argb };
        pvr_prim(&vertex, sizeof vertex);
    }
}

static void begin_scene(pvr_ptr_t target)
{
    pvr_wait_ready();
    if (target)
        pvr_scene_begin_rtt(target, TARGET_SIDE, TARGET_SIDE, TARGET_SIDE);
    else
        pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
}

static void finish_scene(void)
{
    pvr_list_finish();
    pvr_scene_finish();
}

static void quads(int frames)
{
    static alignas(32) uint32_t texels[NOISE_SIDE * NOISE_SIDE / 2];
    pvr_ptr_t textures[NOISE_TEXTURES];
    pvr_init_defaults();
    for (int i = 0; i < NOISE_TEXTURES; i++) {
        for (size_t at = 0; at < sizeof texels / sizeof texels[0]; at++)
            texels[at] = noise();
        textures[i] = pvr_mem_malloc(sizeof texels);
        pvr_txr_load(texels, textures[i], sizeof texels);
    }
    for (int frame = 0; frame < frames; frame++) {
        begin_scene(NULL);
        for (int i = 0; i < 100; i++) {
            float phase = (float)frame * (0.011F + 0.0003F * (float)i) + (float)i;
            use_texture(PVR_TXRFMT_RGB565, NOISE_SIDE, NOISE_SIDE, textures[i % NOISE_TEXTURES]);
            draw_quad(320 + 280 * fsin(phase), 240 + 200 * fcos(1.3F * phase), 1 + (float)i, 24,
                      phase, 1, 0xFFFFFFFF);
        }
        finish_scene();
    }
}

static void start_small(void)
{
    vid_set_mode(DM_320x240, PM_RGB565);
    pvr_init_defaults();
}

/* Written through a plain pointer, with its last row left alone. */
static pvr_ptr_t make_indices(int frame)
{
    char label[32];
    volatile uint16_t *indices = pvr_mem_malloc(INDEX_SIDE * INDEX_SIDE);
    for (int at = 0; at < INDEX_SIDE * (INDEX_SIDE - 1) / 2; at++)
        indices[at] = (uint16_t)(noise() & 0x0F0F) | 0x10;
    snprintf(label, sizeof label, "indices %d", frame);
    pvrsim_label((pvr_ptr_t)indices, label);
    return (pvr_ptr_t)indices;
}

static void feedback(int frames)
{
    static const alignas(32) uint16_t black[TARGET_SIDE * TARGET_SIDE];
    start_small();
    pvr_ptr_t targets[2] = { pvr_mem_malloc(sizeof black), pvr_mem_malloc(sizeof black) };
    pvr_txr_load_ex(black, targets[0], TARGET_SIDE, TARGET_SIDE, PVR_TXRLOAD_16BPP);
    pvr_txr_load(black, targets[1], sizeof black);
    pvr_ptr_t indices = NULL;
    pvr_set_pal_format(PVR_PAL_ARGB8888);

    for (int frame = 0; frame < frames; frame++) {
        pvr_wait_ready();
        pvr_wait_render_done();
        if (frame % 7 == 0) {
            pvr_ptr_t old = indices;
            indices = make_indices(frame);
            pvr_mem_free(old);
        }
        pvr_set_pal_entry(frame % 32, noise() | 0xFF000000);

        begin_scene(targets[frame % 2]);
        use_texture(LINEAR_565, TARGET_SIDE, TARGET_SIDE, targets[1 - frame % 2]);
        draw_quad(32, 32, 1, 33, 0.05F, 1, 0xFFFFFFFF);
        use_texture(PVR_TXRFMT_PAL8BPP, INDEX_SIDE, INDEX_SIDE, indices);
        draw_quad(32 + 20 * fsin((float)frame), 32, 2, 3, 0, 1, 0xFFFFFFFF);
        finish_scene();

        begin_scene(NULL);
        use_texture(LINEAR_565, TARGET_SIDE, TARGET_SIDE, targets[frame % 2]);
        draw_quad(160, 120, 1, 32, 0, 1, 0xFFFFFFFF);
        finish_scene();
    }
}

static void trail(int frames)
{
    start_small();
    for (int frame = 0; frame < frames; frame++) {
        begin_scene(NULL);
        /* Both frame buffers, interleaved, with all that was ever drawn at their top left. */
        uintptr_t offset = (uintptr_t)pvr_get_front_buffer() % PVR_RAM_SIZE;
        use_texture(LINEAR_565, 128, 128, (pvr_ptr_t)(PVR_RAM_INT_BASE + offset));
        draw_quad(64, 64, 1, 64, 0, 1, 0xFFFFFFFF);
        use_texture(0, 0, 0, NULL);
        draw_quad((float)(frame * 7 % 128), (float)(frame % 24), 2, 6, 0, 0, noise() | 0xFF000000);
        finish_scene();
    }
}

static void shrink(int frames)
{
    start_small();
    for (int frame = 0; frame < frames; frame++) {
        begin_scene(NULL);
        use_texture(0, 0, 0, NULL);
        for (int i = frame % 7; i < 150; i++)
            draw_quad((float)(noise() % 320), (float)(noise() % 240), 1, 3, 0, 0, noise());
        finish_scene();
    }
}

static void plain(int frames)
{
    vid_set_mode(DM_320x240, PM_RGB565);
    for (int frame = 0; frame < frames; frame++) {
        vram_s[noise() % (320 * 240)] = (uint16_t)noise();
        vid_waitvbl();
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(int frames);
    } kinds[] = {
        { "quads", quads }, { "feedback", feedback }, { "trail", trail },
        { "plain", plain }, { "shrink", shrink },
    };
    for (size_t i = 0; argc == 3 && i < sizeof kinds / sizeof kinds[0]; i++) {
        if (strcmp(argv[1], kinds[i].name) == 0) {
            kinds[i].run((int)strtol(argv[2], NULL, 10));
            return 0;
        }
    }
    fputs("usage: scenes quads|feedback|trail|shrink|plain FRAMES\n", stderr);
    return 2;
}
