/*
 * Streaming video: each frame is decoded straight into video memory.
 *
 * A map never returns memory that a render is still reading, so the program neither waits nor
 * tears. The decoder here is a plasma. START ends the program.
 *
 *     pvrsim cc video.c -o video && pvrsim run ./video
 */
#include <dctex/dctex.h>
#include <kos.h>

#define WIDTH 320
#define HEIGHT 240

static uint8_t wave[256];
static uint16_t colors[256];

static void prepare_decoder(void)
{
    for (int i = 0; i < 256; i++)
        wave[i] = (uint8_t)(127.5F + 127.5F * fisin(256 * i));
    for (int i = 0; i < 256; i++)
        colors[i] =
            wave[i] >> 3 << 11 | wave[(i + 224) & 255] / 5 << 5 | (12 + wave[(i + 150) & 255] / 13);
}

/* Video memory takes 16- and 32-bit stores only, and `volatile` keeps the compiler to them. */
static void decode_row(volatile uint16_t *row, int y, int frame)
{
    int bend = wave[(y + frame) & 255] / 2;
    for (int x = 0; x < WIDTH; x++) {
        int sum = wave[(x + bend) & 255] + wave[(y + wave[(x / 2 + 2 * frame) & 255] / 2) & 255];
        row[x] = colors[(sum / 2 + frame) & 255];
    }
}

static bool start_is_pressed(void)
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    const cont_state_t *state = pad ? maple_dev_status(pad) : NULL;
    return state && state->buttons & CONT_START;
}

int main(void)
{
    pvr_init_defaults();
    dctex_context *ctx = dctex_context_create(NULL);
    if (!ctx)
        return 1;
    dctex_texture *picture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(picture, "video");
    dctex_texture_storage(picture, 1, DCTEX_FORMAT_RGB565, WIDTH, HEIGHT);
    dctex_texture_set_mag_filter(picture, DCTEX_FILTER_LINEAR);
    prepare_decoder();

    for (int frame = 0; !dctex_check_errors(ctx) && !start_is_pressed(); frame++) {
        /* Beginning first frees the picture before last, so two blocks are enough. */
        dctex_scene_begin(ctx, NULL);
        void *texels;
        uint32_t stride;
        if (dctex_texture_map_streaming(picture, &texels, &stride) == DCTEX_OK)
            for (int y = 0; y < HEIGHT; y++)
                decode_row((volatile uint16_t *)texels + y * stride / 2, y, frame);

        pvr_list_begin(PVR_LIST_OP_POLY);
        dctex_draw_quad(ctx, &(dctex_quad){ .texture = picture, .width = 640, .height = 480 });
        pvr_list_finish();
        dctex_scene_finish(ctx);
    }

    bool failed = dctex_check_errors(ctx) != DCTEX_OK;
    if (failed)
        fprintf(stderr, "%s\n", dctex_error_detail(ctx));
    printf("%u stalls\n", (unsigned)dctex_context_counter(ctx, DCTEX_COUNTER_STALLS));
    dctex_context_destroy(ctx);
    return failed;
}
