/*
 * KOS gives two proofs. Once pvr_wait_ready() returns, the last finished scene has started and so
 * the one before it is over; once pvr_wait_render_done() then returns too, so is the last. Inside a
 * scene pvr_wait_ready() would only time out, so every scene begins with it.
 */
#include "texture/timeline.h"

#include "texture/error.h"
#include "texture/store.h"

/* Each of KOS's waits gives up after 100 ms, which a heavy scene can outlast. */
#define WAIT_ATTEMPTS 10

/* The low bits of the write-out register. */
#define OUTPUT_MASK 15U
#define OUTPUT_RGB565 1U
#define OUTPUT_DITHER 8U

static uint32_t get_output(void)
{
    return PVR_GET(PVR_FB_CFG_2) & OUTPUT_MASK;
}

static void set_output(uint32_t output)
{
    PVR_SET(PVR_FB_CFG_2, (PVR_GET(PVR_FB_CFG_2) & ~OUTPUT_MASK) | output);
}

/* KOS truncates 255 times each channel. */
static void set_background(uint32_t rgb)
{
    pvr_set_bg_color(((float)(rgb >> 16 & 255) + 0.5F) / 255,
                     ((float)(rgb >> 8 & 255) + 0.5F) / 255, ((float)(rgb & 255) + 0.5F) / 255);
}

static void prove(dctex_context *ctx, uint32_t scene)
{
    if (!dct_in_flight(ctx, scene))
        return;
    ctx->proved = scene;
    if (ctx->output_borrowed && scene == ctx->scene) {
        set_output(ctx->screen_output);
        ctx->output_borrowed = false;
    }
    if (ctx->on_proof)
        ctx->on_proof(ctx);
    dct_free_retired(ctx);
}

static dctex_result persist(dctex_context *ctx, int (*wait)(void))
{
    for (int attempt = 0; attempt < WAIT_ATTEMPTS; attempt++)
        if (wait() >= 0)
            return DCTEX_OK;
    return REFUSE(ctx, DCTEX_ERROR_TIMEOUT, "the PVR has been busy with one scene for a second");
}

static void note_last_scene_started(dctex_context *ctx)
{
    if (ctx->background_borrowed) {
        set_background(ctx->background);
        ctx->background_borrowed = false;
    }
    if (ctx->scene > 0)
        prove(ctx, ctx->scene - 1);
}

dctex_result dct_wait_until_ready(dctex_context *ctx)
{
    TRY(persist(ctx, pvr_wait_ready));
    note_last_scene_started(ctx);
    return DCTEX_OK;
}

void dct_poll(dctex_context *ctx)
{
    if (!ctx->scene_open && pvr_check_ready() == 0)
        note_last_scene_started(ctx);
}

dctex_result dct_wait_for(dctex_context *ctx, uint32_t scene)
{
    if (!dct_in_flight(ctx, scene))
        return DCTEX_OK;
    ctx->counters[DCTEX_COUNTER_STALLS]++;
    if (!ctx->scene_open)
        TRY(dct_wait_until_ready(ctx));
    if (dct_in_flight(ctx, scene)) {
        TRY(persist(ctx, pvr_wait_render_done));
        prove(ctx, scene);
    }
    return DCTEX_OK;
}

dctex_result dctex_context_wait(dctex_context *ctx)
{
    TRY(dct_enter(ctx));
    return dct_wait_for(ctx, ctx->scene - ctx->scene_open);
}

dctex_result dctex_context_set_background(dctex_context *ctx, uint32_t rgb)
{
    TRY(dct_enter(ctx));
    /* KOS takes the colour as a render starts, which the last scene's may not have yet. */
    if (!ctx->scene_open)
        TRY(dct_wait_until_ready(ctx));
    ctx->background = rgb;
    if (!ctx->background_borrowed)
        set_background(rgb);
    return DCTEX_OK;
}

/* One register serves every render as it runs, so it can change only while none does. */
dctex_result dct_choose_output(dctex_context *ctx, const dctex_texture *target)
{
    uint32_t screen = ctx->output_borrowed ? ctx->screen_output : get_output();
    bool dither = target && target->has_dither ? target->dither : screen & OUTPUT_DITHER;
    uint32_t wanted = target ? OUTPUT_RGB565 | (dither ? OUTPUT_DITHER : 0) : screen;
    if (wanted == get_output())
        return DCTEX_OK;
    TRY(dct_wait_for(ctx, ctx->scene));
    set_output(wanted);
    ctx->screen_output = screen;
    ctx->output_borrowed = wanted != screen;
    return DCTEX_OK;
}

void dct_borrow_background(dctex_context *ctx, uint32_t rgb)
{
    set_background(rgb);
    ctx->background_borrowed = true;
}

dctex_result dct_finish_downloads(dctex_texture *texture)
{
    for (const struct subscription *each = texture->subscriptions; each; each = each->next)
        if (each->of_ticket && texture->is_target)
            return dct_wait_for(texture->ctx, texture->slices[0].store->rendered);
    return DCTEX_OK;
}
