/*
 * Sprites at their true size. The Makefile turns art/ into a romdisk of textures that share one
 * palette, and each takes one call to load. START ends the program.
 */
#include <dctex/dctex.h>
#include <kos.h>

#include <stdio.h>

#define GROUND 360
#define TREES 9
#define STARS 7

struct art {
    dctex_texture *robot, *tree, *star, *glow;
};

/* Everything stands on the ground, however tall its picture is. */
static dctex_quad standing(dctex_texture *texture, int x)
{
    return (dctex_quad){ .texture = texture,
                         .x = (float)x,
                         .y = (float)(GROUND - dctex_texture_height(texture)) };
}

static dctex_quad centred(dctex_texture *texture, int x, int y)
{
    return (dctex_quad){ .texture = texture,
                         .x = (float)x - (float)dctex_texture_width(texture) / 2,
                         .y = (float)y - (float)dctex_texture_height(texture) / 2 };
}

static void draw_frame(dctex_context *ctx, const struct art *art, int frame)
{
    dctex_scene_begin(ctx, NULL);
    pvr_list_begin(PVR_LIST_OP_POLY);
    dctex_draw_quad(ctx,
                    &(dctex_quad){ .y = GROUND, .width = 640, .height = 120, .tint = 0xFF284030 });
    pvr_list_finish();

    /* Like quads in a row share a header, so these take three. */
    dctex_quad quads[TREES + 2 * STARS];
    for (int i = 0; i < TREES; i++)
        quads[i] = standing(art->tree, 10 + 72 * i);
    for (int i = 0; i < STARS; i++) {
        int x = 50 + 90 * i, y = 70 + i * 53 % 140;
        dctex_quad *glow = &quads[TREES + i], *star = &quads[TREES + STARS + i];
        *glow = centred(art->glow, x, y);
        glow->additive = true;
        *star = centred(art->star, x, y);
        star->angle = (float)(frame + 9 * i) / 30;
    }
    pvr_list_begin(PVR_LIST_TR_POLY);
    dctex_draw_quads(ctx, quads, TREES + 2 * STARS);
    dctex_quad robot = standing(art->robot, (56 + frame) % 640);
    dctex_draw_quad(ctx, &robot);
    pvr_list_finish();
    dctex_scene_finish(ctx);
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
    dctex_context_set_background(ctx, 0x101830);
    struct art art;
    dctex_texture_load(ctx, "/rd/robot.dt", &art.robot);
    dctex_texture_load(ctx, "/rd/tree.dt", &art.tree);
    dctex_texture_load(ctx, "/rd/star.dt", &art.star);
    dctex_texture_load(ctx, "/rd/glow.dt", &art.glow);

    for (int frame = 0; !dctex_check_errors(ctx) && !start_is_pressed(); frame++)
        draw_frame(ctx, &art, frame);

    bool failed = dctex_check_errors(ctx) != DCTEX_OK;
    if (failed)
        fprintf(stderr, "%s\n", dctex_error_detail(ctx));
    printf("bank loads: %u, stalls: %u\n",
           (unsigned)dctex_context_counter(ctx, DCTEX_COUNTER_BANK_LOADS),
           (unsigned)dctex_context_counter(ctx, DCTEX_COUNTER_STALLS));
    dctex_context_destroy(ctx);
    return failed;
}
