#include "texture/scene.h"

#include "texture/error.h"
#include "texture/residency.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/target.h"
#include "texture/timeline.h"

/* KOS has one, whatever the contexts. */
static int open_list = LIST_UNKNOWN;

int dct_open_list(void)
{
    return open_list;
}

int dctex_list_begin(pvr_list_t list)
{
    int result = (pvr_list_begin)(list);
    if (result == 0)
        open_list = (int)list;
    return result;
}

int dctex_list_finish(void)
{
    open_list = LIST_UNKNOWN;
    return (pvr_list_finish)();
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
    if (target->has_clear_color)
        dct_borrow_background(ctx, target->clear_color);
    uint32_t pitch = target->shape.layout.pitch, height = target->shape.height;
#if DCTEX_SIZED_TARGETS
    pvr_scene_begin_rtt(store->vram, target->shape.width, height, pitch);
#else
    pvr_scene_begin_txr(store->vram, (void *)&pitch, (void *)&height); /* as KOS's own uint32 */
#endif
}

dctex_result dctex_scene_begin(dctex_context *ctx, dctex_texture *target)
{
    TRY(dct_enter(ctx));
    if (ctx->scene_open)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a scene is open already");
    if (target)
        TRY(check_target(ctx, target));

    TRY(dct_wait_until_ready(ctx));
    if (target)
        TRY(dct_finish_downloads(target));
    dct_work_queue(ctx);
    TRY(dct_choose_output(ctx, target));

    ctx->scene++;
    ctx->counters[DCTEX_COUNTER_SCENES]++;
    ctx->scene_open = true;
    ctx->scene_target = target;
    ctx->scene_on_screen = !target;
    ctx->next_depth = 1;
    open_list = LIST_UNKNOWN;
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
        return dct_wait_until_ready(ctx);
    ctx->last_frame_start = ctx->frame_start;
    ctx->frame_start = ctx->scene + 1;
    ctx->budget_left = ctx->desc.upload_budget;
    return DCTEX_OK;
}
