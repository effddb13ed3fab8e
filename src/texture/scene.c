/*
 * Scenes, and proving them over. KOS gives two proofs: once pvr_wait_ready() returns, the last
 * finished scene has started and so the one before it is over; once pvr_wait_render_done() then
 * returns too, so is the last. Inside a scene pvr_wait_ready() would only time out, so every scene
 * begins with it.
 */
#include "texture/internal.h"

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
    dct_complete_downloads(ctx);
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

static dctex_result wait_until_ready(dctex_context *ctx)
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
        TRY(wait_until_ready(ctx));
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
        TRY(wait_until_ready(ctx));
    ctx->background = rgb;
    if (!ctx->background_borrowed)
        set_background(rgb);
    return DCTEX_OK;
}

/* One register serves every render as it runs, so it can change only while none does. */
static dctex_result choose_output(dctex_context *ctx, const dctex_texture *target)
{
    uint32_t screen = ctx->output_borrowed ? ctx->screen_output : get_output();
    uint32_t wanted = target ? OUTPUT_RGB565 | (target->dither ? OUTPUT_DITHER : 0) : screen;
    if (wanted == get_output())
        return DCTEX_OK;
    TRY(dct_wait_for(ctx, ctx->scene));
    set_output(wanted);
    ctx->screen_output = screen;
    ctx->output_borrowed = wanted != screen;
    return DCTEX_OK;
}

static dctex_result check_target(dctex_context *ctx, const dctex_texture *target)
{
    if (target->ctx != ctx)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the target belongs to another context");
    if (!target->is_target)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the texture is not a render target");
    return dct_check_target_shape(target, &target->shape);
}

static void begin_on_target(dctex_context *ctx, dctex_texture *target)
{
    struct store *store = dct_use_store(&target->slices[0]);
    store->rendered = ctx->scene;
    store->edges_repeat = false;
    target->version = dct_next_version();
    if (target->has_clear_color) {
        set_background(target->clear_color);
        ctx->background_borrowed = true;
    }
    pvr_scene_begin_rtt(store->vram, target->shape.width, target->shape.height,
                        target->shape.layout.pitch);
}

dctex_result dctex_scene_begin(dctex_context *ctx, dctex_texture *target)
{
    TRY(dct_enter(ctx));
    if (ctx->scene_open)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a scene is open already");
    if (target)
        TRY(check_target(ctx, target));

    TRY(wait_until_ready(ctx));
    if (target)
        TRY(dct_finish_downloads(target));
    dct_work_queue(ctx);
    TRY(choose_output(ctx, target));

    ctx->scene++;
    ctx->counters[DCTEX_COUNTER_SCENES]++;
    ctx->scene_open = true;
    ctx->scene_target = target;
    ctx->scene_on_screen = !target;
    ctx->next_depth = 1;
    if (target)
        begin_on_target(ctx, target);
    else
        pvr_scene_begin();
    return DCTEX_OK;
}

dctex_result dctex_scene_finish(dctex_context *ctx)
{
    TRY(dct_enter(ctx));
    if (!ctx->scene_open)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "no scene is open");
    pvr_scene_finish();
    ctx->scene_open = false;
    ctx->scene_target = NULL;

    /* A target takes its background now, because the caller may set the screen's next. */
    if (!ctx->scene_on_screen)
        return wait_until_ready(ctx);
    ctx->budget_left = ctx->desc.upload_budget;
    return DCTEX_OK;
}
