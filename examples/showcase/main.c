/*
 * A lake at dusk. The sky and the planet are true-colour textures; the four windows are one index
 * texture under four cycling palettes; the mountains are a bake. The reflection is a render target,
 * which a ticket reads back every frame to check the frame number stamped in it.
 *
 * Give it a PNG file to show in place of the planet. START ends it.
 */
#include "font.h"
#include "world.h"

#include <kos.h>

#define FRAMES_PER_SECOND 60

/* The stamp is a row of octal digits below the reflection, in colours that dithering cannot move.
 */
#define STAMP_DIGITS 8U
#define STAMP_HEIGHT 4U

static const uint16_t digit_colors[8] = { 0x0000, 0x001F, 0x07E0, 0x07FF,
                                          0xF800, 0xF81F, 0xFFE0, 0xFFFF };

struct showcase {
    struct world world;
    dctex_texture *palettes, *reflection, *digits;
    dctex_ticket *ticket;
    struct font title, text;
    uint32_t frame, verified;
};

static bool create_reflection(struct showcase *show, dctex_context *ctx)
{
    const uint32_t height = REFLECTION_HEIGHT + STAMP_HEIGHT;
    show->reflection = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(show->reflection, "reflection");
    dctex_texture_image(show->reflection, 0, DCTEX_FORMAT_RGB565, false, REFLECTION_WIDTH, height,
                        NULL);
    dctex_texture_set_render_target(show->reflection, true);
    dctex_texture_set_dithering(show->reflection, true);
    dctex_texture_set_mag_filter(show->reflection, DCTEX_FILTER_LINEAR);

    show->digits = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(show->digits, "stamp");
    dctex_texture_image(show->digits, 0, DCTEX_FORMAT_RGB565, false, 8, 1, digit_colors);

    show->ticket = dctex_ticket_create(ctx, &(dctex_ticket_desc){ .width = REFLECTION_WIDTH,
                                                                  .height = height,
                                                                  .format = DCTEX_FORMAT_RGB565 });
    return dctex_check_errors(ctx) == DCTEX_OK;
}

static bool create(struct showcase *show, dctex_context *ctx, const char *image)
{
    struct world *world = &show->world;
    world->ctx = ctx;
    show->palettes = art_palettes(ctx);
    world->sky = art_sky(ctx);
    world->mountains = art_mountains(ctx);
    world->window = art_window(ctx);
    if (image) {
        world->image = art_load(ctx, image);
    } else {
        world->planet = art_planet(ctx);
        world->rings = art_rings(ctx);
    }
    return show->palettes && world->sky && world->mountains && world->window &&
           (world->image || (world->planet && world->rings)) && create_reflection(show, ctx) &&
           font_create(&show->title, ctx, "title", "pvrsim", 3.5F, 4.6F) &&
           font_create(&show->text, ctx, "text", "abcdefhiklmnoprstuvwxy,0123456789", 0.875F, 1.2F);
}

static uint32_t stamp_digit(uint32_t frame, uint32_t place)
{
    return frame >> 3 * place & 7;
}

static void draw_reflection(const struct showcase *show)
{
    const uint32_t digit_width = REFLECTION_WIDTH / STAMP_DIGITS;
    dctex_context *ctx = show->world.ctx;
    dctex_scene_begin(ctx, show->reflection);
    pvr_list_begin(PVR_LIST_OP_POLY);
    world_draw_opaque(&show->world, true);
    pvr_list_begin(PVR_LIST_TR_POLY);
    world_draw_translucent(&show->world, true);
    for (uint32_t place = 0; place < STAMP_DIGITS; place++)
        dctex_draw_quad(ctx,
                        &(dctex_quad){
                            .texture = show->digits,
                            .x = (float)(place * digit_width),
                            .y = REFLECTION_HEIGHT,
                            .width = (float)digit_width,
                            .height = STAMP_HEIGHT,
                            .source = { .x = (float)stamp_digit(show->frame, place), .width = 1 },
                        });
    dctex_scene_finish(ctx);
}

/* Returns false if the ticket holds anything but this frame's reflection. */
static bool check_reflection(struct showcase *show)
{
    const uint32_t digit_width = REFLECTION_WIDTH / STAMP_DIGITS;
    dctex_box box;
    if (dctex_ticket_map(show->ticket, 0, &box) != DCTEX_OK)
        return false;
    const uint16_t *stamp = (const uint16_t *)box.data + (box.height - 1) * box.width;
    bool matches = true;
    for (uint32_t x = 0; x < box.width; x++)
        matches = matches && stamp[x] == digit_colors[stamp_digit(show->frame, x / digit_width)];
    dctex_ticket_unmap(show->ticket);
    if (matches)
        show->verified++;
    else
        fprintf(stderr, "showcase: frame %u was read back wrong\n", (unsigned)show->frame);
    return matches;
}

static void draw_screen(const struct showcase *show)
{
    dctex_context *ctx = show->world.ctx;
    dctex_scene_begin(ctx, NULL);
    pvr_list_begin(PVR_LIST_OP_POLY);
    world_draw_opaque(&show->world, false);
    world_draw_lake(&show->world, show->reflection);
    pvr_list_begin(PVR_LIST_TR_POLY);
    world_draw_translucent(&show->world, false);

    font_draw(&show->title, ctx, 40, 78, 0xFFFFF4E8, "pvrsim");
    font_draw(&show->text, ctx, 39, 112, 0xFFC8C8F8, "a model of the dreamcast powervr2");
    font_draw(&show->text, ctx, 16, 470, 0xFFB0B0E0, "one index texture, four palettes");
    char status[64];
    snprintf(status, sizeof status, "reflections read back and checked %05u",
             (unsigned)show->verified);
    font_draw(&show->text, ctx, SCREEN_WIDTH - 14 - font_width(&show->text, status), 470,
              0xFFB0B0E0, status);
    dctex_scene_finish(ctx);
}

static bool run_frame(struct showcase *show)
{
    show->frame++;
    show->world.time = (float)show->frame / FRAMES_PER_SECOND;
    art_cycle_palettes(show->palettes, show->frame);
    draw_reflection(show);
    dctex_ticket_download(show->ticket, show->reflection,
                          &(dctex_download_desc){ .accurate_tracking = true });
    draw_screen(show);
    return check_reflection(show) && dctex_check_errors(show->world.ctx) == DCTEX_OK;
}

static bool start_is_pressed(void)
{
    maple_device_t *pad = maple_enum_type(0, MAPLE_FUNC_CONTROLLER);
    const cont_state_t *state = pad ? maple_dev_status(pad) : NULL;
    return state && state->buttons & CONT_START;
}

int main(int argc, char **argv)
{
    pvr_init_defaults();
    dctex_context *ctx = dctex_context_create(NULL);
    struct showcase show = { 0 };
    bool well = ctx && create(&show, ctx, argc > 1 ? argv[1] : NULL);
    while (well && !start_is_pressed())
        well = run_frame(&show);
    if (dctex_check_errors(ctx) != DCTEX_OK)
        fprintf(stderr, "showcase: %s\n", dctex_error_detail(ctx));
    dctex_context_destroy(ctx);
    pvr_shutdown();
    return well ? 0 : 1;
}
